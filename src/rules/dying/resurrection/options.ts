import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { DEFAULT_ODDS } from "./odds";

export const RULE = "resurrection";

export const OPTIONS = {
  baseDC: { type: "number", initial: DEFAULT_ODDS.baseDC, min: 1, max: 25 },
  perReturn: { type: "number", initial: DEFAULT_ODDS.perReturn, min: 0, max: 10 },
  freeReturns: { type: "number", initial: 0, min: 0, max: 10 },
  contributors: { type: "number", initial: 3, min: 1, max: 6, rare: true },
  perSuccess: { type: "number", initial: DEFAULT_ODDS.perSuccess, min: 0, max: 10, rare: true },
  perFailure: { type: "number", initial: DEFAULT_ODDS.perFailure, min: 0, max: 10, rare: true },
  losesSoul: { type: "boolean", initial: true, rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>(RULE);
