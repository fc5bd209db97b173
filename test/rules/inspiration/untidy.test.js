// A point is neither lost nor doubled, whatever else happens at the table.
import { describe, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import { action, award, check, marked, openWindow, points, seatParty, user } from "./support.js";

const declare = (seat, actor) => seat.do(seat.api.declareInspiration(seat.actor(actor)));
const diceIn = (message) => message.rolls[0].dice[0].results.length;

async function declared() {
  const [ilsa, pim] = await seatParty("player");
  await award(ana);
  await declare(ana, pim);
  return { ilsa, pim };
}

describe("a declared point", () => {
  test("gives advantage once across a change of shape", async () => {
    const { pim } = await declared();
    const wolf = await transform(ben, pim, goblin());
    expect(diceIn(await check(ben, wolf, [3, 15]))).toBe(2);
    await revert(ben, wolf);
    expect(diceIn(await check(ben, pim, [3]))).toBe(1);
  });

  test("comes back once when the rule goes off during the shape", async () => {
    const { pim } = await declared();
    await transform(ben, pim, goblin());
    await table.rules({ inspiration: "pool" });
    expect(points(ana)).toBe(1);
  });

  test("stays off a duplicate", async () => {
    const { pim } = await declared();
    const copy = await gm.do(gm.scope.Actor.create({ ...pim.toObject(), _id: undefined, name: "Pim (Copy)" }));
    expect(diceIn(await check(gm, copy, [3]))).toBe(1);
    expect(diceIn(await check(ben, pim, [3, 15]))).toBe(2);
  });

  test("keeps waiting through Roll All, and when the roller clicks Normal", async () => {
    const { pim } = await declared();
    const combat = await table.fight([[await table.place(pim), null]], { start: false });
    dice(7);
    await gm.do(combat.rollAll());
    void ben.actor(pim).rollSkill({ skill: "ath" });
    await table.settle();
    dice(4);
    await ben.click('.roll-configuration [data-action="normal"]');
    expect(diceIn(await check(ben, pim, [3, 15]))).toBe(2);
  });

  test("keeps waiting when an initiative dialog leads to no roll", async () => {
    const { pim } = await declared();
    await table.fight([[await table.place(pim), 12]], { start: false });
    await ben.do(ben.actor(pim).rollInitiativeDialog({}, { ...NO_DIALOG }));
    expect(diceIn(await check(ben, pim, [3, 15]))).toBe(2);
  });

  test("still works and reads well once its player is deleted", async () => {
    const [ilsa] = await seatParty("player");
    await award(ben);
    await declare(ben, ilsa);
    await ben.leave();
    await gm.do(user(ben).delete());
    expect(ana.notes(await check(ana, ilsa, [3, 15]))).toEqual(["Inspiration Advantage: a player’s inspiration"]);
  });

  test("does not name a secret creature", async () => {
    await seatParty("player");
    await award(ana);
    const spy = await table.place(goblin({ name: "Duke Varro" }), { name: "Varro", disposition: -2 });
    await ana.target(spy);
    const window = await openWindow(ana);
    await ana.click(`[data-actor="${spy.actor.uuid}"] ${action("declare")}`, window);
    expect(ana.text(window) + ana.text(ana.card())).not.toContain("Varro");
  });
});

describe("the pool", () => {
  test("a pledge comes back with healing, to whoever paid", async () => {
    const [ilsa] = await seatParty("pool");
    await gm.do(ilsa.update({ [`ownership.${ben.id}`]: 3, "system.attributes.hp.value": 0 }));
    await award(ben);
    await ben.do(ben.api.pledgeInspiration(ben.actor(ilsa)));
    await gm.do(ilsa.update({ "system.attributes.hp.value": 4 }));
    expect([points(ana), points(ben)]).toEqual([0, 1]);
  });

  test("a change of shape and back neither gains nor costs a point", async () => {
    const [ilsa] = await seatParty("pool");
    await award(ana, 2);
    const wolf = await transform(ana, ilsa, goblin());
    await award(ana);
    await revert(ana, wolf);
    expect([points(ana), marked(ilsa)]).toEqual([3, true]);
  });

  test("importing an inspired character awards nothing twice", async () => {
    const [ilsa] = await seatParty("pool");
    await award(ana);
    const data = ilsa.toObject();
    await ana.do(ana.api.giveInspiration(user(ben, ana)));
    const copy = await gm.do(gm.scope.Actor.create({ ...data, _id: undefined }));
    expect([points(ana), marked(copy)]).toEqual([0, false]);
  });

  test("a deleted player's request leaves the desk, and its card says so", async () => {
    await seatParty("pool");
    await award(ben);
    await ben.fill('[data-draft="favour"]', "A rope", await openWindow(ben));
    await ben.click(action("favour"));
    const card = gm.lastMessage;
    await ben.leave();
    await gm.do(user(ben).delete());
    await openWindow(gm);
    expect([gm.find(action("grant")), gm.text(gm.card(card))]).toEqual([null, expect.stringContaining("has left")]);
  });

  test.each([[undefined], ["Ilsa"]])("each function rejects %s in words", async (given) => {
    await seatParty("pool");
    await table.rules("remembered-purchase");
    const wanted = {
      awardInspiration: /user/i,
      giveInspiration: /user/i,
      rerollWithInspiration: /message/i,
      pledgeInspiration: /actor/i,
      declareInspiration: /actor/i,
      rememberPurchase: /actor/i,
    };
    for (const [name, words] of Object.entries(wanted)) await expect(gm.api[name](given), name).rejects.toThrow(words);
  });
});
