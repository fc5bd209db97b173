import type { OptionSpecs } from "../../../core/rules/options";
import { optionsOf } from "../../../core/rules/rule";
import { t } from "../../../foundry/text";

export const OPTIONS = {
  check: { type: "choice", initial: "arcana", choices: ["arcana", "casting", "int"] },
  castDC: { type: "number", initial: 10, min: 0, max: 30 },
  perLevel: { type: "number", initial: 1, min: 0, max: 5 },
  ruins: { type: "boolean", initial: true },
  passive: { type: "number", initial: 12, min: 0, max: 30, rare: true },
} as const satisfies OptionSpecs;

export const options = optionsOf<typeof OPTIONS>("identify-scrolls");

export const failureText = ({ ruins } = options()): string =>
  t(ruins ? "identify-scrolls.failureRuins" : "identify-scrolls.failureWastes");
