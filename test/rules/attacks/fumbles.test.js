import { beforeEach, describe, expect, test } from "vitest";
import { bowAndArrows, dagger, parry, pike, shockingTouch } from "../../fixtures/attacks.js";
import { cleric, fighter, goblin, ogre, rogue, wizard } from "../../fixtures/creatures.js";
import { characterClass, longsword, scimitar, sneakAttack } from "../../fixtures/items.js";
import { ana, ben, dice, gm, NO_DIALOG, REAL, secondGM, table } from "../../support/table.js";
import {
  attack,
  confirm,
  DIALOG,
  move,
  openHud,
  reasonsInDialog,
  rollFrom,
  setGrid,
  setStatus,
  suggested,
  wallAt,
} from "./attacking.js";

const OPENING = "[data-card=opening]";
const STRAY = "[data-card=stray]";
const action = (name) => `.hr-card [data-hr-action=${name}]`;
const offers = (seat) =>
  seat.all(".hr-offer", seat.get(".hr-card:is(" + [OPENING, STRAY] + ")")).map((row) => seat.text(row));
const count = (selector, seat = gm) => seat.all(selector).length;
const nextTurn = () => gm.do(gm.game.combat.nextTurn());
const rogueWith = (...items) => rogue({ items: [characterClass("Rogue", 5, "d8"), sneakAttack(), ...items] });

async function sneak(seat, who, faces) {
  dice(...faces);
  return !!(await seat.do(seat.activity(who, "Sneak Attack").rollDamage({}, { ...NO_DIALOG })));
}

async function reroll(message, faces) {
  dice(...faces);
  await ana.click("[data-hr-action=reroll]", ana.card(message));
}

async function inspire() {
  await table.rules({ inspiration: "pool" });
  await gm.do(gm.api.startSession());
}

let ilsa, pim, foe;

async function melee(variant) {
  await table.rules({ "fumble-opening": variant });
  const items = [characterClass("Fighter", 5, "d10"), longsword(), dagger(), shockingTouch()];
  ilsa = await table.place(fighter({ items }), { owner: ana, at: [4, 5] });
  foe = await table.place(goblin(), { at: [5, 5] });
  pim = await table.place(rogueWith(scimitar(), pike({ equipped: false }), parry()), { owner: ana, at: [7, 5] });
  await table.fight([ilsa, foe, pim].map((token, index) => [token, 20 - index]));
}

