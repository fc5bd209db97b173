import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";

export const OPTIONS = {
  nameAt: { type: "number", initial: 12, min: 0, max: 30 },
  slotAt: { type: "number", initial: 13, min: 0, max: 30 },
  earshot: { type: "number", initial: 60, min: 5, max: 1000, step: 5 },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>("identify-spells");
