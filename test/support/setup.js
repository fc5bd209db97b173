// Each scenario starts in a new world, and must use all its dice and leave no error on any client. Nor may the module
// still be waiting for something with a timeout, as a user would see that as a rule that happens late.
import { afterEach, beforeEach, expect } from "vitest";
import { REAL, table } from "./table.js";

/** The turn timer ticks each second. The real system has timers of its own. */
const timeouts = ({ realm }) =>
  REAL ? [] : [...realm.timers.delayed].flatMap(({ delay, description }) => (delay > 1000 ? description : []));

beforeEach(() => table.reset());

afterEach(async () => {
  await table.settle();
  const errors = table.takeErrors().map((error) => error.stack ?? String(error));
  const left = { errors, unusedDice: [...table.dice.queue], timeouts: table.online.flatMap(timeouts) };
  expect(left).toEqual({ errors: [], unusedDice: [], timeouts: [] });
});
