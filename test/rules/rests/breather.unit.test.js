import { expect, test } from "vitest";
import { hasLapsed } from "../../../src/rules/rests/breather/options";

const HOUR = 60;
const TWO_YEARS = 2 * 365 * 24 * HOUR;

test.each([
  [-TWO_YEARS, true],
  [-10, false],
  [HOUR, false],
  [HOUR + 1, true],
])("%d minutes after a breather, the run of breathers has lapsed: %s", (passed, expected) => {
  expect(hasLapsed(passed, { minutes: 10, minutesBetween: HOUR })).toBe(expected);
});