describe("fumble-opening: first-attack", () => {
  beforeEach(() => melee("first-attack"));

  test("one card carries the reply through to damage, and the reaction is spent until its owner's turn", async () => {
    await attack(ana, ilsa, "Longsword", [1]);
    expect([offers(ana), offers(gm)]).toEqual([["Goblin may attack"], ["Goblin Scimitar"]]);
    await gm.target(pim);
    await rollFrom(gm, action("reply"), [14]);
    expect(gm.notes()).toEqual(["Fumble opening Striking back after the fumble of Ilsa, as a reaction."]);
    expect([offers(ana), offers(gm)]).toEqual([["Goblin 18: hit"], ["Goblin 18: hit Damage"]]);
    await rollFrom(gm, action("damage"), [5]);
    expect(offers(ana)).toEqual(["Goblin 18: hit 7 damage"]);
    const { flags, system } = gm.lastMessage;
    expect((system.targets ?? flags.dnd5e.targets).map(({ name }) => name)).toEqual(["Ilsa"]);
    expect([...gm.game.user.targets].map(({ name }) => name).join()).toBe("Pim");
    expect(ana.api.turnRecord(foe).reaction).toBe(false);
    await nextTurn();
    expect(ana.api.turnRecord(foe).reaction).toBe(true);
  });

  test("only the first attack of each turn counts, and an ordinary one writes only its card", async () => {
    await attack(ana, ilsa, "Longsword", [9]);
    const before = table.world.writes.length;
    await attack(ana, ilsa, "Longsword", [1]);
    expect([count(OPENING), table.world.writes.length - before]).toEqual([0, 1]);
    expect(gm.api.turnRecord(ilsa).attacks).toBe(2);
    await gm.do(gm.game.combat.nextRound());
    await attack(ana, ilsa, "Shocking Touch", [1]);
    expect(count(OPENING)).toBe(1);
  });

  test("only the die that counts fumbles, and a thrown weapon is no melee attack", async () => {
    await gm.do(gm.game.combat.delete());
    await attack(ana, ilsa, "Longsword", [1, 15], { advantage: true });
    await attack(ana, ilsa, "Dagger", [1], { attackMode: "thrown" });
    expect(count(OPENING)).toBe(0);
    await attack(ana, ilsa, "Longsword", [20, 1], { disadvantage: true });
    expect(count(OPENING)).toBe(1);
  });

  test("reach decides; the stunned, the neutral, the hidden and the walled off get no reply", async () => {
    const reaching = (name) => goblin({ name, items: [scimitar(), pike()] });
    await table.place(reaching("<i>Piker</i>"), { at: [4, 3] });
    await table.place(reaching("Far"), { at: [4, 8] });
    await table.place(reaching("Walled"), { at: [2, 5] });
    await table.place(goblin({ name: "Neutral" }), { at: [4, 4], disposition: 0 });
    await table.place(goblin({ name: "Lurker" }), { at: [4, 6], hidden: true });
    await wallAt(3);
    await setStatus(foe, "stunned");
    await attack(ana, ilsa, "Longsword", [1]);
    expect(offers(gm)).toEqual(["<i>Piker</i> Pike"]);
  });

  test("a player replies without Sneak Attack, and a reply opens nobody up", async () => {
    await move(pim, [6, 5]);
    await attack(gm, foe, "Scimitar", [1]);
    expect(offers(ana)).toEqual(["Ilsa Longsword Dagger", "Pim Scimitar"]);
    await rollFrom(ana, action("reply"), [1]);
    expect([count(OPENING), offers(ana)[1]]).toEqual([1, "Pim 7: miss"]);
    expect(await sneak(ana, pim, [])).toBe(false);
    expect(ana.notices.at(-1)).toContain("no Sneak Attack");
    expect(await sneak(gm, pim, [1, 2, 3])).toBe(true);
    await attack(ana, pim, "Scimitar", [12]);
    expect(await sneak(ana, pim, [1, 2, 3])).toBe(true);
  });

  test("a reaction used from the sheet is noticed, and the GM can give it back", async () => {
    await move(pim, [6, 5]);
    await ana.do(ana.activity(pim, "Parry").use({}, { ...NO_DIALOG }));
    await attack(gm, foe, "Scimitar", [1]);
    expect(offers(ana)[1]).toBe("Pim no reaction left");
    expect([count("i.hr-reaction-spent", ana), count("button.hr-reaction-spent", ana)]).toEqual([1, 0]);
    await gm.click("button.hr-reaction-spent");
    expect(offers(ana)[1]).toBe("Pim Scimitar");
    await expect(ana.api.setReaction(foe, false)).rejects.toThrow();
  });

  test("the GM corrects the attacks made from the HUD", async () => {
    await table.rules("stray-shot");
    await attack(ana, ilsa, "Longsword", [9]);
    await openHud(gm, ilsa);
    expect(count("[data-entry=attacks]")).toBe(1);
    await gm.click("[data-entry=attacks]");
    await attack(ana, ilsa, "Longsword", [1]);
    expect([count(OPENING), gm.api.turnRecord(ilsa).attacks]).toEqual([1, 1]);
    await expect(ana.api.setAttacksMade(ilsa, 0)).rejects.toThrow(/GM/);
  });

  test("a double click opens one dialog, and closing it costs nothing", async () => {
    await attack(ana, ilsa, "Longsword", [1]);
    gm.get(action("reply")).click();
    await gm.click(action("reply"));
    expect(count(DIALOG)).toBe(1);
    await gm.click(`${DIALOG} [data-action=close]`);
    expect([offers(gm), gm.api.turnRecord(foe).reaction]).toEqual([["Goblin Scimitar"], true]);
  });

  test("with two GMs there is one card, and with none a player can still reply", async () => {
    await Promise.all([secondGM.join(), ben.join()]);
    await attack(gm, foe, "Scimitar", [1]);
    expect([count(OPENING), offers(ben)]).toEqual([1, ["Ilsa may attack"]]);
    await secondGM.leave();
    await gm.leave();
    await rollFrom(ana, action("reply"), [12]);
    expect([offers(ben), ana.api.turnRecord(ilsa).reaction]).toEqual([["Ilsa 19: hit"], false]);
  });

  test("the card outlives a reload", async () => {
    await attack(gm, foe, "Scimitar", [1]);
    await rollFrom(ana, action("reply"), [12]);
    await ana.reload();
    expect(offers(ana)).toEqual(["Ilsa 19: hit Damage"]);
  });

  test("a blind roll's fumble stays with the GM until they show it", async () => {
    const rollMode = gm.game.release.generation < 14 ? "blindroll" : "blind";
    await attack(ana, ilsa, "Longsword", [1], {}, { rollMode });
    expect([count(OPENING), count(OPENING, ana)]).toEqual([1, 0]);
    await gm.click(action("reveal"));
    expect(count(OPENING, ana)).toBe(1);
  });

  test("with no token the card is a reminder", async () => {
    await attack(ana, await table.actor(fighter({ name: "Nomad" }), { owner: ana }), "Longsword", [1]);
    expect(ana.text(OPENING)).toContain("Nomad fumbles and is left open. Each enemy in reach may");
  });

  test("the offer goes when the GM withdraws it, when its time is over, and with the rule", async () => {
    await attack(ana, ilsa, "Longsword", [1]);
    await gm.click(action("withdraw"));
    expect(offers(gm)).toEqual([]);
    await gm.click(action("withdraw"));
    while (gm.game.combat.round < 3) await gm.do(gm.game.combat.nextRound());
    expect(offers(gm)).toEqual(["Goblin it is too late"]);
    await table.rules({ "fumble-opening": false });
    await attack(ana, ilsa, "Longsword", [1]);
    expect(count(OPENING)).toBe(0);
  });

  test("a rerolled 1 withdraws its card, and is still one attack", async () => {
    await inspire();
    await reroll(await attack(ana, ilsa, "Longsword", [1]), [12]);
    expect([offers(gm), gm.api.turnRecord(ilsa).attacks]).toEqual([[], 1]);
    expect(ana.text(OPENING)).toContain("withdrawn");
  });

  test("but not once someone has replied", async () => {
    await inspire();
    const fumble = await attack(ana, ilsa, "Longsword", [1]);
    await rollFrom(gm, action("reply"), [2]);
    await reroll(fumble, [12]);
    expect(offers(ana)).toEqual(["Goblin 6: miss"]);
  });

  test.each([1, 7])("a %i that is rerolled into a 1 is one fumble", async (first) => {
    await inspire();
    await reroll(await attack(ana, ilsa, "Longsword", [first]), [1]);
    expect([count(OPENING), offers(gm)]).toEqual([1, ["Goblin Scimitar"]]);
  });

  test.each([
    [{ "critical-hits": "roll-plus-max" }, [20], [4], "24: critical hit 12 damage"],
    [{ "critical-hits": "double-total" }, [20], [5], "24: critical hit 14 damage"],
    [{ "exploding-damage": true }, [15], [6, 6, 1], "19: hit 15 damage"],
    [{ "exploding-damage": true, "critical-hits": "roll-plus-max" }, [20], [6], "24: critical hit 14 damage"],
  ])("a reply under %o", async (rules, toHit, damage, outcome) => {
    await table.rules(rules);
    await attack(ana, ilsa, "Longsword", [1]);
    await rollFrom(gm, action("reply"), toHit);
    await rollFrom(gm, action("damage"), damage);
    expect(offers(ana)).toEqual([`Goblin ${outcome}`]);
  });

  test("a reply from a flank has advantage", async () => {
    await table.rules("flanking");
    await table.place(ogre(), { at: [2, 5] });
    await attack(ana, ilsa, "Longsword", [1]);
    await rollFrom(gm, action("reply"), [1, 15]);
    expect(gm.notes()).toContain("Flanking Advantage: flanking with Goblin");
  });
});

