// Undo, on the card of every consequence.
import type { Message5e } from "../../dnd5e/documents";
import { MODULE_ID } from "../../foundry/module";
import { Refusal, refuse } from "../../foundry/notify";
import { recentMessages } from "../../foundry/recent-messages";
import { retried } from "../../foundry/retry";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { Moment, Query } from "../../rulebook/moment";
import { cardOffers, type Offer } from "../cards/offers";
import { messageFrom } from "../creatures/arguments";
import { defineRequest } from "../requests/request";
import { amend, makeAll, recordFlag, writesOn, type ConsequenceRecord } from "./record";
import { kindOf, type Write } from "./writes/kind";

export interface Undoing {
  card: Message5e;
  record: ConsequenceRecord;
  user: User.Implementation;
}

/** Why a consequence cannot be undone, in words, where its writes do not show it: the damage has been rolled, say. */
export const undoObstacle = new Query<[undoing: Undoing], string>();

/** On the client that has undone a consequence, in line with the requests. `writes` are those that it had made. */
export const undone = new Moment<[undoing: Undoing, writes: Write[]]>();

function isLatestOf(user: User.Implementation, card: Message5e): boolean {
  const isTheirs = (message: Message5e): boolean => {
    const record = recordFlag.get(message);
    return record?.by === user.id && record.state === "done";
  };
  return recentMessages().findLast(isTheirs) === card;
}

/** A player is told only that it has been built on, as the reason may name what is hidden from them. */
function inverseOf(writes: Write[], user: User.Implementation): Write[] {
  try {
    return writes.toReversed().flatMap((write) => kindOf(write).inverse(write, !user.isGM));
  } catch (error) {
    if (error instanceof Refusal && !user.isGM) refuse("undo.builtOn");
    throw error;
  }
}

function requireUndoable(card: Message5e | undefined, user: User.Implementation): Undoing {
  const record = recordFlag.get(card);
  if (!card || !record) refuse("undo.nothing");
  if (!user.isGM && record.by !== user.id) refuse("undo.notYours");
  if (record.state !== "done") refuse(record.state === "undone" ? "undo.already" : "undo.unfinished");
  if (!user.isGM && record.rolled) refuse("undo.rolled");
  if (!user.isGM && !isLatestOf(user, card)) refuse("undo.notLatest");
  if (!card.isOwner) refuse("request.noGM");
  const obstacle = undoObstacle.ask({ card, record, user });
  if (obstacle) throw new Refusal(obstacle);
  return { card, record, user };
}

/** Only inside a request. Refuses, with nothing changed, if it cannot be undone. */
export const undoFor = async (user: User.Implementation, message: Message5e | undefined): Promise<void> =>
  reverse(requireUndoable(message, user));

/** Like `undoFor`, when a rule itself takes back what it did, and no user needs the right to. */
export async function revoke(card: Message5e | undefined): Promise<void> {
  const record = recordFlag.get(card);
  if (card?.isOwner && record?.state === "done") await reverse({ card, record, user: game.user });
}

async function reverse(undoing: Undoing): Promise<void> {
  const { card, record, user } = undoing;
  const made = writesOn(card);
  const writes = inverseOf(made, user);
  await amend(card, { state: "undoing", runner: game.user.id, writes: JSON.stringify(writes) });
  await makeAll(
    writes,
    () => retried(() => amend(card, { state: "undone", writes: "[]" })),
    () => amend(card, { state: "done", writes: record.writes }),
  );
  await undone.run(undoing, made);
}

const requestUndo = defineRequest({
  name: "undo",
  schema: s.string(),
  worksWithoutGM: true,
  run: (id, sender) => undoFor(sender, game.messages.get(id)),
});

export async function undo(message: Message5e): Promise<void> {
  await requestUndo(messageFrom(message).id ?? "");
}

function offerUndo(card: Message5e, add: (offer: Offer) => void, element: HTMLElement): void {
  const record = recordFlag.get(card);
  if (!record) return;
  const { state, by, rolled, runner, ownsCard } = record;
  const icon = "fa-rotate-left";
  if (state === "undone") {
    element.classList.toggle("hr-undone", !!ownsCard);
    return add({ action: "undone", icon, label: t("undo.undone") });
  }
  if (state !== "done") {
    if (!game.users.get(runner)?.active) add({ action: "unfinished", icon: "fa-hourglass", label: t("undo.waiting") });
    return;
  }
  if (game.user.isGM || (by === game.user.id && !rolled && isLatestOf(game.user, card)))
    add({ action: "undo", icon, label: t("undo.button"), hint: t("undo.hint"), run: () => undo(card) });
}

export const offerUndoOnCards = (): void => void cardOffers.listen(MODULE_ID, offerUndo, true);
