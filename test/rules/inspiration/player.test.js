import { beforeEach, describe, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import { action, award, check, marked, openWindow, points, seatParty, user } from "./support.js";

let ilsa, pim;
const declare = (seat, actor) => seat.do(seat.api.declareInspiration(seat.actor(actor)));

async function openDialog(seat, actor, config) {
  void seat.actor(actor).rollSkill({ skill: "ath", ...config });
  await table.settle();
}

describe("inspiration: one point for a player", () => {
  beforeEach(async () => {
    [ilsa, pim] = await seatParty("player");
    await award(ana);
  });

  test("one is the most, and there are no gifts or rerolls", async () => {
    await expect(award(ana)).rejects.toThrow("more inspiration than 1");
    await expect(ana.do(ana.api.giveInspiration(user(ben, ana)))).rejects.toThrow("that way");
    await check(ana, ilsa, [3]);
    expect([ana.find(action("reroll")), points(ana)]).toEqual([null, 1]);
  });

  test("one click in the roll dialog spends it and rolls with advantage, with no GM online", async () => {
    await gm.leave();
    await openDialog(ana, ilsa);
    dice(3, 15);
    await ana.click(action("inspire"));
    expect([ana.lastMessage.rolls[0].total, points(ana, ana), marked(ilsa, ana)]).toEqual([19, 0, false]);
    expect(ana.notes()).toEqual(["Inspiration Advantage: Ana’s inspiration"]);
    await check(ana, ilsa, [3]);
  });

  test("it cancels disadvantage", async () => {
    await openDialog(ana, ilsa, { disadvantage: true });
    dice(7);
    await ana.click(action("inspire"));
    expect(ana.lastMessage.rolls[0].total).toBe(11);
  });

  test("it goes to another player's next attack, and only that", async () => {
    await ana.click(`[data-actor="${pim.uuid}"] ${action("declare")}`, await openWindow(ana));
    expect(ben.text('[data-entry="inspired"]', await ben.openSheet(pim))).toBe("Inspired by Ana");
    dice(2, 14, 2);
    const attack = async () => (await ben.do(ben.activity(pim, "Scimitar").rollAttack({}, { ...NO_DIALOG })))[0].total;
    expect([await attack(), await attack(), points(ana)]).toEqual([20, 8, 0]);
  });

  test("declared while the roller's dialog is open, it still counts", async () => {
    await openDialog(ben, pim);
    await declare(ana, pim);
    dice(2, 14);
    await ben.click('.roll-configuration [data-action="normal"]');
    expect(ben.lastMessage.rolls[0].total).toBe(14);
  });

  test("closing the dialog keeps the declaration, and it can be taken back", async () => {
    await declare(ana, ilsa);
    await openDialog(ana, ilsa);
    await ana.click('.roll-configuration [data-action="close"]');
    await ana.click(action("undeclare"), await openWindow(ana));
    expect(points(ana)).toBe(1);
    await check(ana, ilsa, [3]);
  });

  test("a second point for the same roll is refused, as is another's character with no GM online", async () => {
    await award(ben);
    await declare(ana, pim);
    await expect(declare(ben, pim)).rejects.toThrow("already");
    await gm.leave();
    await expect(declare(ben, ilsa)).rejects.toThrow("GM");
    expect(points(ben, ben)).toBe(1);
  });

  test("one of two unlinked allies is inspired alone", async () => {
    const base = await table.actor(goblin());
    const [one, other] = [await table.place(base), await table.place(base, { at: [1, 0] })];
    await declare(ana, one);
    await check(gm, other, [5]);
    expect((await check(gm, one, [5, 11])).rolls[0].total).toBe(10);
  });

  test("of a rite's contributions only one gets it", async () => {
    await award(ben);
    await declare(ana, ilsa);
    await check(ana, ilsa, [2, 9], { inspirationGroup: "rite" });
    await openDialog(ben, pim, { inspirationGroup: "rite" });
    expect(ben.find(action("inspire"))).toBeNull();
    await declare(ben, pim);
    dice(4);
    await ben.click('.roll-configuration [data-action="normal"]');
    await check(ben, pim, [4, 12]);
  });

  test("it buys a hint, unless it has been spent by the time the GM agrees", async () => {
    await ana.fill('[data-draft="favour"]', "Which door?", await openWindow(ana));
    await ana.click(action("favour"));
    await declare(ana, ilsa);
    await gm.click(action("grant"));
    expect(gm.notices).toEqual(["Ana has no inspiration."]);
    await award(ana);
    await gm.click(action("grant"));
    expect([points(ana), ana.text('[data-card="wish"]')]).toEqual([0, expect.stringContaining("Granted.")]);
  });

  test.each([false, "pool"])("a declared point comes back when the rule becomes %s", async (state) => {
    await declare(ana, pim);
    await table.rules({ inspiration: state });
    expect([points(ana), marked(ilsa)]).toEqual([1, true]);
    await check(ben, pim, [3]);
  });
});
