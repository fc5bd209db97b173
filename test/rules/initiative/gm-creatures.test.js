// Initiative slots with creatures of the GM's that are hidden, or are no creatures at all.
import { beforeEach, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { feature, scimitar } from "../../fixtures/items.js";
import { ana, gm, table } from "../../support/table.js";
import { current, fightOf, fill, next, placeNamed } from "./fight.js";

beforeEach(() => table.rules("initiative-slots"));

test("while a hidden creature has the turn, players see that it is the GM's and no more", async () => {
  await fightOf({ Snag: 17, Ilsa: 10 }, { tokens: { Snag: { hidden: true } } });
  expect([ana.text('.hr-slots [role="status"]'), gm.text('.hr-slots [role="status"]')]).toEqual([
    "It is the GM’s turn.",
    expect.stringContaining("Snag"),
  ]);
  expect(ana.get(".hr-slots").outerHTML).not.toMatch(/Snag|17/);
});

const tremor = () => feature("Tremor", { type: "utility", activation: { type: "lair", override: true } });

test.each([
  ["only lair actions", { name: "Volcano", items: [tremor()] }],
  ["no actions, named as a lair", { name: "Lair Action", items: [] }],
])("an actor with %s keeps its own slot", async (_what, data) => {
  const lair = await table.place(goblin(data), { at: [9, 9], name: data.name });
  await table.fight([
    [await placeNamed("Snag"), 22],
    [lair, 20],
    [await placeNamed("Ogre"), 5],
  ]);
  await expect(fill(data.name)).rejects.toThrow();
  await fill("Snag");
  await next();
  expect(current()).toBe(data.name);
});

test("a monster that has lair actions beside its own shares the GM's slots", async () => {
  const dragon = await table.place(goblin({ items: [scimitar(), tremor()] }), { at: [9, 9], name: "Dragon" });
  await table.fight([
    [await placeNamed("Snag"), 22],
    [dragon, 20],
  ]);
  await fill("Dragon");
  expect(current()).toBe("Dragon");
});
