import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { SAVE_DC, VISIBILITIES } from "../../../game/dying";

export const RULE = "secret-death-saves";

export const OPTIONS = {
  seenBy: { type: "choice", initial: "gm", choices: VISIBILITIES },
  dc: { type: "number", initial: SAVE_DC, min: 2, max: 20 },
  clears: { type: "choice", initial: "recovery", choices: ["recovery", "shortRest", "longRest"] },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>(RULE);