describe("fumble-opening: any-weapon", () => {
  beforeEach(() => melee("any-weapon"));

  test("every weapon attack counts, and no spell", async () => {
    await attack(ana, ilsa, "Shocking Touch", [1]);
    expect(count(OPENING)).toBe(0);
    await attack(ana, ilsa, "Longsword", [1]);
    await rollFrom(gm, action("reply"), [2]);
    await attack(ana, ilsa, "Longsword", [1]);
    expect([count(OPENING), offers(gm)]).toEqual([2, ["Goblin no reaction left"]]);
  });

  test("the reach of any weapon carried counts, and Sneak Attack is allowed", async () => {
    await attack(gm, foe, "Scimitar", [1]);
    expect(offers(ana)[1]).toBe("Pim Pike");
    await rollFrom(ana, action("reply"), [15]);
    expect(await sneak(ana, pim, [1, 2, 3])).toBe(true);
  });
});

test("fumble-opening with initiative-slots: the record follows the creature, whichever slot it takes", async () => {
  await table.rules("initiative-slots");
  await melee("first-attack");
  const fill = ({ id }) => ana.do(ana.api.fillSlot(ana.game.combat.combatants.find(({ tokenId }) => tokenId === id)));
  await fill(ilsa);
  await attack(ana, ilsa, "Longsword", [9]);
  await nextTurn();
  await attack(gm, foe, "Scimitar", [1]);
  await rollFrom(ana, action("reply"), [12]);
  await nextTurn();
  await ana.do(ana.activity(pim, "Parry").use({}, { ...NO_DIALOG }));
  await nextTurn();
  expect([ilsa, pim].map((who) => gm.api.turnRecord(who).reaction)).toEqual([false, false]);
  await fill(pim);
  expect(gm.api.turnRecord(pim).reaction).toBe(true);
  expect([gm.game.combat.round, gm.api.turnRecord(ilsa).reaction]).toEqual([2, false]);
  await nextTurn();
  await nextTurn();
  expect({ ...gm.api.turnRecord(ilsa) }).toEqual({ attacks: 0, reaction: true });
  await attack(ana, ilsa, "Longsword", [1]);
  expect(count(OPENING)).toBe(2);
});

