// A report tells the GM's client that a rule has triggered. A report about a roll or an item use is also stored on its
// card, so that the rule still happens if the user disconnects before sending it.
import * as s from "../foundry/schema";
import type { Message5e } from "../dnd5e/documents";
import { Flag } from "../foundry/flags";
import { capturedValuesSchema } from "./formulas";

export const reportSchema = s.object({
  rule: s.string(),
  clause: s.integer(),
  /** The trigger, if the rule has several. */
  when: s.optional(s.string()),
  /** Without a branch, the trigger is only counted. */
  branch: s.optional(s.oneOf("then", "else")),
  isCounted: s.optional(s.boolean()),
  actor: s.string(),
  targets: s.list(s.string()),
  item: s.optional(s.string()),
  values: s.optional(capturedValuesSchema),
  choice: s.optional(s.number()),
  /** The damage or healing that the rule has changed. `undoBy` is the hit points that an Undo takes or gives back. */
  adjusted: s.optional(
    s.object({ kind: s.oneOf("damage", "healing"), from: s.number(), to: s.number(), undoBy: s.number() }),
  ),
  follows: s.optional(s.string()),
  combatant: s.optional(s.string()),
  card: s.optional(s.string()),
  isSecret: s.optional(s.boolean()),
  step: s.optional(s.string()),
  chain: s.optional(s.list(s.string())),
});

export type TriggerReport = s.Infer<typeof reportSchema>;

/** The reports stay on the card until they have been applied. */
const dueFlag = new Flag("reportsDue", s.list(reportSchema), { asText: true });

export const reportsDueOn = (card: Message5e | undefined): TriggerReport[] => dueFlag.get(card) ?? [];

export function storeReports(card: Message5e, reports: TriggerReport[]): void {
  if (reports.length) card.updateSource({ [dueFlag.path]: dueFlag.encode([...reportsDueOn(card), ...reports]) });
}

export async function clearReport(card: Message5e | undefined, report: TriggerReport): Promise<void> {
  const due = reportsDueOn(card);
  const keyOf = ({ rule, clause, when, branch, actor }: TriggerReport): string =>
    [rule, clause, when, branch, actor].join();
  const others = due.filter((other) => keyOf(other) !== keyOf(report));
  if (card?.isOwner && others.length < due.length) await dueFlag.set(card, others.length ? others : undefined);
}
