// Rules that other tables play, as own rules. Ilsa has 44 hit points, AC 18, +7 to hit and deals 1d8 + 4.
import { beforeEach, expect, test } from "vitest";
import {
  answer,
  appliedTexts,
  attack,
  attributes,
  check,
  edit,
  give,
  hurt,
  press,
  rollTable,
  save,
  statuses,
  toggle,
  undoApplied,
  use,
} from "../data-rules/support.js";
import { cleric, fighter, goblin, ogre, rogue, wizard } from "../fixtures/creatures.js";
import { healersKit } from "../fixtures/dying.js";
import { plate } from "../fixtures/equipment.js";
import { fireBolt, potion, spell } from "../fixtures/items.js";
import { ana, ben, dice, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import { OTHER_TABLES } from "./other-tables.js";
import {
  applyRoll,
  choose,
  counter,
  deathSave,
  hitDie,
  hp,
  passTime,
  pressOnCard,
  requests,
  rest,
  savingThrow,
  strike,
} from "./play.js";

let ilsa, brute;

async function play(key) {
  await rollTable("Shocks", "Stunned", "Poisoned", "Blinded");
  for (const rule of OTHER_TABLES[key]) await save(rule);
}

/** The real system's own spell, or one of ours with the same identifier. */
const spellNamed = async (name, level, system) =>
  REAL ? table.compendium("dnd5e.spells", name) : spell(name, level, { type: "utility" }, system);

const cast = (seat, who, name, slot) =>
  seat.do(seat.activity(who, name).use({ subsequentActions: false, spell: { slot } }, { ...NO_DIALOG }));

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana, at: [2, 2] });
  brute = await table.place(ogre(), { at: [3, 2] });
});

test("no table needs more than three rules", () => {
  expect(Object.values(OTHER_TABLES).map((rules) => rules.length <= 3)).toEqual(Array(26).fill(true));
});

test("a hit that equals the AC deals half damage", async () => {
  await play("glancing");
  await strike(ana, ilsa, "Longsword", brute, [4, 5]);
  expect(hp(brute)).toBe(59 - 4);
  await undoApplied();
  expect(hp(brute)).toBe(59 - 9);
  await strike(ana, ilsa, "Longsword", brute, [5, 5]);
  expect(hp(brute)).toBe(59 - 18);
});

test("half your hit points in one blow asks a save, and a failure draws a shock", async () => {
  await play("shock");
  await hurt(ilsa, 21);
  expect(requests()).toEqual([]);
  await hurt(ilsa, 22);
  await answer(ana, 12, 1);
  expect([statuses(ilsa).includes("stunned"), appliedTexts(ana).at(-1)]).toEqual([
    true,
    expect.stringContaining("Shocks (1) for Ilsa: Stunned"),
  ]);
});

test.for([
  [21, false],
  [22, true],
])("a fall from %i damage brings an injury: %s", async ([amount, isInjured]) => {
  await edit(ilsa, { "system.attributes.hp.value": 10 });
  await play("felled");
  if (isInjured) dice(3);
  await hurt(ilsa, amount);
  expect([hp(ilsa), statuses(ilsa).includes("blinded")]).toEqual([0, isInjured]);
});

test("an injury comes on a critical hit, a fall, or a death save failed by 5", async () => {
  await play("injuries");
  const drawn = () => appliedTexts(ana).filter((text) => text.includes("for Ilsa")).length;
  await strike(gm, brute, "Greatclub", ilsa, [19, 1, 1]);
  expect(drawn()).toBe(0);
  await strike(gm, brute, "Greatclub", ilsa, [20, 1, 1, 1, 1, 3]);
  expect([drawn(), statuses(ilsa)]).toEqual([1, ["blinded"]]);
  dice(2);
  await hurt(ilsa, 35);
  await deathSave(ana, ilsa, 6);
  expect(drawn()).toBe(2);
  await deathSave(ana, ilsa, 5, 1);
  expect(drawn()).toBe(3);
});

test("a natural 20 passes, and a 1 fails, any check or save", async () => {
  await play("naturals");
  const high = await check(ana, ilsa, { skill: "his", target: 25 }, 20);
  const low = await savingThrow(ana, ilsa, { ability: "str", target: 5 }, 1);
  const plain = await check(ana, ilsa, { skill: "his", target: 25 }, 19);
  const results = [high, low, plain].map(({ parent }) => gm.own(parent).rolls[0]);
  expect(results.map(({ total, isSuccess }) => [total, isSuccess])).toEqual([
    [20, true],
    [5, false],
    [19, false],
  ]);
  expect(ana.notes(high.parent)).toEqual(["naturals Counts as a success: the face of the d20 is 20"]);
});