test.runIf(REAL).each([
  ["dnd5e.monsters", "dnd5e.items"],
  ["dnd5e.actors24", "dnd5e.equipment24"],
])("fumble-opening and stray-shot read reach and range from %s and %s", async (monsters, items) => {
  await table.rules({ "fumble-opening": "any-weapon", "stray-shot": true });
  const gear = await Promise.all(["Glaive", "Javelin"].map((name) => table.compendium(items, name)));
  ilsa = await table.place(fighter({ items: gear }), { owner: ana, at: [4, 5] });
  foe = await table.place(await table.compendium(monsters, "Hill Giant"), { at: [6, 5] });
  const wolf = await table.place(await table.compendium(monsters, "Wolf"), { at: [4, 3] });
  await attack(ana, ilsa, "Glaive", [1]);
  expect(offers(gm)).toEqual([expect.stringMatching(/^Hill Giant (Greatclub|Tree Club)$/)]);
  await attack(gm, wolf, "Bite", [1]);
  expect(offers(ana)).toEqual(["Ilsa Glaive"]);
  await move(wolf, [13, 5]);
  await ana.target(wolf);
  await attack(ana, ilsa, "Javelin", [1], { attackMode: "thrown" });
  expect(ana.text(STRAY)).toContain("The only creature within 30 feet.");
});

