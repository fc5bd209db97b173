// What every consequence shares: whose Undo it is, whose record is trusted, and that a request runs once at most.
import { beforeEach, expect, test } from "vitest";
import { fighter, goblin } from "../fixtures/creatures.js";
import { purse } from "../fixtures/potions.js";
import { ana, ben, dice, gm, table } from "../support/table.js";

const ID = "house-rules-5e";

let ilsa;

const buy = () => ana.do(ana.api.buyPotion(ana.actor(ilsa))).then(() => ana.lastMessage);
const holdings = () => ({ gp: ilsa.system.currency.gp, potions: ilsa.items.contents[0]?.system.quantity ?? 0 });
const undo = (seat, card) => seat.do(seat.api.undo(seat.own(card)));

beforeEach(async () => {
  await table.rules("potion-market");
  ilsa = await table.actor(fighter({ items: [], ...purse({ gp: 200 }) }), { owner: ana });
  dice(6, 6, 6);
  await gm.do(gm.api.openMarket());
});

test("a player undoes only their own latest deed; a GM an earlier one too, and what came since is kept", async () => {
  await ben.join();
  const first = await buy();
  const second = await buy();
  await expect(undo(ana, first)).rejects.toThrow("only the last thing");
  await expect(undo(ben, second)).rejects.toThrow("Only a GM");
  await gm.do(ilsa.update({ "system.currency.gp": 7 }));
  await undo(gm, first);
  expect(holdings()).toEqual({ gp: 57, potions: 1 });
  await expect(undo(gm, first)).rejects.toThrow("undone already");
  await expect(gm.api.undo(await gm.scope.ChatMessage.create({ content: "Hello" }))).rejects.toThrow("nothing to undo");
  await expect(gm.api.undo("the last one")).rejects.toThrow("needs a chat message");
});

test("a record that a player wrote changes nothing that they could not", async () => {
  const foe = await table.actor(goblin());
  const values = (holder, path, from, to) => ({ kind: "values", holder, values: [{ path, from, to }] });
  const forged = [
    values(foe.uuid, "system.attributes.hp.value", 0, 7),
    values(`User.${ana.id}`, "role", 4, 1),
    values(ilsa.uuid, "ownership.default", 3, 0),
    values("setting:potionMarket", "stock.0", 99, 6),
    { kind: "status", actor: foe.uuid, id: "dead", active: false },
    {
      kind: "existence",
      type: "ChatMessage",
      id: "forged0000000000",
      data: { content: "The GM says so" },
      exists: false,
    },
  ];
  for (const write of forged) {
    const record = { state: "done", by: ana.id, runner: ana.id, writes: JSON.stringify([write]) };
    const card = await ana.do(
      ana.scope.ChatMessage.create({ content: "Oops", flags: { [ID]: { consequence: record } } }),
    );
    table.world.writes.length = 0;
    await expect(undo(gm, card)).rejects.toThrow("does not own");
    expect(table.world.writes).toEqual([]);
  }
});

test("a request whose sender has given up is not run when the GM's browser wakes", async () => {
  const { ChatMessage } = gm.scope;
  const { create } = ChatMessage;
  let wake;
  ChatMessage.create = async (...args) => {
    delete ChatMessage.create;
    await new Promise((resolve) => (wake = resolve));
    return create.apply(ChatMessage, args);
  };
  const outcomes = [1, 2].map(() => ana.api.buyPotion(ana.actor(ilsa)).catch(({ message }) => message));
  await table.settle();
  for (const timer of [...ana.realm.timers.delayed]) if (timer._idleTimeout === 30_000) timer._onTimeout();
  expect(await Promise.all(outcomes)).toEqual(Array(2).fill(expect.stringContaining("did not answer")));
  await table.settle();
  wake();
  await table.settle();
  expect(holdings()).toEqual({ gp: 200, potions: 0 });
  await buy();
  expect(holdings()).toEqual({ gp: 150, potions: 1 });
});
