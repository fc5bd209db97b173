// How a rule stops something, and how the GM overrules it.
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
   * Stops a player, with the reason. A GM is told it too, but goes ahead, so the GM overrules by doing it for them.
   * With `evenForGM` it stops anyone, and the GM gets a card on which to allow it. An action that the GM has allowed
   * is refused by no rule. Returns whether it was stopped.
   */
  refuse(reason: string, options?: { evenForGM?: boolean }): boolean;
  /** Stops it with no word: for a rule that does it in another way, or has said why itself. */
  cancel(): void;
}

export interface Attempt {
  actor: Actor5e | null | undefined;
  /** Tells this action from the actor's others, such as "use" and the ids of the item and its activity. Asked only on a refusal. */
  action?(): string[];
  /** The system's configuration, for an action that can be stopped at several moments. An approval covers them all. */
  config?: object;
  /** Tries it again, once the GM has allowed it. Without it, the user is told to. */
  again?(): unknown;
}

const refusalSchema = s.object({
  /** The first rule that refused. */
  rule: s.string(),
  actor: s.string(),
  /** Without it, the approval is for the next action that the rule refuses. */
  action: s.optional(s.string()),
  text: s.string(),
  verdict: s.optional(s.string()),
});

type Refused = s.Infer<typeof refusalSchema>;

/** What this client was refused, by the id of the card. */
const refused = new Map<string, Attempt["again"]>();

/** What the GM has allowed this user to do once, by the id of the card. It is undefined once it is used. */
const passes = new Map<string, Refused | undefined>();

/** The actions under way that the GM has allowed. */
const allowed = new WeakSet<object>();

/** Whether the GM has allowed the action that the system is running with this configuration. */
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
  const { actor, again } = attempt;
  const text = t("refusal.text", { name: nameOf(actor, "owners"), reason: reasons.join(" ") });
  const data = { rule, actor: actor?.uuid ?? "", action: actionOf(attempt), text };
  const isSame = (message: Message5e): boolean =>
    message.isAuthor && JSON.stringify(refusalCard.read(message)) === JSON.stringify(data);
  const card = refusalCard.all().find(isSame) ?? (await refusalCard.post(data, { summary: text, whisper: gmIds() }));
  if (card?.id) refused.set(card.id, again);
}

/** The hook names who wrote the verdict, so a player cannot allow it on their own card. */
async function takePass(message: Message5e, userId: string): Promise<void> {
  const { id } = message;
  const data = message.isAuthor ? refusalCard.read(message) : undefined;
  if (!id || data?.verdict !== "allowed" || passes.has(id) || !game.users.get(userId)?.isGM) return;
  const again = refused.get(id);
  refused.delete(id);
  passes.set(id, data);
  if (!again) return notify("info", t("refusal.tryAgain"));
  try {
    await again();
  } finally {
    // If no rule refused this time, the pass must not be left for a later action.
    passes.set(id, undefined);
  }
}

export function watchApprovals(): void {
  listen("updateChatMessage", (message, _changes, _options, userId) => takePass(message, userId).catch(showFailure));
}

/** Whether the GM has allowed this action. The first refusal of it uses up the pass. */
function isAllowed(rule: RuleId, attempt: Attempt): boolean {
  const key = attempt.config ?? attempt;
  if (allowed.has(key)) return true;
  for (const [id, pass] of passes) {
    if (pass?.actor !== (attempt.actor?.uuid ?? "")) continue;
    if (pass.action ? pass.action !== actionOf(attempt) : pass.rule !== rule) continue;
    passes.set(id, undefined);
    allowed.add(key);
    return true;
  }
  return false;
}

/** Tells the rules of something that they can stop. Returns whether it goes ahead, as the system's hooks want. */
export function emitStoppable<Args extends unknown[]>(
  gameEvent: GameEvent<Args>,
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
  // Rules without an `order` are heard last and start nothing before the action, so all their reasons can go on the
  // card. A built-in rule may start something, such as a scroll's check, and is not told of a refused action.
  const isOver = (): boolean =>
    isCancelled || (reasons.length > 0 && (!askingRule || findRule(askingRule)?.spec.order !== undefined));
  gameEvent.emitEach((rule) => argsFor(rule, { cancel, refuse: refuseFor(rule) }), isOver);
  if (askingRule && !isCancelled) askGM(askingRule, reasons, attempt).catch(showFailure);
  return !isCancelled && !reasons.length;
}
