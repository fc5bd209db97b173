import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";

export const RULE = "deaths-door";

export const OPTIONS = {
  dc: { type: "choice", initial: "whole", choices: ["whole", "half"] },
  levels: { type: "number", initial: 3, min: 0, max: 5 },
  lands: { type: "choice", initial: "afterFight", choices: ["afterFight", "atOnce"], shown: ({ levels }) => !!levels },
  noticeDC: { type: "number", initial: 10, min: 0, max: 30, rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>(RULE);
