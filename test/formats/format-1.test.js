import { describe, expect, test } from "vitest";
import { listAll } from "../applications/picker.js";
import { attackFromCard, damageFromCard } from "../support/rolls.js";
import { ana, ben, cleo, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { actorNamed, confirmRoll, named, openWorld, storedText, storedWorld, typeTotal } from "./worlds.js";

const ID = "house-rules-5e";
const action = (name) => `[data-hr-action="${name}"]`;

const openFight = (...players) => openWorld(storedWorld("1/fight"), ...players);
const hp = (name) => actorNamed(name).system.attributes.hp.value;
const exhaustion = (name) => actorNamed(name).system.attributes.exhaustion;
const has = (name, status) => actorNamed(name).statuses.has(status);
const points = (seat) => gm.api.inspirationOf(gm.game.users.get(seat.id));
const openSlot = () => gm.text("#combat .hr-slot-title strong");
const stateOf = (id) => gm.api.rules().find((rule) => rule.id === id);

/** The newest card whose stored line has these words. */
const cardOf = (words, seat = gm) =>
  seat.card(gm.game.messages.contents.findLast(({ content }) => content.includes(words)));

async function sheetText(seat, who, itemName) {
  return seat.text(await seat.openSheet(seat.item(named(who), itemName)));
}

function expectTheFightsRules() {
  expect(JSON.parse(gm.api.exportRules())).toMatchObject({
    sets: { realms: true, sylvania: true, coromor: true, club: true },
    rules: JSON.parse(storedText("1/rules.json")).rules,
  });
  expect(stateOf("critical-hits").variant).toBe("double-total");
  // A rule that is in no set is off until the GM switches it on.
  expect(gm.api.rules().flatMap(({ id, on, sets }) => (on || !sets.length ? [] : id))).toEqual([
    "elevation-distance",
    "level-up-hit-points",
  ]);
}

test("an exported file of format 1 is imported whole", async () => {
  await gm.do(gm.api.importRules(storedText("1/rules.json")));
  expectTheFightsRules();
});

describe("a world of format 1", () => {
  test("opens without a word, draws every card, and reads back as it was left", async () => {
    const stored = storedWorld("1/fight").documents.ChatMessage;
    await openFight(ana);
    expect([gm.notices, ana.notices, gm.game.messages.size]).toEqual([[], [], stored.length]);
    expectTheFightsRules();

    for (const { _id: id, flags } of stored) {
      const { card, notes = [] } = flags[ID] ?? {};
      const drawn = gm.get(gm.card({ id }));
      if (card) expect(gm.find(".hr-card", drawn), `the ${card.kind} card`).not.toBeNull();
      for (const { text } of notes) expect(gm.text(drawn)).toContain(text);
    }
    for (const element of [gm, ana].flatMap((seat) => seat.all(".chat-log .house-rules")))
      expect(element.textContent).not.toMatch(/undefined|NaN|\[object/);
    expect(ana.text(".chat-log")).not.toMatch(/Hold Person|Yara: Failure/);
    expect(ana.actor(named("Oren")).effects.map(({ name }) => name)).not.toContain("Hold Person");

    expect([ana, ben, cleo].map(points)).toEqual([2, 1, 2]);
    expect(gm.api.deathSaveTally(actorNamed("Yara"))).toEqual({ successes: 1, failures: 2 });
    expect(ana.actor(named("Yara")).system.attributes.death).toMatchObject({ success: 0, failure: 0 });
    expect(gm.api.turnRecord(named("Ogre")).reaction).toBe(false);
    expect(gm.api.isPressured(named("Barrow Wight"))).toBe(true);
    expect([hp("Goblin"), named("Snag").combatant.isDefeated, has("Snag", "stable")]).toEqual([1, true, true]);
    expect(gm.api.moonTonight()).toMatchObject({ day: 13, light: "dim", night: true });
    expect(gm.item(named("Ilsa"), "Plate").system.weight.value).toBe(16.25);

    // The GM who dropped out had taken 100 gp for a potion that never arrived.
    const { items, system } = actorNamed("Ilsa");
    expect([system.currency.gp, items.filter(({ name }) => /Greater/.test(name))]).toEqual([250, []]);

    expect(ana.text(await ana.openSheet(named("Ilsa")))).toMatch(/Snag.*Hexer/);
    expect(await sheetText(ana, "Ilsa", "Frosted sword")).toMatch(/\+1/);
    expect(await sheetText(ana, "Ilsa", "Spell Scroll, 3rd Level")).toContain("Haste");
    expect(await sheetText(ana, "Ilsa", "Spell Scroll: Fly")).toMatch(/taught/i);
    expect(await sheetText(ana, "Ilsa", "Spell Scroll: Fireball")).toMatch(/passed/i);
    const marks = { "Spiked Club": "unfit", "Belt Pouch": "easyReach", Elixir: "drunk" };
    for (const [name, mark] of Object.entries(marks)) {
      const sheet = await gm.openSheet(gm.item(named("Ilsa"), name));
      expect(gm.get(action(mark), sheet).checked, name).toBe(true);
    }

    await ana.do(ana.api.openBestiary());
    expect(ana.text("#house-rules-bestiary")).toContain("Barrow Wight");
    await ana.click(ana.all(action("choose")).find((entry) => /goblin/i.test(entry.textContent)));
    expect(ana.text("#house-rules-bestiary")).toMatch(/Ditch goblin.*Jumpy.*Hits and runs.*Fears geese/);

    await gm.do(gm.api.openDesk());
    expect(gm.text("#house-rules-desk")).toContain("Quill");
    await listAll();
    await gm.do(gm.api.saveHandout());
    expect(gm.game.journal.filter(({ name }) => name === "This table’s rules")).toHaveLength(1);
  });

  test("its fight goes on: the open slot, readied attacks, a reply, the rush and the exhaustion owed", async () => {
    await openFight(ana, ben);
    expect(openSlot()).toBe("GM’s slot 18 is open");

    await gm.click(action("damage"), cardOf("Ilsa fumbles"));
    await confirmRoll(gm, 1, 2);
    expect(gm.text(cardOf("Ilsa fumbles"))).toContain("7 damage");
    await gm.click(action("prone"), cardOf("The shove works"));
    expect(has("Goblin", "prone")).toBe(true);
    await typeTotal(cardOf("Resist the shield shove"), 30);
    expect(gm.text(gm.card())).toContain("stands firm");

    await ana.click(action("attack"), cardOf("readies Extra Attack", ana));
    await confirmRoll(ana, 10);
    expect(gm.api.turnRecord(named("Ilsa")).reaction).toBe(false);

    dice(2, 17);
    const [helped] = await ben.do(ben.actor(named("Pim")).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    expect(ben.notes(helped.parent).join()).toContain("Ilsa");

    await gm.do(gm.api.fillSlot(named("Hexer").combatant));
    await gm.do(gm.game.combat.nextRound());
    expect(gm.game.combat.combatant.name).toBe("Pim");
    await ben.target(named("Hexer"));
    const { attack } = await attackFromCard(ben, named("Pim"), "Shortbow", [18, 9]);
    expect([attack.rolls[0].hasDisadvantage, ben.notes(attack).join()]).toEqual([
      true,
      expect.stringMatching(/winded/i),
    ]);

    await gm.do(gm.game.combat.delete());
    expect(exhaustion("Brann")).toBe(3);
    await gm.do(gm.game.time.advance(12 * 3600));
    expect(gm.canvas.scene.environment.darknessLevel).toBe(0.2);
  });

  test("its falls and rites go on", async () => {
    await openFight(ben);
    await typeTotal(cardOf("Yara has failed two death saves"), 3);
    expect(gm.text(gm.card())).toContain("Yara");
    dice(2);
    await gm.do(actorNamed("Yara").rollDeathSave({}, { ...NO_DIALOG }));
    expect(has("Yara", "dead")).toBe(true);

    await typeTotal(cardOf("Nia falls"), 46);
    expect(has("Nia", "hrDeathsDoor")).toBe(true);
    await typeTotal(cardOf("Brann is dying. No player"), 12);
    expect(gm.api.deathSaveTally(actorNamed("Brann"))).toEqual({ successes: 1, failures: 0 });
    await typeTotal(cardOf("Pim sees that Brann is dying"), 10);
    expect(has("Brann", "stable")).toBe(true);
    await gm.do(actorNamed("Rolf").rollDeathSave({}, { ...NO_DIALOG }));
    expect(gm.api.deathSaveTally(actorNamed("Rolf"))).toEqual({ successes: 1, failures: 0 });

    await gm.click(action("goes"), cardOf("Does this injury go"));
    expect(actorNamed("Hale").effects.getName("Limp")).toBeUndefined();
    const before = actorNamed("Nia").effects.size;
    await gm.click(action("give"), cardOf("Nia suffers"));
    expect(actorNamed("Nia").effects.size).toBe(before + 1);

    await expect(gm.api.openRite(actorNamed("Tam"))).rejects.toThrow(/lost/);
    await typeTotal(cardOf("reaches for the soul of Edda"), 10);
    expect(hp("Edda")).toBe(1);
    // One earlier return, one contribution passed and one failed: 10 + 1 − 3 + 1.
    await typeTotal(cardOf("Your part in the rite for Wren"), 4);
    await gm.click(action("show"), cardOf("Oren begins Raise Dead over Wren"));
    expect(gm.text(".hr-rite-window")).toMatch(/A prayer.*The innkeeper.*DC 9/);
    await gm.fill('.hr-rite-window [data-field="face"]', "9");
    await gm.click(action("typeFate"));
    expect([hp("Wren"), has("Wren", "dead")]).toEqual([1, false]);
  });

  test("its questions, verdicts, market and counts go on", async () => {
    await openFight(ana, cleo);
    await gm.click(action("grant"), cardOf("Cleo offers a point"));
    expect(points(cleo)).toBe(1);

    await ana.do(ana.api.buyPotion(ana.actor(named("Ilsa")), "greater"));
    expect(actorNamed("Ilsa").system.currency.gp).toBe(150);
    await expect(ana.api.buyPotion(ana.actor(named("Ilsa")), "greater")).rejects.toThrow(/sold out/i);

    await typeTotal(cardOf("A night in camp"), 10);
    expect(hp("Hale")).toBe(24);
    await typeTotal(cardOf("Casting from Spell Scroll: Fly"), 2);
    expect(actorNamed("Pim").items.getName("Spell Scroll: Fly")).toBeUndefined();
    await typeTotal(cardOf("An hour’s study"), 15);
    expect(gm.text(gm.card())).toMatch(/Pim studies.*\+1/);
    await typeTotal(cardOf("Analyze Ogre"), 11);
    expect(gm.text(gm.card())).toContain("number 3 in the bestiary");
    await expect(ana.api.analyze(ana.actor(named("Ilsa")), named("Barrow Wight", ana))).rejects.toThrow(
      /24 hours|already/,
    );

    dice(3);
    await cleo.do(cleo.activity(named("Oren"), "Healing Spirit").rollDamage({}, { ...NO_DIALOG }));
    expect(cleo.notes().join()).toContain("Healing 3 of 10");

    void cleo.actor(named("Hale")).initiateRest({ type: "breather" });
    await table.settle();
    expect(cleo.text(".hr-breather")).toMatch(/Breather 3 of 6.*has been spent/);

    await ana.target(named("Hexer"));
    const { usage } = await attackFromCard(ana, named("Ilsa"), "Longsword", [15]);
    expect(ana.notes(await damageFromCard(ana, usage, [3])).join()).toContain("Non-lethal");
  });

  test("a declared point still waits, and a fight's first slot is still open", async () => {
    await openWorld(storedWorld("1/ambush"), ana);
    expect([gm.notices, stateOf("inspiration").variant, points(ana)]).toEqual([[], "player", 0]);
    expect(gm.text('[data-card="overlaps"]')).toContain("Rest Recovery");
    expect(openSlot()).toBe("Players’ slot 18 is open");
    await ana.do(ana.api.fillSlot(named("Ilsa", ana).combatant));
    expect([gm.game.combat.round, gm.game.combat.combatant.name]).toEqual([1, "Ilsa"]);
    dice(3, 16);
    const [roll] = await ana.do(ana.actor(named("Ilsa")).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
    expect(roll.total).toBe(20);
  });
});
