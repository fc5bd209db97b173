import { beforeEach, describe, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { ana, ben, gm, secondGM, table } from "../../support/table.js";
import { answer, card, deathSave, frailHero, hurt, marks, ROLL, screenOf, sheetTally, typeAnswer } from "./support.js";

describe("secret-death-saves", () => {
  let hero;
  const tally = () => Object.values(gm.api.deathSaveTally(gm.actor(hero)));
  const fight = async () =>
    table.fight([
      [await table.place(goblin(), { at: [3, 3] }), 20],
      [hero, 10],
    ]);

  beforeEach(async () => {
    await table.rules("secret-death-saves");
    hero = await frailHero();
    await hurt(hero, 5);
  });

  test("the turn's start prompts the GM once, though they step back and forward", async () => {
    await secondGM.join();
    const combat = await fight();
    for (const move of ["nextTurn", "previousTurn", "nextTurn"]) await gm.do(combat[move]());
    expect([gm.all(ROLL).length, ana.find(card("question"))]).toEqual([1, null]);
    await answer(secondGM, 12);
    for (const move of ["previousTurn", "nextTurn"]) await gm.do(combat[move]());
    expect([tally(), gm.all(ROLL)]).toEqual([[1, 0], []]);
  });

  test.each(["stable", "dead"])("nobody is prompted for the %s", async (status) => {
    await gm.do(gm.actor(hero).toggleStatusEffect(status, { active: true }));
    await gm.do((await fight()).nextTurn());
    expect(gm.find(card("question"))).toBeNull();
  });

  test("a click on the sheet asks the GM, once, and a typed total answers", async () => {
    const sheet = await ana.openSheet(hero);
    for (let click = 0; click < 2; click++) await ana.click('[data-type="deathSave"]', sheet);
    expect([gm.all(ROLL).length, ana.notices.at(-1)]).toEqual([1, expect.stringContaining("GM has been asked")]);
    await typeAnswer(1);
    expect(tally()).toEqual([0, 2]);
  });

  test("a player's client draws the same after a success, a failure and a 1 that brings an injury", async () => {
    await table.rules("lingering-injuries");
    await ben.join();
    await gm.do((await fight()).nextTurn());
    await ana.openSheet(hero);
    const screens = [];
    for (const face of [15, 4, 1]) {
      await gm.do(gm.actor(hero).update({ "system.attributes.hp.value": 1 }));
      await hurt(hero, 1);
      await deathSave(gm, hero, face);
      if (face === 1) {
        await answer(gm, 2);
        await answer(gm, 7, `${card("injury")} [data-hr-action="roll"]`);
      }
      screens.push(
        [ana, ben].map((seat) => [screenOf(seat), [...seat.actor(hero).statuses].sort(), sheetTally(hero, seat)]),
      );
    }
    expect(screens[1]).toEqual(screens[0]);
    expect(screens[2]).toEqual(screens[0]);
    // Another module's display reads the sheet's tally, and 3D dice read a message's rolls.
    expect([tally(), sheetTally(hero, ana)]).toEqual([
      [0, 2],
      [0, 0],
    ]);
    expect(ana.game.messages.filter(({ rolls }) => rolls.length)).toEqual([]);
    expect(() => ana.api.deathSaveTally(ana.actor(hero))).toThrow();
  });

  test("the third failure: every GM sees roll and outcome, and players only the death", async () => {
    await secondGM.join();
    for (const face of [1, 7]) await deathSave(gm, hero, face);
    for (const seat of [gm, secondGM]) expect(seat.text(card("secretSave"))).toMatch(/Failure 7 7 Ilsa/);
    expect([ana.find(card("secretSave")), marks(hero, ana)]).toEqual([null, ["dead"]]);
    expect(ana.text(card("fall"))).toContain("Ilsa dies.");
  });

  test.each([
    [[20], "Ilsa wakes with 1 hit point.", []],
    [[10, 11, 12], "Ilsa is stable.", ["stable", "unconscious"]],
  ])("everyone sees the end of %j", async (faces, text, expected) => {
    for (const face of faces) await deathSave(gm, hero, face);
    expect([ana.text(card("fall")), marks(hero, ana)]).toEqual([expect.stringContaining(text), expected]);
  });

  test("damage counts in secret, a player cannot edit the tally, and the GM's sheet shows it", async () => {
    await hurt(hero, 1);
    await ana.do(ana.actor(hero).update({ "system.attributes.death.success": 2 }));
    expect([tally(), sheetTally(hero, ana), ana.find(card("fall"))]).toEqual([[0, 1], [0, 0], null]);
    expect(gm.text('[data-entry="secret-tally"]', await gm.openSheet(hero))).toBe("Passed 0, failed 1");
    expect(ana.text('[data-entry="secret-tally"]', await ana.openSheet(hero))).toBe("The GM counts your death saves");
  });

  test("switching it off hands the true tally to the sheet, and switching it on takes it back", async () => {
    for (const face of [14, 1]) await deathSave(gm, hero, face);
    await deathSave(ana, hero);
    await table.rules({ "secret-death-saves": false });
    expect([sheetTally(hero, ana), gm.all(ROLL)]).toEqual([[1, 2], []]);
    await deathSave(ana, hero, 11);
    await table.rules("secret-death-saves");
    expect([sheetTally(hero, ana), tally()]).toEqual([
      [0, 0],
      [2, 2],
    ]);
  });

  test("healing withdraws the prompt and clears the tally", async () => {
    await deathSave(gm, hero, 3);
    await deathSave(ana, hero);
    await hurt(hero, -2);
    await hurt(hero, 2);
    expect([gm.all(ROLL), tally()]).toEqual([[], [0, 0]]);
  });

  test("it is refused in words for someone else's character, and with no GM", async () => {
    await ben.join();
    await deathSave(ben, hero);
    expect([ben.notices.length, gm.all(ROLL)]).toEqual([1, []]);
    await gm.leave();
    await deathSave(ana, hero);
    expect(ana.notices.at(-1)).toContain("none is online");
  });
});
