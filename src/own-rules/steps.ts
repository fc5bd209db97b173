// A step identifies an event that may be reported more than once, so that a rule applies to it once and can be revoked.
import * as s from "../foundry/schema";
import { findConsequence } from "../core/consequences/finding";
import { undoAsRule } from "../core/consequences/undo";
import { defineRequest, enqueue, requireGM } from "../core/requests";
import { replacedByFlag } from "../dnd5e/attack-cards";
import type { Message5e } from "../dnd5e/documents";
import { recentMessages } from "../foundry/message-index";
import { pressedFlag, rollIdFlag } from "./triggers/posting";
import type { Occasion, TriggerContext } from "./vocabulary";

const CARDLESS_KEPT = 500;

/** The latest steps that a rule was applied to without posting a card with a record. */
const cardless = new Set<string>();

export const appliedName = (rule: string, step: string | undefined, branch?: string): string | undefined =>
  step && `${rule} at ${step}${branch === "else" ? " otherwise" : ""}`;

const findAppliedCard = (name: string | undefined): Message5e | undefined =>
  name ? findConsequence(name, () => true) : undefined;

export const wasApplied = (name: string | undefined): boolean => cardless.has(name ?? "") || !!findAppliedCard(name);

export function markAsApplied(name: string | undefined): void {
  if (name && !findAppliedCard(name)) cardless.add(name);
  const [oldest = ""] = cardless;
  if (cardless.size > CARDLESS_KEPT) cardless.delete(oldest);
}

/** Undoes a rule's consequence for an event. Call this inside a request or `enqueue`. */
export async function revokeStep(rule: string, step: string | undefined): Promise<void> {
  for (const name of ["else", "then"].map((branch) => appliedName(rule, step, branch))) {
    cardless.delete(name ?? "");
    await undoAsRule(findAppliedCard(name));
  }
}

/** Undoes a rule's consequence for a roll whose result has changed. The step's name starts with the roller's id. */
export const revokeForRoll = defineRequest({
  name: "revokeRule",
  schema: s.object({ rule: s.string(), step: s.string() }),
  worksWithoutGM: true,
  run({ rule, step }, sender) {
    const isChanged = (card: Message5e): boolean => !!replacedByFlag.get(card) || !!pressedFlag.get(card);
    const isReplaced = recentMessages().some((card) => rollIdFlag.get(card) === step && isChanged(card));
    if (!isReplaced || !step.startsWith(sender.id ?? "")) requireGM(sender);
    return revokeStep(rule, step);
  },
});

/** Fires a rule for a blow. If a rider changes how the rule comes out, what it did for the `earlier` part is undone. */
export async function fireForBlow(
  { rule, fire, isSameFor }: TriggerContext,
  occasion: Occasion,
  earlier?: Occasion,
): Promise<void> {
  if (earlier && !isSameFor(earlier, occasion)) await enqueue(() => revokeStep(rule.id, occasion.step));
  if (!wasApplied(appliedName(rule.id, occasion.step))) await fire(occasion);
}
