// Lets a rule stop an action, and lets the GM allow it anyway.
import { ApprovalCard } from "../../core/cards/approval-card";
import type { GameEvent } from "../../core/events";
import { findRule, type RuleId } from "../../core/rules/rule";
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { listen } from "../../foundry/hooks";
import { gmIds } from "../../foundry/messages";
import { notify, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { nameOf } from "../creatures/names";

export interface Stoppable {
  /**
   * Stops a player and shows the reason. A GM sees the reason but is not stopped. With `evenForGM` it stops everyone,
   * and the GM gets a card on which to allow the action. Returns true if the action was stopped.
   */
  refuse(reason: string, options?: { evenForGM?: boolean }): boolean;
  /** Stops the action silently, for a rule that does it in another way or has shown its own message. */
  cancel(): void;
}

export interface Attempt {
  actor: Actor5e | null | undefined;
  /** Identifies the action, such as "use" with the ids of the item and its activity. It is only called on a refusal. */
  action?(): string[];
  /**
   * dnd5e's configuration object, for an action that can be stopped at several events. One approval covers them all.
   */
  config?: object;
  /** Retries the action once the GM has allowed it. Without this, the user is told to try again. */
  retry?(): unknown;
}

const refusalSchema = s.object({
  /** The first rule that refused. */
  rule: s.string(),
  actor: s.string(),
  /** Without an action, the approval applies to the next action that the rule refuses. */
  action: s.optional(s.string()),
  text: s.string(),
  verdict: s.optional(s.string()),
});

type RefusalData = s.Infer<typeof refusalSchema>;

/** The retry function for each action that was refused on this client, by card id. */
const refused = new Map<string, Attempt["retry"]>();

/** The actions that the GM has allowed once, by card id. An approval becomes undefined when it is used. */
const approvals = new Map<string, RefusalData | undefined>();

/** The running actions that the GM has allowed. */
const allowed = new WeakSet<object>();

export const isApproved = (config: object): boolean => allowed.has(config);

const refusalCard = new ApprovalCard({
  kind: "refusal",
  schema: refusalSchema,
  rule: ({ rule }) => rule,
  icon: "fa-ban",
  template: "table/refusal",
  isPostedByPlayers: true,
  isOpen: ({ verdict }) => !verdict,
  view: ({ text, verdict }) => ({
    text,
    verdict: verdict && t(verdict === "allowed" ? "refusal.allowed" : "refusal.upheld"),
    mayDecide: !verdict && game.user.isGM,
  }),
  decisions: {
    allow: { decide: (data) => ({ ...data, verdict: "allowed" }) },
    uphold: { decide: (data) => ({ ...data, verdict: "upheld" }) },
  },
});

const actionOf = ({ action }: Attempt): string | undefined => action?.().join(" ");

async function askGM(rule: RuleId, reasons: string[], attempt: Attempt): Promise<void> {
  const { actor, retry } = attempt;
  const text = t("refusal.text", { name: nameOf(actor, "owners"), reason: reasons.join(" ") });
  const data = { rule, actor: actor?.uuid ?? "", action: actionOf(attempt), text };
  const isSame = (message: Message5e): boolean =>
    message.isAuthor && JSON.stringify(refusalCard.read(message)) === JSON.stringify(data);
  const card = refusalCard.all().find(isSame) ?? (await refusalCard.post(data, { summary: text, whisper: gmIds() }));
  if (card?.id) refused.set(card.id, retry);
}

/** The hook says who made the update, so a player cannot approve their own card. */
async function onApproval(message: Message5e, userId: string): Promise<void> {
  const { id } = message;
  const data = message.isAuthor ? refusalCard.read(message) : undefined;
  if (!id || data?.verdict !== "allowed" || approvals.has(id) || !game.users.get(userId)?.isGM) return;
  const retry = refused.get(id);
  refused.delete(id);
  approvals.set(id, data);
  if (!retry) return notify("info", t("refusal.tryAgain"));
  try {
    await retry();
  } finally {
    // If no rule refused this time, the approval must not be left for a later action.
    approvals.set(id, undefined);
  }
}

export function watchApprovals(): void {
  listen("updateChatMessage", (message, _changes, _options, userId) => onApproval(message, userId).catch(showFailure));
}

/** Returns true if the GM has allowed this action. The first refusal uses up the approval. */
function isAllowed(rule: RuleId, attempt: Attempt): boolean {
  const key = attempt.config ?? attempt;
  if (allowed.has(key)) return true;
  for (const [id, approval] of approvals) {
    if (approval?.actor !== (attempt.actor?.uuid ?? "")) continue;
    if (approval.action ? approval.action !== actionOf(attempt) : approval.rule !== rule) continue;
    approvals.set(id, undefined);
    allowed.add(key);
    return true;
  }
  return false;
}

/** Emits an event that rules can stop. Returns false if one did, which is what dnd5e's hooks expect. */
export function emitStoppable<Args extends unknown[]>(
  event: GameEvent<Args>,
  attempt: Attempt,
  argsFor: NoInfer<(rule: RuleId, stoppable: Stoppable) => Args>,
): boolean {
  const reasons: string[] = [];
  let askingRule: RuleId | undefined;
  let isCancelled = false;
  const cancel = (): void => void (isCancelled = true);
  const refuseFor =
    (rule: RuleId): Stoppable["refuse"] =>
    (reason, { evenForGM = false } = {}) => {
      if (isAllowed(rule, attempt)) return false;
      notify("warn", reason);
      if (evenForGM) askingRule ??= rule;
      if (evenForGM || !game.user.isGM) reasons.push(reason);
      return reasons.length > 0;
    };
  // Own rules have no `order`. They are called last and have no side effects here, so all of their reasons can be
  // collected. A built-in rule may start something, such as a scroll's check, so it is not called after a refusal.
  const isOver = (): boolean =>
    isCancelled || (reasons.length > 0 && (!askingRule || findRule(askingRule)?.spec.order !== undefined));
  event.emitEach((rule) => argsFor(rule, { cancel, refuse: refuseFor(rule) }), isOver);
  if (askingRule && !isCancelled) askGM(askingRule, reasons, attempt).catch(showFailure);
  return !isCancelled && !reasons.length;
}
