import { optionsOf } from "../../../core/rules/rule";

export const OPTIONS = {
  minutes: { type: "number", initial: 10, min: 1, max: 60 },
  count: { type: "number", initial: 6, min: 2, max: 12 },
  hitDice: { type: "number", initial: 1, min: 1, max: 20 },
  minutesBetween: { type: "number", initial: 60, min: 10, max: 1440, rare: true },
  exertionBreaks: { type: "boolean", initial: true, rare: true },
} as const;

export const options = optionsOf<typeof OPTIONS>("breather");
