import { optionsOf } from "../../../core/rules/rule";

export const OPTIONS = {
  gallons: { type: "number", initial: 1, min: 0.5, max: 4, step: 0.5 },
  thirstLevels: { type: "number", initial: 1, min: 1, max: 3 },
  sharing: { type: "boolean", initial: true, rare: true },
  monstersForage: { type: "boolean", initial: true, rare: true },
} as const;

export const options = optionsOf<typeof OPTIONS>("food-and-water");
