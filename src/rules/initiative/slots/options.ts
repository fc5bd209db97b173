import type { OptionSpecs, OptionValues } from "../../../core/rules/options";
import { running } from "../../../core/rules/rule";

export const SLOT_OPTIONS = {
  blocks: { type: "boolean", initial: false },
  blocksBy: { type: "choice", initial: "best", choices: ["best", "average"], shown: ({ blocks }) => !!blocks },
  monstersKeepOrder: { type: "boolean", initial: false },
  chatCard: { type: "boolean", initial: true, rare: true },
} as const satisfies OptionSpecs;

/** The result is empty while the rule is off. */
export const slotOptions = (): Partial<OptionValues<typeof SLOT_OPTIONS>> =>
  running.get("initiative-slots")?.options ?? {};
