import { expect, test } from "vitest";
import { scaleOf } from "../../../src/dnd5e/lengths";

test.each([
  ["метры", 3, 60, "metres"],
  ["pasos", 1.5, 30, "metres"],
  ["", 1.5, 30, "metres"],
  ["pies", 5, 30, "feet"],
])("“%s” on squares of %d make six squares %d feet, as they are taken for %s", (units, distance, feet, assumed) => {
  const scale = scaleOf({ distance, units });
  expect(6 * distance * scale.feetPerUnit).toBe(feet);
  expect(scale.assumed).toBe(assumed);
});
