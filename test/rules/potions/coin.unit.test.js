import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { costOf, inCoins, pay, wealthOf } from "../../../src/game/currency/coin.ts";

const COPPER = { pp: 1000, gp: 100, ep: 50, sp: 10, cp: 1 };
const coins = Object.fromEntries(Object.entries(COPPER).map(([id, worth]) => [id, { conversion: 100 / worth }]));
const purse = (held) => ({ pp: 0, gp: 0, ep: 0, sp: 0, cp: 0, ...held });
const copperIn = (held) => Object.entries(held).reduce((sum, [id, count]) => sum + count * COPPER[id], 0);

describe("coin", () => {
  test.each([
    [{ gp: 60, cp: 5000 }, 50, "gp", { gp: 10, cp: 5000 }],
    [{ pp: 6 }, 55, "gp", { gp: 5 }],
    [{ pp: 1 }, 1, "cp", { gp: 9, sp: 9, cp: 9 }],
    [{ gp: 49, ep: 1, sp: 4, cp: 10 }, 50, "gp", {}],
    [{ ep: 1, pp: 1 }, 2, "sp", { pp: 1, sp: 3 }],
    [{ cp: 7 }, 0.07, "gp", {}],
    [{ cp: 2 }, 0.5, "cp", { cp: 1 }],
    [{ gp: 1 }, 0, "gp", { gp: 1 }],
  ])("%j pays %d %s and keeps %j", (held, value, denomination, left) => {
    expect(pay(purse(held), { value, denomination }, coins)).toEqual(purse(left));
  });

  test.each([
    [50, "gp"],
    [-1, "gp"],
    [NaN, "gp"],
    [1, "shells"],
  ])("4,999 cp do not pay %d %s", (value, denomination) => {
    expect(pay(purse({ gp: 49, cp: 99 }), { value, denomination }, coins)).toBeNull();
  });

  test("prices compare across coins", () => {
    expect(costOf({ value: 1 / 20, denomination: "gp" }, coins)).toBe(costOf({ value: 5, denomination: "cp" }, coins));
    expect(inCoins(2561, coins)).toEqual({ gp: 25, sp: 6, cp: 1 });
  });

  test("a world's own coins are used, and tokens with no rate are left alone", () => {
    const own = { crown: { conversion: 1 }, penny: { conversion: 240 }, favour: { conversion: 0 } };
    const left = pay({ crown: 2, penny: 0, favour: 3 }, { value: 10, denomination: "penny" }, own);
    expect(left).toEqual({ crown: 1, penny: 230, favour: 3 });
  });

  test("paying never leaves a negative purse or loses change, and fails only when the purse is short", () => {
    const count = fc.oneof(fc.constant(0), fc.nat(5), fc.nat(300));
    const purses = fc.record({ pp: count, gp: count, ep: count, sp: count, cp: count });
    const prices = fc.record({
      value: fc.oneof(fc.nat(9), fc.nat(600)),
      denomination: fc.constantFrom(...Object.keys(COPPER)),
    });
    const holds = (held, price) => {
      const expected = copperIn(held) - price.value * COPPER[price.denomination];
      const left = pay(Object.freeze(held), price, coins);
      if (expected < 0) return left === null;
      const whole = Object.values(left).every((each) => Number.isInteger(each) && each >= 0);
      return whole && copperIn(left) === expected && wealthOf(left, coins) === expected && left.ep <= held.ep;
    };
    fc.assert(fc.property(purses, prices, holds), { seed: 50, numRuns: 3000 });
  });
});
