import fc from "fast-check";
import { expect, test } from "vitest";
import { averageOf, maximumOf } from "../../src/game/rolls/dice-values.ts";
import { diceOdds, meanOf } from "../../src/applications/chart/odds.ts";

/** Every way that the dice can fall. */
const falls = (count, faces) =>
  count
    ? falls(count - 1, faces).flatMap((rest) => Array.from({ length: faces }, (_, face) => [face + 1, ...rest]))
    : [[]];

test("maximum and average agree with counting every fall of the dice", () => {
  const dice = fc.record({
    count: fc.integer({ min: 1, max: 4 }),
    faces: fc.integer({ min: 1, max: 6 }),
    keep: fc.constantFrom("kh", "kl", "dl", "dh"),
    amount: fc.integer({ min: 1, max: 4 }),
    least: fc.integer({ min: 1, max: 4 }),
  });
  const property = fc.property(dice, ({ count, faces, keep, amount, least }) => {
    const totals = falls(count, faces).map((fall) => {
      const sorted = fall
        .map((face) => Math.max(face, least))
        .sort((a, b) => (["kh", "dh"].includes(keep) ? b - a : a - b));
      return (keep.startsWith("k") ? sorted.slice(0, amount) : sorted.slice(amount)).reduce(
        (sum, face) => sum + face,
        0,
      );
    });
    const group = { count, faces, modifiers: [`min${least}`, `${keep}${amount}`] };
    expect(maximumOf(group)).toBe(Math.max(...totals));
    expect(averageOf(group)).toBeCloseTo(totals.reduce((sum, total) => sum + total) / totals.length, 6);
  });
  fc.assert(property, { seed: 1 });
});

test("rerolling 1s and 2s once makes 2d6 average 8⅓, and rerolling 1s for good makes a d6 average 4", () => {
  expect(averageOf({ count: 2, faces: 6, modifiers: ["r<=2"] })).toBeCloseTo(25 / 3);
  expect(averageOf({ count: 1, faces: 6, modifiers: ["rr1"] })).toBeCloseTo(4);
});

test("an exploding die of n faces averages n(n + 1) / 2(n − 1)", () => {
  for (const faces of [2, 4, 6, 8, 10, 12, 20]) {
    expect(meanOf(diceOdds({ count: 1, faces, modifiers: ["x"] }))).toBeCloseTo(
      (faces * (faces + 1)) / (2 * (faces - 1)),
      5,
    );
  }
});
