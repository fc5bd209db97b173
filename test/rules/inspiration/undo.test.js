import { expect, test } from "vitest";
import { cleric, goblin } from "../../fixtures/creatures.js";
import { purse } from "../../fixtures/potions.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { answer } from "../dying/support.js";
import { action, award, check, marked, openWindow, points, seatParty, user } from "./support.js";

const inRite = (name) => `.hr-rite ${action(name)}`;
const undo = (seat, card) => seat.do(seat.api.undo(seat.own(card)));

/** Does something, and returns the card that it posted. */
const cardOf = (seat, work) => seat.do(work).then(() => gm.lastMessage);

test("the start of a session goes back by the difference", async () => {
  const [, pim] = await seatParty("pool");
  await award(ana, 3);
  const card = await cardOf(gm, gm.api.startSession());
  await gm.click(action("undo"), gm.card(card));
  expect([points(ana), points(ben), marked(pim)]).toEqual([3, 0, false]);
  const again = await cardOf(gm, gm.api.startSession());
  await award(ben);
  await undo(gm, again);
  expect([points(ana), points(ben)]).toEqual([3, 1]);
});

test("a gift, by its giver, until the point has been spent", async () => {
  const [ilsa, pim] = await seatParty("pool");
  await award(ana);
  await undo(ana, await cardOf(ana, ana.api.giveInspiration(user(ben, ana))));
  expect([points(ana), points(ben), marked(ilsa), marked(pim)]).toEqual([1, 0, true, false]);
  const gift = await cardOf(ana, ana.api.giveInspiration(user(ben, ana)));
  await check(ben, pim, [2]);
  dice(15);
  await ben.click(action("reroll"));
  await expect(undo(gm, gift)).rejects.toThrow("Ben");
});

test("a reroll, by the GM alone: the first roll counts again", async () => {
  const [ilsa] = await seatParty("pool");
  await award(ana);
  const old = await check(ana, ilsa, [9]);
  dice(4);
  const card = await cardOf(ana, ana.api.rerollWithInspiration(old));
  await expect(undo(ana, card)).rejects.toThrow("only a GM");
  await gm.click(action("undo"), gm.card(card));
  expect([points(ana), gm.lastMessage.id, ana.notes(old)]).toEqual([1, old.id, []]);
  expect(ana.find(action("reroll"), ana.card(old))).not.toBeNull();
});

test("a reroll that answered a question gives the question its first answer again", async () => {
  const [ilsa, pim] = await seatParty("pool");
  await table.rules("resurrection");
  await award(ana);
  await gm.do(pim.toggleStatusEffect("dead", { active: true }));
  await gm.do(gm.api.openRite(pim, { caster: await table.actor(cleric()) }));
  await ana.click(inRite("join"));
  await gm.click(inRite("ask"));
  await answer(ana, 2);
  const odds = gm.text(".hr-rite-sum");
  dice(19);
  await ana.click(action("reroll"));
  expect(gm.text(".hr-rite-sum")).not.toBe(odds);
  await undo(
    gm,
    gm.game.messages.contents.findLast(({ rolls }) => rolls.length),
  );
  expect([gm.text(".hr-rite-sum"), marked(ilsa)]).toEqual([odds, true]);
});

test("a declared point, by its player until the roll, even after a change of shape, and then by the GM", async () => {
  const [, pim] = await seatParty("player");
  await award(ana);
  const wolf = await transform(ben, pim, goblin());
  const first = await cardOf(ana, ana.api.declareInspiration(ana.actor(wolf)));
  await revert(ben, wolf);
  await undo(ana, first);
  await check(ben, pim, [3]);
  const second = await cardOf(ana, ana.api.declareInspiration(ana.actor(pim)));
  await check(ben, pim, [3, 15]);
  await expect(undo(ana, second)).rejects.toThrow("only a GM");
  await undo(gm, second);
  expect(points(ana)).toBe(1);
});

test("a point that was taken back cannot be undone as well", async () => {
  const [ilsa] = await seatParty("player");
  await award(ana);
  const card = await cardOf(ana, ana.api.declareInspiration(ana.actor(ilsa)));
  await ana.click(action("undeclare"), await openWindow(ana));
  await expect(undo(gm, card)).rejects.toThrow("undone already");
});

test("a pledge, and a favour that was granted", async () => {
  const [ilsa] = await seatParty("pool");
  await award(ana);
  await gm.do(ilsa.update({ "system.attributes.hp.value": 0 }));
  await undo(ana, await cardOf(ana, ana.api.pledgeInspiration(ana.actor(ilsa))));
  expect([points(ana), ana.find('[data-entry="pledged"]', await ana.openSheet(ilsa))]).toEqual([1, null]);
  await ana.fill('[data-draft="favour"]', "A rope", await openWindow(ana));
  await ana.click(action("favour"));
  await gm.click(action("grant"));
  await gm.click(action("undo"), gm.card());
  expect([points(ana), !!gm.find(action("grant"))]).toEqual([1, true]);
});

test.each([true, false])("a remembered purchase keeps the coin gained since (with points: %s)", async (withPoints) => {
  const [ilsa] = await seatParty(withPoints && "pool");
  await table.rules("remembered-purchase");
  await gm.do(ilsa.update({ ...purse({ gp: 10 }), "system.attributes.inspiration": true }));
  const { uuid } = gm.game.packs.get("dnd5e.items").index.getName("Crowbar");
  const card = await cardOf(ana, ana.api.rememberPurchase(ana.actor(ilsa), uuid));
  await gm.do(ilsa.update({ "system.currency.gp": ilsa.system.currency.gp + 5 }));
  await undo(ana, card);
  expect([ilsa.system.currency.gp, ilsa.items.getName("Crowbar"), marked(ilsa)]).toEqual([15, undefined, true]);
});
