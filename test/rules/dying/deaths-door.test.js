import { beforeEach, describe, expect, test } from "vitest";
import { cleric, goblin } from "../../fixtures/creatures.js";
import { spareTheDying } from "../../fixtures/dying.js";
import { ana, ben, cleo, DND5E, gm, NO_DIALOG, secondGM, table } from "../../support/table.js";
import { answer, card, deathSave, frailHero, hurt, marks, ROLL, sheetTally } from "./support.js";

const STABILISE = '[data-hr-action="stabilise"]';

describe("deaths-door", () => {
  let hero, combat;
  const exhaustion = () => gm.actor(hero).system.attributes.exhaustion;
  const stand = async () => {
    await hurt(hero, 17);
    await answer(ana, 15);
  };

  beforeEach(async () => {
    await table.rules("deaths-door");
    hero = await frailHero();
    combat = await table.fight([[hero, 10]]);
  });

  test("5 hit points and 17 damage is DC 17; a success stands, and 3 exhaustion lands after the fight", async () => {
    await secondGM.join();
    if (DND5E === 6) await gm.do(gm.game.settings.set("dnd5e", "autoApplyDowned", "all"));
    await hurt(hero, 17);
    expect([ana.all(ROLL).length, ana.text(card("question"))]).toEqual([1, expect.stringContaining("DC 17")]);
    await answer(ana, 15);
    expect([marks(hero), exhaustion()]).toEqual([["hrDeathsDoor"], 0]);
    expect(["prone", "incapacitated"].filter((id) => gm.actor(hero).statuses.has(id))).toEqual([]);
    expect(ana.text('[data-entry="exhaustion-owed"]', await ana.openSheet(hero))).toBe("Exhaustion owed: 3");
    await gm.do(combat.delete());
    expect([exhaustion(), ana.find('[data-entry="exhaustion-owed"]')]).toEqual([3, null]);
  });

  test.each([15, 14])("the question shows the total of a roll of %i, and is not called withdrawn", async (face) => {
    await hurt(hero, 17);
    await answer(ana, face);
    expect(ana.text(card("question"))).toMatch(new RegExp(`DC 17\\s*${face + 2}`));
  });

  test("a failure stays down and costs nothing", async () => {
    await hurt(hero, 17);
    await answer(ana, 14);
    await gm.do(combat.delete());
    expect([marks(hero), exhaustion()]).toEqual([["unconscious"], 0]);
  });

  test("outside a fight you gain the exhaustion at once, and the card warns when it would kill", async () => {
    await gm.do(combat.delete());
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 3 }));
    await hurt(hero, 6);
    expect(ana.text(card("question"))).toContain("would kill");
    await answer(ana, 19);
    expect([exhaustion(), marks(hero)]).toEqual([6, ["dead"]]);
  });

  test("more damage is a failure and no new save; death saves go on; death ends it", async () => {
    await stand();
    await hurt(hero, 8);
    await deathSave(ana, hero, 5);
    expect([marks(hero), sheetTally(hero), gm.all(ROLL)]).toEqual([["hrDeathsDoor"], [0, 2], []]);
    await hurt(hero, 1);
    expect(marks(hero)).toEqual(["dead"]);
  });

  test("healing ends it, and the exhaustion is still owed", async () => {
    await stand();
    await hurt(hero, -4);
    expect([marks(hero), ana.find(STABILISE)]).toEqual([[], null]);
    await gm.do(combat.delete());
    expect(exhaustion()).toBe(3);
  });

  test("no save for a character killed outright or for a monster, nor after a death save", async () => {
    const chief = await table.place(goblin({ "system.traits.important": true }));
    await hurt(chief, 7);
    await hurt(await frailHero(), 49);
    expect(gm.all(ROLL)).toEqual([]);
    await hurt(hero, 6);
    await deathSave(ana, hero, 12);
    expect(gm.all(ROLL)).toEqual([]);
  });

  test("a helper must notice before stabilising, by any means, which leaves the character unconscious", async () => {
    await ben.join();
    const helper = await table.place(cleric({ items: [spareTheDying()] }), { owner: ben, at: [1, 0] });
    const cast = () => ben.do(ben.activity(helper, "Spare the Dying").use({}, { ...NO_DIALOG }));
    await stand();
    await ben.target(hero);
    expect(await cast()).toBeUndefined();
    expect(ben.notices.at(-1)).toContain("has not noticed");
    for (const face of [6, 7]) {
      await ben.click(STABILISE);
      expect(ben.text(card("question"))).toContain("Wisdom check, DC 10");
      await answer(ben, face);
    }
    expect(await cast()).toBeDefined();
    expect([marks(hero), ben.all(ROLL)]).toEqual([["stable", "unconscious"], []]);
  });

  test("someone who was prone stays so, and needs no noticing", async () => {
    await ben.join();
    await table.actor(cleric(), { owner: ben });
    await gm.do(gm.actor(hero).toggleStatusEffect("prone", { active: true }));
    await stand();
    await ben.click(STABILISE);
    expect(ben.text(card("question"))).toContain("Medicine");
    await answer(ben, 7);
    expect(marks(hero)).toEqual(["stable", "unconscious"]);
    await expect(ana.do(ana.api.tryToStabilise(ana.game.actors.getName("Oren"), ana.actor(hero)))).rejects.toThrow();
  });

  test("the exhaustion lands when the new fight ends, though an older one was left open", async () => {
    const newer = await table.fight([[hero, 10]]);
    await stand();
    await gm.do(newer.delete());
    expect(exhaustion()).toBe(3);
  });

  test("exhaustion that kills after the fight is announced as a death", async () => {
    await stand();
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 3 }));
    await hurt(hero, -4);
    await gm.do(combat.delete());
    expect([marks(hero), ana.text(card("fall"))]).toEqual([["dead"], expect.stringContaining("Ilsa dies")]);
  });

  test("the dead pay nothing", async () => {
    await stand();
    await hurt(hero, 44);
    await gm.do(combat.delete());
    expect([exhaustion(), ana.text(".chat-log").includes("pays")]).toEqual([0, false]);
  });

  test("no card tells another player that the character is dying", async () => {
    await table.rules("lingering-injuries");
    await ben.join();
    await table.actor(cleric(), { owner: ben });
    await stand();
    await hurt(hero, 1);
    await deathSave(ana, hero, 4);
    await gm.do(combat.delete());
    expect(ana.text(".chat-log")).toContain("but dying");
    expect(ben.text(".chat-log")).not.toMatch(/dying|death sav|on death.s door|pays/i);
    await ben.click(STABILISE);
    await answer(ben, 2);
    expect(ben.text(".chat-log")).not.toMatch(/dying/i);
  });

  test("only her player and the GM see the prompt, the save and the icon, until a helper notices", async () => {
    const seesIcon = (seat) => seat.actor(hero).temporaryEffects.some(({ statuses }) => statuses.has("hrDeathsDoor"));
    await ben.join();
    await cleo.join();
    await table.actor(cleric(), { owner: ben });
    await stand();
    const save = gm.game.messages.contents.findLast(({ rolls }) => rolls.length);
    const seesSave = (seat) => seat.own(save).isContentVisible;
    expect([gm, ana, ben].map((seat) => [!!seat.find(card("question")), seesSave(seat), seesIcon(seat)])).toEqual([
      [true, true, true],
      [true, true, true],
      [false, false, false],
    ]);
    await ben.click(STABILISE);
    await answer(ben, 20);
    expect([ben, cleo].map(seesIcon)).toEqual([true, false]);
    await gm.do(gm.actor(hero).toggleStatusEffect("prone", { active: true }));
    expect(seesIcon(cleo)).toBe(true);
  });

  test("switched off, the character falls, and the GM hears of the exhaustion", async () => {
    await stand();
    await table.rules({ "deaths-door": false });
    expect([marks(hero), gm.lastMessage.content]).toEqual([
      ["unconscious"],
      expect.stringContaining("does not gain the exhaustion"),
    ]);
  });

  test("with no GM online the player is told of the save", async () => {
    await gm.leave();
    await hurt(hero, 17, {}, ana);
    expect(ana.notices.at(-1)).toContain("DC 17");
  });
});
