// How a rule stops something, and how the GM overrules it.
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import { listen } from "../../foundry/hooks";
import { gmIds } from "../../foundry/messages";
import { notify, showFailure } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import type { Moment } from "../../rulebook/moment";
import type { RuleId } from "../../rulebook/rule";
import { VerdictCard } from "../cards/verdict";
import { nameOf } from "../creatures/names";

export interface Stoppable {
  /**
   * Stops a player, with the reason. A GM is told it too, but goes ahead, so the GM overrules by doing it for them.
   * With `evenForGM` it stops anyone, and the GM gets a card on which to allow it. Returns whether it was stopped.
   */
  refuse(reason: string, options?: { evenForGM?: boolean }): boolean;
  /** Stops it with no word: for a rule that does it in another way, or has said why itself. */
  cancel(): void;
}

interface Attempt {
  actor: Actor5e | null | undefined;
  /** Tries it again, once the GM has allowed it. Without it, the user is told to. */
  again?(): unknown;
}

/** What this client was refused, by the id of the card. */
const refused = new Map<string, Attempt["again"]>();

/** What the GM has allowed this user to do once, as "rule actor". */
const passes = new Set<string>();

const refusalCard = new VerdictCard({
  kind: "refusal",
  schema: s.object({ rule: s.string(), actor: s.string(), text: s.string(), verdict: s.optional(s.string()) }),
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
  verdicts: {
    allow: { decide: (data) => ({ ...data, verdict: "allowed" }) },
    uphold: { decide: (data) => ({ ...data, verdict: "upheld" }) },
  },
});

async function askGM(rule: RuleId, reason: string, { actor, again }: Attempt): Promise<void> {
  const text = t("refusal.text", { name: nameOf(actor, "owners"), reason });
  const data = { rule, actor: actor?.uuid ?? "", text };
  const isSame = (message: Message5e): boolean =>
    message.isAuthor && JSON.stringify(refusalCard.read(message)) === JSON.stringify(data);
  const card = refusalCard.all().find(isSame) ?? (await refusalCard.post(data, { summary: text, whisper: gmIds() }));
  if (card?.id) refused.set(card.id, again);
}

/** The hook names who wrote the verdict, so a player cannot allow it on their own card. */
async function takePass(message: Message5e, userId: string): Promise<void> {
  const data = message.isAuthor ? refusalCard.read(message) : undefined;
  if (data?.verdict !== "allowed" || !game.users.get(userId)?.isGM) return;
  const again = refused.get(message.id ?? "");
  refused.delete(message.id ?? "");
  passes.add(`${data.rule} ${data.actor}`);
  if (again) await again();
  else notify("info", t("refusal.tryAgain"));
}

export function hearOverrulings(): void {
  listen("updateChatMessage", (message, _changes, _options, userId) => takePass(message, userId).catch(showFailure));
}

/** Tells the rules of something that they can stop. Returns whether it goes ahead, as the system's hooks want. */
export function emitStoppable<Args extends unknown[]>(
  moment: Moment<Args>,
  attempt: Attempt,
  argsFor: NoInfer<(rule: RuleId, stoppable: Stoppable) => Args>,
): boolean {
  let isStopped = false;
  const cancel = (): void => void (isStopped = true);
  const refuseFor =
    (rule: RuleId): Stoppable["refuse"] =>
    (reason, { evenForGM = false } = {}) => {
      if (passes.delete(`${rule} ${attempt.actor?.uuid ?? ""}`)) return false;
      notify("warn", reason);
      if (evenForGM) askGM(rule, reason, attempt).catch(showFailure);
      if (evenForGM || !game.user.isGM) cancel();
      return isStopped;
    };
  moment.emitEach(
    (rule) => argsFor(rule, { cancel, refuse: refuseFor(rule) }),
    () => isStopped,
  );
  return !isStopped;
}
