import { describe, expect, test } from "vitest";
import { dayOfCycle, givesLight, phaseOf } from "../../../src/rules/table/moon.ts";

const brightDays = (cycle) => [...Array(cycle).keys()].filter((day) => givesLight(day, cycle));

describe("moonlight: the phases", () => {
  test("days 8 to 20 of 28 are dim, and days 7 and 21 dark", () => {
    expect(brightDays(28)).toEqual([8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]);
  });

  test("a cycle whose quarters fall between days", () => {
    expect(brightDays(10)).toEqual([3, 4, 5, 6, 7]);
  });

  test("the phases are named, and time before the epoch has them too", () => {
    expect([0, 1, 7, 8, 14, 20, 21, -1].map((day) => phaseOf(dayOfCycle(day, 28), 28)).join(" ")).toBe(
      "new waxingCrescent firstQuarter waxingGibbous full waningGibbous thirdQuarter waningCrescent",
    );
  });
});
