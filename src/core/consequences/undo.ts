import type { Message5e } from "../../dnd5e/documents";
import { skipRiderConditions } from "../../dnd5e/statuses";
import { listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { MessageIndex } from "../../foundry/message-index";
import { rerenderMessage, shownMessages } from "../../foundry/messages";
import { MODULE_ID } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { cardButtons, type CardButton } from "../cards/buttons";
import { isCard } from "../cards/card";
import { defineRequest } from "../requests";
import { consequenceFlag } from "./record";
import { isUndoInProgress, requireNoBlockReason, reverse } from "./reversing";
import type { UndoContext } from "./undo-extensions";

const cardsByUser = new MessageIndex((card) => consequenceFlag.textAt(card, "by"));

const isLatestOf = (user: User.Implementation, card: Message5e): boolean =>
  cardsByUser.get(user.id).findLast((each) => consequenceFlag.get(each)?.state === "done") === card;

function requireUndoable(card: Message5e | undefined, user: User.Implementation): UndoContext {
  const record = consequenceFlag.get(card);
  if (!card || !record || record.isPart) refuse("undo.nothing");
  if (!user.isGM && record.by !== user.id) refuse("undo.notYours");
  if (record.state !== "done") refuse(record.state === "undone" ? "undo.already" : "undo.unfinished");
  if (!user.isGM && record.rolled) refuse("undo.rolled");
  if (!user.isGM && !isLatestOf(user, card)) refuse("undo.notLatest");
  if (!card.isOwner) refuse("request.noGM");
  requireNoBlockReason({ card, record, user });
  return { card, record, user };
}

/** Call this inside a request. If the card cannot be undone, it refuses and changes nothing. */
export const undoFor = async (user: User.Implementation, message: Message5e | undefined): Promise<void> =>
  reverse(requireUndoable(message, user));

/** Works like `undoFor` without the permission checks, for a rule that reverts its own consequence. */
export async function undoAsRule(card: Message5e | undefined): Promise<void> {
  const record = consequenceFlag.get(card);
  if (card?.isOwner && record?.state === "done") await reverse({ card, record, user: game.user });
}

const requestUndo = defineRequest({
  name: "undo",
  schema: s.string(),
  worksWithoutGM: true,
  run: (id, sender) => undoFor(sender, game.messages.get(id)),
});

export async function undo(message: Message5e): Promise<void> {
  await requestUndo(message.id ?? "");
}

/** An undone card keeps its text and loses its controls. */
function strikeOut(element: HTMLElement): void {
  element.classList.add("hr-undone");
  for (const control of element.querySelectorAll(".hr-card > :not(.hr-card-header) :is(button, input, select)"))
    control.remove();
}

function addUndoButton(card: Message5e, add: (button: CardButton) => void, element: HTMLElement): void {
  const record = consequenceFlag.get(card);
  if (!record) return;
  const { state, by, rolled, runner, ownsCard } = record;
  const icon = "fa-rotate-left";
  if (state === "undone") {
    if (ownsCard) strikeOut(element);
    return add({ action: "undone", icon, label: t("undo.undone") });
  }
  if (state !== "done") {
    if (!game.users.get(runner)?.active) add({ action: "unfinished", icon: "fa-hourglass", label: t("undo.waiting") });
    return;
  }
  if (record.isPart) return;
  if (game.user.isGM || (by === game.user.id && !rolled && isLatestOf(game.user, card)))
    add({ action: "undo", icon, label: t("undo.button"), hint: t("undo.hint"), run: () => undo(card) });
}

/** A card's buttons often depend on other documents, and an Undo may have changed any of them. */
function rerenderAfterUndo(_card: Message5e, changes: object): void {
  if (read(changes, `${consequenceFlag.path}.state`) === "undone")
    shownMessages().filter(isCard).forEach(rerenderMessage);
}

export function addUndoButtons(): void {
  cardButtons.listen(MODULE_ID, addUndoButton, true);
  listen("updateChatMessage", rerenderAfterUndo);
  // An Undo restores each deleted effect itself, so dnd5e must not add rider conditions again.
  skipRiderConditions(isUndoInProgress);
}
