// The stand-in's turn events, and the quirks that turn them round.
import { expect, onTestFinished, test, vi } from "vitest";
import { ana, gm, table } from "../support/table.js";

/** A fight of A, B and C at `turn`, and the turn events from then on. */
async function fight(turn, quirks = {}) {
  table.world.setQuirks(quirks);
  const combat = await gm.scope.Combat.create({ active: true });
  await combat.createEmbeddedDocuments(
    "Combatant",
    ["A", "B", "C"].map((name, index) => ({ name, initiative: 9 - index })),
  );
  await gm.do(combat.update({ round: 1, turn }));
  const events = [];
  for (const edge of ["Start", "End"]) {
    const spy = vi.spyOn(combat, `_on${edge}Turn`).mockImplementation(async ({ name }, { skipped }) => {
      events.push(`${edge} ${name}${skipped ? " skipped" : ""}`);
    });
    onTestFinished(() => spy.mockRestore());
  }
  return { combat, events, named: (name) => combat.combatants.getName(name) };
}

test.each([
  [{}, ["End A", "Start B skipped", "End B skipped", "Start C"]],
  [{ silentSkips: true }, ["End A", "Start C"]],
])("a jump forward, with %o", async (quirks, expected) => {
  const { combat, events } = await fight(0, quirks);
  await ana.do(ana.own(combat).update({ turn: 2 }));
  await gm.do(combat.previousTurn());
  expect(events).toEqual(expected);
});

test.each([
  [{}, ["End A", "Start A"]],
  [{ endsByIndex: true }, ["End B", "Start A"]],
])("a step and a new order in one update, with %o", async (quirks, expected) => {
  const { combat, events, named } = await fight(0, quirks);
  await gm.do(combat.update({ turn: 1, combatants: [{ _id: named("B").id, initiative: 20 }] }));
  expect(events).toEqual(expected);
});

test.each([
  [{}, [2, "Start A"]],
  [{ removalStepsBack: true }, [1]],
])("deleting the last of a round in its turn, with %o", async (quirks, expected) => {
  const { combat, events, named } = await fight(2, quirks);
  await gm.do(named("C").delete());
  expect([ana.own(combat).round, ...events]).toEqual(expected);
});

test("a new initiative keeps the turn with its combatant, and deleting that one hands it on", async () => {
  const { combat, events, named } = await fight(0);
  await gm.do(named("C").update({ initiative: 20 }));
  expect([ana.own(combat).turn, events]).toEqual([1, []]);
  await gm.do(named("A").delete());
  expect(events).toEqual(["Start B"]);
});
