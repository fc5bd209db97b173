import { t } from "../../../foundry/text";
import type { OptionSpecs, OptionValues } from "../../../rulebook/options";
import { findRule } from "../../../rulebook/rule";

export const OPTIONS = {
  castDC: { type: "number", initial: 10, min: 0, max: 30 },
  ruins: { type: "boolean", initial: true },
  passive: { type: "number", initial: 12, min: 0, max: 30, rare: true },
} as const satisfies OptionSpecs;

export const options = (): OptionValues<typeof OPTIONS> =>
  findRule("identify-scrolls")?.options as OptionValues<typeof OPTIONS>;

export const failureText = ({ ruins } = options()): string =>
  t(ruins ? "identify-scrolls.failureRuins" : "identify-scrolls.failureWastes");
