import type { OptionSpecs, OptionValues } from "../../../core/rules/options";
import { running } from "../../../core/rules/rule";

export const BURST_OPTIONS = {
  bonus: { type: "formula", initial: "2 + @abilities.dex.mod", fixed: true },
  freeTurns: { type: "number", initial: 1, min: 0, max: 10 },
  disadvantage: { type: "boolean", initial: true, rare: true },
  halfSpeed: { type: "boolean", initial: true, rare: true },
  noBonusActions: { type: "boolean", initial: true, rare: true },
  noFeatures: { type: "boolean", initial: true, rare: true },
  noSpells: { type: "boolean", initial: false, rare: true },
  firstClaim: { type: "boolean", initial: true, rare: true },
} as const satisfies OptionSpecs;

export type BurstOptions = OptionValues<typeof BURST_OPTIONS>;

/** The result is empty while the rule is off. */
export const burstOptions = (): Partial<BurstOptions> => running.get("burst-of-speed")?.options ?? {};