test("a failed check can be tried again at a higher DC", async () => {
  await play("retry");
  const first = await check(ana, ilsa, { skill: "his", target: 12 }, 8);
  await pressOnCard(ana, first.parent, "retry", 16);
  const [second] = gm.game.messages.contents.findLast(({ rolls }) => rolls.length).rolls;
  expect([second.total, second.options.target, second.isSuccess]).toEqual([16, 17, false]);
  expect(ana.all('.chat-log [data-hr-action="world.retry"]')).toEqual([]);
});

test("inspiration adds 1d4 to a roll, before or after it", async () => {
  await play("inspired");
  await edit(ilsa, { "system.attributes.inspiration": true });
  const rolling = ana.actor(ilsa).rollSkill({ skill: "his" });
  await table.settle();
  expect(ana.text(".hr-dialog-options")).toContain("inspired (costs 1 inspiration)");
  await ana.fill('[data-option="world.inspired"]', true);
  dice(10, 3);
  await ana.click('.roll-configuration [data-action="normal"]');
  expect([(await rolling)[0].total, attributes(ilsa).inspiration]).toEqual([13, false]);

  await edit(ilsa, { "system.attributes.inspiration": true });
  const { parent } = await check(ana, ilsa, { skill: "his", target: 12 }, 10);
  const changed = await pressOnCard(ana, parent, "inspired-2", 2);
  expect([changed.total, changed.isSuccess, attributes(ilsa).inspiration]).toEqual([12, true, false]);
});

test("each drink asks a save whose DC rises with drunkenness, which gives penalties and wears off", async () => {
  await play("drinking");
  for (const face of [7, 10]) {
    await press(ana, ilsa, "world.drinking");
    await answer(ana, face);
  }
  // The second save is 10 + 2 − 1 against DC 12.
  expect([counter(ilsa, "drunk"), requests(ana).map((text) => /DC \d+/.exec(text)[0])]).toEqual([
    2,
    ["DC 10", "DC 12"],
  ]);
  expect((await check(ana, ilsa, { skill: "his" }, 10)).total).toBe(8);
  for (const minutes of [30, 30]) await passTime(minutes);
  expect(counter(ilsa, "drunk")).toBe(1);
  await passTime(300);
  expect(counter(ilsa, "drunk")).toBe(0);
});

test("a save's DC climbs each time it is made, until a long rest", async () => {
  await play("climbing");
  for (const face of [10, 13, 17]) {
    await press(ana, ilsa, "world.climbing");
    await answer(ana, face);
  }
  expect(attributes(ilsa).exhaustion).toBe(1);
  await rest(ana, ilsa, "long");
  await press(ana, ilsa, "world.climbing");
  expect(requests(ana).map((text) => /DC \d+/.exec(text)[0])).toEqual(["DC 10", "DC 15", "DC 20", "DC 10"]);
});

test("countering a Counterspell draws a surge", async () => {
  await play("surge");
  const items = async () => ({ items: [...wizard().items, await spellNamed("Counterspell", 3)] });
  const yara = await table.place(wizard(await items()), { owner: ana });
  const rival = await table.place(wizard({ ...(await items()), name: "Rival" }), { at: [6, 6] });
  const combat = await table.fight([
    [yara, 20],
    [rival, 10],
  ]);
  await cast(ana, yara, "Counterspell", "spell3");
  dice(2);
  await cast(gm, rival, "Counterspell", "spell3");
  await gm.do(combat.nextTurn());
  await cast(ana, yara, "Counterspell", "spell3");
  expect(appliedTexts().filter((text) => text.includes("Shocks (2)"))).toHaveLength(1);
});

test("a long rest heals fully only after magical healing that day", async () => {
  await play("mended");
  const oren = await table.place(cleric(), { owner: ana });
  await hurt(ilsa, 40);
  await applyRoll(ana, oren, "Cure Wounds", ilsa, 1);
  await rest(ana, ilsa, "long");
  expect([hp(ilsa), counter(ilsa, "mended")]).toEqual([44, 0]);
  await hurt(ilsa, 30);
  await hitDie(ana, ilsa, 8);
  await rest(ana, ilsa, "long");
  expect(hp(ilsa)).toBe(24 + 10);
});

