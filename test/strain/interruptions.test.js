// Coin and points, when a write fails or its sender goes away in the middle of a purchase or a gift.
import { beforeEach, expect, test } from "vitest";
import { fighter, rogue } from "../fixtures/creatures.js";
import { purse } from "../fixtures/potions.js";
import { ana, ben, dice, gm, secondGM, table } from "../support/table.js";

let ilsa;

const user = (seat, on) => on.game.users.get(seat.id);
const pointsOf = (seat) => ana.api.inspirationOf(user(seat, ana));

beforeEach(async () => {
  for (const seat of [ana, ben]) await user(seat, gm).setFlag("house-rules-5e", "inspiration", 0);
  await table.rules("potion-market", { inspiration: "pool" });
  ilsa = await table.actor(fighter({ items: [], ...purse({ gp: 120 }) }), { owner: ana });
  await table.actor(rogue(), { owner: ben });
});

/** The GM's tab closes once it has had its first write to this kind of document stored. */
function cutOffAfter(kind) {
  table.world.failWrite = ({ userId, documentName }) => {
    if (userId !== gm.id || documentName !== kind) return false;
    table.world.failWrite = null;
    setImmediate(() => gm.discard());
    return false;
  };
}

test.for([
  ["the coin is taken", "Actor", { gp: 120, potions: 0 }],
  ["the potion is delivered", "Item", { gp: 70, potions: 1 }],
])("a GM who drops out just as %s leaves coin and goods in step", async ([, kind, outcome]) => {
  dice(3, 3, 3);
  await gm.do(gm.api.openMarket());
  cutOffAfter(kind);
  await expect(ana.do(ana.api.buyPotion(ana.actor(ilsa)))).rejects.toThrow(/did not answer/);
  const holdings = () => ({ gp: ana.actor(ilsa).system.currency.gp, potions: ana.actor(ilsa).items.size });
  expect(holdings()).toEqual(outcome);
  await gm.join();
  expect(holdings()).toEqual(outcome);
});

test("the other GM gives back a point that was taken for a gift and never arrived", async () => {
  await secondGM.join();
  await gm.do(gm.api.startSession());
  cutOffAfter("User");
  await expect(ana.do(ana.api.giveInspiration(user(ben, ana)))).rejects.toThrow(/did not answer/);
  expect([pointsOf(ana), pointsOf(ben), ana.actor(ilsa).system.attributes.inspiration]).toEqual([1, 1, true]);
});

test("marks that could not be written neither undo a gift nor count as a point later", async () => {
  await gm.do(gm.api.awardInspiration(user(ana, gm)));
  table.world.failWrite = ({ documentName }) => documentName === "Actor";
  await ana.do(ana.api.giveInspiration(user(ben, ana)));
  table.world.failWrite = null;
  expect(table.takeErrors().map(({ message }) => message)).toEqual(
    Array(2).fill("The server failed to update the Actor"),
  );
  await secondGM.join();
  expect([pointsOf(ana), pointsOf(ben), ana.actor(ilsa).system.attributes.inspiration]).toEqual([0, 1, false]);
});

test("an answer that fails to be written is written again", async () => {
  let failures = 0;
  table.world.failWrite = ({ userId, documentName }) => userId === gm.id && documentName === "User" && !failures++;
  await expect(ana.do(ana.api.giveInspiration(user(ben, ana)))).rejects.toThrow(/Ana has no/);
  expect(failures).toBe(2);
});
