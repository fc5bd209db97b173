// Each scenario starts in a new world, and must use all its dice and leave no error on any client.
import { afterEach, beforeEach, expect } from "vitest";
import { table } from "./table.js";

beforeEach(() => table.reset());

afterEach(async () => {
  await table.settle();
  const errors = table.takeErrors().map((error) => error.stack ?? String(error));
  expect({ errors, unusedDice: [...table.dice.queue] }).toEqual({ errors: [], unusedDice: [] });
});