test("hit dice need one use of anybody's healer's kit, once a rest", async () => {
  await play("bandages");
  const oren = await table.place(cleric({ items: [healersKit(2)] }), { owner: ben });
  await hurt(ilsa, 40);
  await hitDie(ana, ilsa, 1);
  await hitDie(ana, ilsa, 1);
  expect([hp(ilsa), gm.item(oren, "Healer's Kit").system.uses.value]).toEqual([10, 1]);
  await gm.do(gm.item(oren, "Healer's Kit").delete());
  await rest(ana, ilsa, "short");
  await hitDie(ana, ilsa);
  expect([hp(ilsa), attributes(ilsa).hd.value]).toEqual([10, 3]);
});

test("at most half your hit dice in a short rest, and they heal only up to two thirds", async () => {
  await play("rationed");
  await hurt(ilsa, 30);
  for (const faces of [[8], [8], []]) await hitDie(ana, ilsa, ...faces);
  expect([hp(ilsa), attributes(ilsa).hd.value]).toEqual([29, 3]);
});

test("a hit die removes a level of exhaustion, or restores a feature of your choice", async () => {
  await play("reserves");
  const wind = () => gm.item(ilsa, "Second Wind");
  await edit(ilsa, { "system.attributes.exhaustion": 2 });
  await gm.do(wind().update({ "system.uses.spent": 1 }));
  await press(ana, ilsa, "world.reserves");
  await press(ana, ilsa, "world.reserves-2");
  await choose(ana, wind().id);
  expect([attributes(ilsa).exhaustion, wind().system.uses.value, attributes(ilsa).hd.value]).toEqual([1, 1, 3]);
  await undoApplied();
  expect([wind().system.uses.value, attributes(ilsa).hd.value]).toEqual([0, 4]);
});

test("an extra spell costs exhaustion that a d10 sets", async () => {
  await play("overexert");
  const yara = await table.place(wizard({ "system.spells.spell1.value": 0 }), { owner: ana });
  dice(5);
  await press(ana, yara, "world.overexert");
  expect([gm.actor(yara).system.spells.spell1.value, attributes(yara).exhaustion]).toEqual([1, 2]);
});

test("a long fall asks a check against its height, and deals damage by it", async () => {
  await play("falling");
  await press(ana, ilsa, "world.falling");
  await choose(ana, "35");
  expect(requests(ana)).toEqual([expect.stringContaining("DC 17")]);
  await answer(ana, 15, 6, 5, 4);
  expect(hp(ilsa)).toBe(44 - 15);
});

test("being pushed into a wall deals 1d4 for each 5 feet not moved", async () => {
  await play("wall");
  await ana.target(brute);
  await press(ana, ilsa, "world.wall");
  await choose(ana, "10", 4, 3);
  expect(hp(brute)).toBe(52);
});

test("Medicine grants a new save against a poison, at its DC", async () => {
  await play("antidote");
  const pim = await table.place(rogue(), { owner: ana, at: [1, 2] });
  await toggle(pim, "poisoned");
  await ana.target(pim);
  await press(ana, ilsa, "world.antidote");
  await choose(ana, "14");
  await answer(ana, 10);
  expect(requests(ana).at(-1)).toMatch(/Pim.*DC 14/);
  await answer(ana, 13);
  expect(statuses(pim)).toEqual([]);
});

test("a natural 1 hits a neighbour of the target, or an ally for half", async () => {
  await play("stray");
  const pim = await table.place(rogue(), { owner: ana, at: [1, 2] });
  const sneak = await table.place(goblin(), { at: [5, 2] });
  await ana.target(brute);
  // Ilsa and the goblin are next to the ogre. The shortbow deals 1d6 + 3.
  await attack(ana, pim, "Shortbow", 1, 2, 2);
  await attack(ana, ilsa, "Longsword", 1, 5);
  expect([ilsa, sneak, pim, brute].map(hp)).toEqual([44, 2, 33 - 4, 59]);
});

test("drinking a potion provokes opportunity attacks", async () => {
  await play("provoking");
  await give(ilsa, potion());
  await table.place(goblin(), { at: [8, 8] });
  await table.fight([
    [ilsa, 20],
    [brute, 10],
  ]);
  await use(ana, ilsa, "Potion of Healing");
  expect(gm.all('[data-card="attackOffer"] .hr-offer strong').map((name) => gm.text(name))).toEqual(["Ogre"]);
  dice(12);
  await gm.click('[data-card="attackOffer"] [data-hr-action="reply"]');
  await gm.click('.roll-configuration [data-action="normal"]');
  expect([ana.text('[data-card="attackOffer"]'), gm.api.turnRecord(gm.actor(brute)).reaction]).toEqual([
    expect.stringContaining("18"),
    false,
  ]);
});

