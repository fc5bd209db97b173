import { beforeEach, describe, expect, test } from "vitest";
import { goblin, ogre } from "../../fixtures/creatures.js";
import { ana, DND5E, gm, secondGM, table } from "../../support/table.js";
import { applyRoll, card, deathSave, frailHero, hurt, marks, sheetTally } from "./support.js";

describe("the book's side of falling to 0, kept by lingering-injuries", () => {
  let hero;
  beforeEach(async () => {
    await table.rules("lingering-injuries");
    hero = await frailHero();
  });

  test("unconscious at 0, a failure from damage, awake again when healed", async () => {
    await secondGM.join();
    await hurt(hero, 9, {}, secondGM);
    expect([marks(hero), sheetTally(hero)]).toEqual([["unconscious"], [0, 0]]);
    await hurt(hero, 1);
    expect(sheetTally(hero, ana)).toEqual([0, 1]);
    expect(ana.all(card("fall"))).toHaveLength(1);
    expect(ana.text(card("fall"))).toContain("one failed death save");
    await hurt(hero, -3);
    expect([marks(hero), sheetTally(hero)]).toEqual([[], [0, 0]]);
  });

  test("a critical hit at 0 is two failures, and the third kills", async () => {
    const brute = await table.actor(goblin());
    await hurt(hero, 5);
    await applyRoll(brute, "Scimitar", hero, [1, 1], { isCritical: true });
    expect(sheetTally(hero)).toEqual([0, 2]);
    await hurt(hero, 1);
    expect(marks(hero)).toEqual(["dead"]);
  });

  test.each([
    [0, 48, ["unconscious"]],
    [0, 49, ["dead"]],
    [3, 51, ["unconscious"]],
  ])("massive damage: %i temporary hit points, %i damage", async (temp, amount, expected) => {
    await gm.do(gm.actor(hero).update({ "system.attributes.hp.temp": temp }));
    await hurt(hero, amount);
    expect(marks(hero)).toEqual(expected);
  });

  test("three successes make stable, with no more saves until damage starts it again", async () => {
    await hurt(hero, 5);
    for (const face of [10, 3, 12, 19]) await deathSave(ana, hero, face);
    expect([marks(hero), sheetTally(hero)]).toEqual([
      ["stable", "unconscious"],
      [0, 0],
    ]);
    await deathSave(ana, hero);
    expect(ana.notices.at(-1)).toContain("not dying");
    await hurt(hero, 2);
    expect([marks(hero), sheetTally(hero)]).toEqual([["unconscious"], [0, 1]]);
  });

  test("typed hit points count, and a 20 wakes, with no GM online", async () => {
    await gm.leave();
    await ana.do(ana.actor(hero).update({ "system.attributes.hp.value": 0 }));
    expect(marks(hero, ana)).toEqual(["unconscious"]);
    await deathSave(ana, hero, 20);
    expect([marks(hero, ana), ana.actor(hero).system.attributes.hp.value]).toEqual([[], 1]);
  });

  test("the GM has the last word through the statuses", async () => {
    const toggle = (id, active) => gm.do(gm.actor(hero).toggleStatusEffect(id, { active }));
    await hurt(hero, 5);
    await deathSave(ana, hero, 2);
    await toggle("stable", true);
    expect([marks(hero), sheetTally(hero)]).toEqual([
      ["stable", "unconscious"],
      [0, 0],
    ]);
    await toggle("dead", true);
    expect(marks(hero)).toEqual(["dead"]);
    await toggle("dead", false);
    expect(marks(hero)).toEqual(["unconscious"]);
  });

  test("an ordinary monster dies at 0, an important one is dying, and other tokens are untouched", async () => {
    const base = await table.actor(goblin());
    const [first, second] = [await table.place(base), await table.place(base)];
    const chief = await table.place(ogre({ "system.traits.important": true }), { hidden: true });
    await hurt(first, 7);
    for (const amount of [59, 1]) await hurt(chief, amount);
    expect([first, second, base, chief].map((who) => marks(who))).toEqual([["dead"], [], [], ["unconscious"]]);
    expect([sheetTally(chief), ana.find(card("fall"))]).toEqual([[0, 1], null]);
  });

  test("damage that leaves hit points costs no write of ours", async () => {
    await hurt(hero, 1);
    expect(gm.actor(hero).flags["house-rules-5e"]).toBeUndefined();
  });

  test("with the rule off nothing happens, and what happened meanwhile is respected", async () => {
    await hurt(hero, 60);
    await table.rules({ "lingering-injuries": false });
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: false }));
    for (const amount of [-5, 60]) await hurt(hero, amount);
    expect(marks(hero)).toEqual([]);
    await table.rules("lingering-injuries");
    await deathSave(ana, hero, 15);
    expect([marks(hero), sheetTally(hero)]).toEqual([["unconscious"], [1, 0]]);
  });

  test.runIf(DND5E === 6)("dnd5e's own marking at 0 leaves nothing behind", async () => {
    await gm.do(gm.game.settings.set("dnd5e", "autoApplyDowned", "all"));
    await table.fight([[hero, 10]]);
    await hurt(hero, 5);
    expect(marks(hero)).toEqual(["unconscious"]);
    await hurt(hero, -5);
    expect(marks(hero)).toEqual([]);
  });
});
