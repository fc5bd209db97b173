// A table with another module that adds to the rulebook.
import { fileURLToPath } from "node:url";
import { afterAll, expect, test } from "vitest";
import { fighter } from "../fixtures/creatures.js";
import { Table } from "../support/table.js";

const table = new Table();
const { gm, ana } = table.seats;
table.packages.addModule(fileURLToPath(new URL("../fixtures/lantern-module", import.meta.url)));

afterAll(() => [gm, ana].forEach((seat) => seat.discard()));

test("its set, rule, trigger, fact and effect work like our own, and the table's own rules can use its words", async () => {
  await table.reset();
  const ilsa = await table.actor(fighter({ flags: { lanterns: { oil: 4 } } }), { owner: ana });
  const light = async () => {
    await ana.do(ana.game.modules.get("lanterns").api.light(ana.actor(ilsa)));
    return ilsa.flags.lanterns.oil;
  };
  const stateOf = (id) => ana.api.rules().find((rule) => rule.id === id);
  expect([await light(), stateOf("lanterns.fuel")]).toEqual([
    4,
    { id: "lanterns.fuel", on: false, variant: null, sets: ["lanterns.dark-places"] },
  ]);

  await gm.do(gm.api.configure({ sets: { "lanterns.dark-places": true } }));
  expect([await light(), stateOf("flanking").on, ana.text('[data-card="applied"]')]).toEqual([
    3,
    true,
    "Lanterns need fuel 1 of oil burns.",
  ]);
  await gm.do(gm.api.undo(gm.lastMessage));
  expect(ilsa.flags.lanterns.oil).toBe(4);

  await gm.do(
    gm.api.saveRule({
      id: "world.leaky",
      name: "Leaky",
      when: "lanterns.lights",
      then: [{ do: "lanterns.burn", pints: 2 }],
    }),
  );
  expect(await light()).toBe(1);
  await gm.do(gm.api.openHandout());
  expect(gm.text('#house-rules-handout [data-rule="world.leaky"]')).toContain(
    "For everyone, on lighting a lantern: burn 2 of oil.",
  );
  expect(table.takeErrors()).toEqual([]);
});