test("attacks have disadvantage in dim light beyond half your vision", async () => {
  await play("gloom");
  const pim = await table.place(rogue({ "system.attributes.senses.ranges.darkvision": 60 }), {
    owner: ana,
    at: [0, 0],
  });
  const [close, far] = [await table.place(goblin(), { at: [6, 0] }), await table.place(goblin(), { at: [7, 0] })];
  await gm.do(gm.canvas.scene.update({ environment: { darknessLevel: 0.8, globalLight: { enabled: true } } }));
  const totalAgainst = async (target, ...faces) => {
    await ana.target(target);
    return (await attack(ana, pim, "Shortbow", ...faces)).total;
  };
  expect([await totalAgainst(close, 15), await totalAgainst(far, 15, 5)]).toEqual([21, 11]);
  await gm.do(
    gm.canvas.scene.createEmbeddedDocuments("AmbientLight", [{ x: 950, y: 50, config: { bright: 10, dim: 20 } }]),
  );
  expect(await totalAgainst(far, 15)).toBe(21);
});

test("Counterspell gains +1 for each slot level above 3rd", async () => {
  await play("upcast");
  const slots = { "system.spells.spell5": { value: 1, override: 1 } };
  const yara = await table.place(
    wizard({ ...slots, items: [...wizard().items, await spellNamed("Counterspell", 3)] }),
    { owner: ana },
  );
  await cast(ana, yara, "Counterspell", "spell5");
  await ana.click('[data-card="offer"] [data-hr-action="accept"]');
  await choose(ana, "6");
  await answer(ana, 10);
  expect([requests(ana).at(-1), appliedTexts(ana).at(-1)]).toEqual([
    expect.stringMatching(/Intelligence.*DC 16.*16/),
    expect.stringContaining("Countered."),
  ]);
});

test("a second potion too soon draws on a table, for whoever drinks it", async () => {
  await play("mixing");
  const pim = await table.place(rogue(), { owner: ben, at: [1, 2] });
  await give(ilsa, potion("Potion of Healing", "2d4 + 2", "healing", { quantity: 5 }));
  const drink = async (target, ...faces) => {
    await ana.target(target);
    dice(...faces);
    await use(ana, ilsa, "Potion of Healing");
  };
  await drink(brute);
  await drink(pim);
  await passTime(11);
  await drink(pim);
  await passTime(10);
  await drink(pim, 2);
  expect([ilsa, pim, brute].map(statuses)).toEqual([[], ["poisoned"], []]);
});

test("no hit dice can be spent in medium or heavy armor, but it may be carried", async () => {
  await play("armored");
  await give(ilsa, plate({ equipped: true }));
  await hurt(ilsa, 20);
  await hitDie(ana, ilsa);
  await gm.do(gm.item(ilsa, "Plate").update({ "system.equipped": false }));
  await hitDie(ana, ilsa, 5);
  expect([hp(ilsa), attributes(ilsa).hd.value]).toEqual([31, 4]);
});

test("Mage Armor uses the casting ability, until the spell ends", async () => {
  await play("warded");
  const armor = await spellNamed("Mage Armor", 1, { duration: { value: "8", units: "hour" } });
  const yara = await table.place(wizard({ items: [...wizard().items, armor] }), { owner: ana });
  for (let count = 0; count < 2; count++) await cast(ana, yara, "Mage Armor", "spell1");
  await passTime(479);
  // Her Intelligence modifier is 2 higher than her Dexterity modifier.
  expect(attributes(yara).ac.value).toBe(14);
  await passTime(1);
  expect(attributes(yara).ac.value).toBe(12);
});

test.for([
  [7, 0],
  [8, 2],
])("a scroll fizzles unless its check passes: after a %i it has %i buttons", async ([face, buttons]) => {
  await play("fizzle");
  const { system } = fireBolt();
  const scroll = {
    name: "Scroll",
    type: "consumable",
    system: { type: { value: "scroll" }, activities: system.activities },
  };
  const yara = await table.place(wizard({ items: [...wizard().items, scroll] }), { owner: ana });
  const { message } = await ana.do(ana.activity(yara, "Scroll").use({}, { ...NO_DIALOG }));
  const shown = () => ana.all('[data-action="rollAttack"], [data-action="rollDamage"]', ana.card(message)).length;
  expect([shown(), ana.find(".roll-configuration"), ana.notes(message)]).toEqual([
    0,
    null,
    ["fizzle Make the roll first."],
  ]);
  await answer(ana, face);
  expect([shown(), ana.notes(message)]).toEqual([buttons, buttons ? [] : ["fizzle This use has failed."]]);
});
