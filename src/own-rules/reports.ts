// A report tells the GM's client that a rule has triggered. A report about a roll or an item use is also stored on its
// card, so that the rule still happens if the user disconnects before sending it.
import type { Message5e } from "../dnd5e/documents";
import { Flag } from "../foundry/flags";
import * as s from "../foundry/schema";
import { itemValuesSchema } from "./formulas";

export const reportSchema = s.object({
  rule: s.string(),
  clause: s.integer(),
  /** Without a branch, the trigger is only counted. */
  branch: s.optional(s.oneOf("then", "else")),
  isCounted: s.optional(s.boolean()),
  actor: s.string(),
  targets: s.list(s.string()),
  item: s.optional(s.string()),
  itemValues: s.optional(itemValuesSchema),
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

export async function clearReport(card: Message5e | undefined, { rule, clause, branch }: TriggerReport): Promise<void> {
  const due = reportsDueOn(card);
  const others = due.filter((other) => other.rule !== rule || other.clause !== clause || other.branch !== branch);
  if (card?.isOwner && others.length < due.length) await dueFlag.set(card, others.length ? others : undefined);
}