describe("stray-shot", () => {
  const shoot = (faces) => attack(ana, pim, "Shortbow", faces);
  const arrows = () => ana.item(pim, "Barbed Arrow").system.quantity;

  beforeEach(async () => {
    await table.rules("stray-shot");
    pim = await table.place(rogueWith(...bowAndArrows(), dagger()), { owner: ana, at: [0, 5] });
    foe = await table.place(goblin(), { at: [10, 5] });
    ilsa = await table.place(fighter(), { at: [9, 5] });
    await ana.target(foe);
  });

  test("one card carries the draw, the second roll and the damage, for one arrow", async () => {
    await table.place(ogre(), { at: [12, 5] });
    await table.place(cleric(), { at: [10, 8] });
    await table.fight([[pim, 10]]);
    await shoot([1, 1]);
    expect(ana.text(STRAY)).toContain("The shot at Goblin strays toward Ilsa.");
    expect(ana.text(STRAY)).toContain("Picked at random from 2 creatures within 10 feet.");
    await rollFrom(ana, action("roll"), [12]);
    await rollFrom(ana, action("damage"), [4]);
    expect([offers(gm), arrows(), gm.api.turnRecord(pim).attacks]).toEqual([["Ilsa 18: hit 7 damage"], 4, 1]);
    expect([...ana.game.user.targets].map(({ name }) => name).join()).toBe("Goblin");
    expect(await sneak(ana, pim, [])).toBe(false);
    await shoot([1]);
    expect(count(STRAY)).toBe(1);
  });

  test("a foe can be drawn, and the second roll cannot fumble", async () => {
    await table.place(goblin({ name: "<u>Snag</u>" }), { at: [11, 5] });
    await shoot([1, 2]);
    await rollFrom(ana, action("roll"), [1]);
    expect([count(STRAY), offers(ana)]).toEqual([1, ["<u>Snag</u> 7: miss"]]);
  });

  test("at long range it scatters 30 feet, and height can make the range long", async () => {
    await move(foe, [16, 5], { elevation: 20 });
    await move(ilsa, [16, 9]);
    await shoot([1]);
    expect(ana.text(STRAY)).toContain("nobody is within 10 feet");
    await table.rules("elevation-distance");
    await shoot([1]);
    expect(ana.text(STRAY)).toContain("The only creature within 30 feet.");
  });

  test("the shooter, the dead and the hidden are left out: a plain miss", async () => {
    await move(pim, [8, 5]);
    await setStatus(ilsa, "dead");
    await table.place(goblin({ name: "Lurker" }), { at: [11, 5], hidden: true });
    await shoot([1]);
    expect(ana.text(STRAY)).toContain("a plain miss");
  });

  test("a grapple gives disadvantage", async () => {
    await setStatus(foe, "grappled");
    await shoot([1]);
    await ana.click(action("roll"));
    expect([suggested(ana), reasonsInDialog(ana)[0]]).toEqual(["disadvantage", "Disadvantage: Goblin is in a grapple"]);
    await confirm(ana, [20, 9]);
    expect(offers(ana)).toEqual(["Ilsa 15: miss"]);
  });

  test("so does the GM's call", async () => {
    await shoot([1]);
    expect(count(action("difficult"), ana)).toBe(0);
    await gm.fill(action("difficult"), true);
    await rollFrom(ana, action("roll"), [20, 9]);
    expect(ana.notes()).toContain("Stray shot Disadvantage: a difficult crowd or angle");
  });

  test("a spell strays, on a scene in metres, and its critical follows the table's rule", async () => {
    await table.rules({ "critical-hits": "roll-plus-max" });
    await setGrid({ distance: 1.5, units: "m" });
    await move(ilsa, [8, 5]);
    await table.place(cleric(), { at: [13, 5] });
    await attack(ana, await table.place(wizard(), { owner: ana }), "Fire Bolt", [1]);
    await rollFrom(ana, action("roll"), [20]);
    await rollFrom(ana, action("damage"), [3]);
    expect(offers(ana)).toEqual(["Ilsa 27: critical hit 13 damage"]);
  });

  test("a thrown dagger strays and is lost once; a stab does not stray", async () => {
    await attack(ana, pim, "Dagger", [1]);
    expect(count(STRAY)).toBe(0);
    await attack(ana, pim, "Dagger", [1], { attackMode: "thrown" });
    await rollFrom(ana, action("roll"), [5]);
    expect(ana.item(pim, "Dagger").system.quantity).toBe(2);
  });

  test("with no target the card is a reminder, and with the rule off there is none", async () => {
    await ana.target();
    await shoot([1]);
    expect(ana.text(STRAY)).toContain("Pick one creature");
    await table.rules({ "stray-shot": false });
    await shoot([1]);
    expect(count(STRAY)).toBe(0);
  });

  test("a rerolled 1 does not stray", async () => {
    await inspire();
    await reroll(await shoot([1]), [12]);
    expect(offers(ana)).toEqual([]);
  });
});
