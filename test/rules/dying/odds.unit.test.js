import { expect, test } from "vitest";
import { chanceOf, riteDC } from "../../../src/rules/dying/resurrection/odds.ts";

test.each([
  [2, [], 12, 45],
  [2, [true, true, false], 7, 70],
  [0, [true, undefined], 7, 70],
  [0, [true, true, true], 1, 100],
  [9, [false, false, false], 22, 0],
])("resurrection: %i returns and contributions %j are DC %i, %i in 100", (returns, contributions, dc, chance) => {
  expect([riteDC(returns, contributions), chanceOf(dc)]).toEqual([dc, chance]);
});
