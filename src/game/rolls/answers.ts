// The answer to a roll request, and how it compares with a DC after rules have changed its result.
import * as s from "../../foundry/schema";
import type { Message5e } from "../../dnd5e/documents";
import { dcShiftOf, FORCED_OUTCOMES, forcedOutcomeOf } from "../../dnd5e/roll-results";
import { naturalOf } from "../../dnd5e/rolls";

export const MAX_TOTAL = 999;

export const answerSchema = s.object({
  total: s.number(),
  /** The die's result. It is absent if the GM typed a total. */
  natural: s.optional(s.number()),
  /** The id of the roll's message. */
  roll: s.optional(s.string()),
  outcome: s.optional(s.oneOf(...FORCED_OUTCOMES)),
  dcShift: s.optional(s.integer()),
});

export type RollResult = s.Infer<typeof answerSchema>;

export const answerOf = (roll: Roll, message?: Message5e): RollResult => ({
  total: Math.floor(roll.total ?? 0),
  natural: naturalOf(roll),
  roll: message?.id ?? undefined,
  outcome: forcedOutcomeOf(roll),
  dcShift: dcShiftOf(roll) || undefined,
});

/** Returns the number to compare with a DC. A forced success reaches `dc`, and a forced failure reaches no DC. */
export function scoreOf({ total, outcome, dcShift = 0 }: RollResult, dc = MAX_TOTAL): number {
  if (!outcome) return total - dcShift;
  return outcome === "failure" ? -MAX_TOTAL : Math.max(total - dcShift, dc);
}

export const passes = (answer: RollResult, dc: number): boolean => scoreOf(answer) >= dc;
