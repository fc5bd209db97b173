// A point of the pool rolls a posted test again.
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import { d20Of, isInitiative, isRolledD20, postInPlaceOf, rollAgain } from "../../dnd5e/rerolls";
import { flagCard } from "../../dnd5e/rolls";
import { bindActions } from "../../foundry/actions";
import { Busy } from "../../foundry/busy";
import { Flag } from "../../foundry/flags";
import { redrawMessage, shownMessages } from "../../foundry/messages";
import { logError, refuse } from "../../foundry/notify";
import { repeatedTemplate } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { running, type On } from "../../rulebook/rule";
import { cardDrawn } from "../../play/cards/card";
import { beforeD20, d20Rerolled } from "../../play/moments/d20";
import {
  isGroupInspired,
  pointsFlag,
  pointsOf,
  rerollOffered,
  spendPoint,
  type Player,
} from "../../play/creatures/inspiration";
import { drawNotes, notesFlag } from "../../play/cards/notes";
import { defineRequest, requireOwner, type Sender } from "../../play/requests/request";
import { payerOf, requirePoint, requireVariant } from "./points";
import * as s from "../../foundry/schema";

/** Older cards go without the button, so that the chat is not full of them. */
const OFFERED_MILLISECONDS = 15 * 60_000;

const rerollFlag = new Flag("reroll", s.unchecked<"replaced" | "replacement">());
const groupFlag = new Flag("inspirationGroup", s.string());
const spendTemplate = repeatedTemplate("inspiration/spend");
const rolling = new Busy<Message5e>();

/** A roll on its own is a group of one, which keeps two points from going to it even where its card cannot be marked. */
const groupOf = (message: Message5e): string => groupFlag.get(message) ?? `roll-${message.id}`;

function isRerollable(message: Message5e, payer: Player): boolean {
  const kinds = running.get("inspiration")?.options.attacksAndSaves ? ["check", "attack", "save"] : ["check"];
  const { blind, whisper, author } = message;
  const secret = blind || (whisper.length > 0 && author !== payer && !whisper.includes(payer.id ?? ""));
  return (
    kinds.includes(kindOf(message)) &&
    !!d20Of(message) &&
    !isInitiative(message) &&
    !secret &&
    !rerollFlag.get(message) &&
    !isGroupInspired(groupOf(message)) &&
    rerollOffered.emit(message)
  );
}

function requireRerollable(message: Message5e, user: Sender): Player {
  requireVariant("pool");
  requireOwner(user, message.getAssociatedActor());
  const payer = payerOf(message.getAssociatedActor(), user) ?? refuse("inspiration.noPlayer");
  if (!isRerollable(message, payer)) refuse("inspiration.notRerollable");
  requirePoint(payer);
  return payer;
}

// The dice fall on the roller's client, and the point and the new card are then written together.
const requestReroll = defineRequest<{ message: string | null; roll: string }, string | null | undefined>({
  name: "rerollWithInspiration",
  rule: "inspiration",
  worksWithoutGM: true,
  async run({ message: id, roll }, sender) {
    const old = game.messages.get(id ?? "") ?? refuse("request.gone");
    const payer = requireRerollable(old, sender);
    if (!isRolledD20(roll)) refuse("inspiration.notRerollable");
    const text = t("inspiration.rerolled", { player: payer.name, total: d20Of(old)?.total });
    const changes = {
      _id: foundry.utils.randomID(),
      author: sender.id,
      [rerollFlag.path]: "replacement",
      [notesFlag.path]: [...(notesFlag.get(old) ?? []), { rule: "inspiration", text }],
    };
    const post = async (): Promise<Message5e> =>
      (await postInPlaceOf(old, roll, changes)) ?? refuse("inspiration.notRerollable");
    const receipt = { uuid: `ChatMessage.${changes._id}`, path: "id" };
    const replacement = await spendPoint(payer, receipt, post, groupOf(old));
    if (old.isOwner) await rerollFlag.set(old, "replaced").catch(logError);
    return replacement.id;
  },
});

export async function reroll(message: Message5e): Promise<void> {
  requireRerollable(message, game.user);
  const old = d20Of(message);
  if (!old) return;
  await rolling.once(message, async () => {
    const replacement = game.messages.get(
      (await requestReroll({ message: message.id, roll: await rollAgain(old) })) ?? "",
    );
    if (replacement) d20Rerolled.emit(message, replacement);
  });
}

const isRecent = (message: Message5e): boolean => Date.now() - (message.timestamp ?? 0) < OFFERED_MILLISECONDS;

function drawOffer(message: Message5e, card: HTMLElement): void {
  if (rerollFlag.get(message) === "replaced") {
    card.classList.add("hr-replaced");
    bodyOf(card).append(drawNotes([{ rule: "inspiration", text: t("inspiration.replaced") }]));
  }
  const payer = d20Of(message) && isRecent(message) ? payerOf(message.getAssociatedActor(), game.user) : undefined;
  if (!payer || !pointsOf(payer) || !isRerollable(message, payer)) return;
  const hint = t("inspiration.rerollHint", { player: payer.name, points: pointsOf(payer) });
  const button = spendTemplate({ action: "reroll", label: t("inspiration.reroll"), hint });
  bodyOf(card).append(bindActions(button, { reroll: () => reroll(message) }));
}

export function offerRerolls(on: On): void {
  on(beforeD20, ({ config, message }) => {
    if (config.inspirationGroup) flagCard(message, groupFlag, config.inspirationGroup);
  });
  on(cardDrawn, drawOffer);
  on.hook("updateUser", (_user: Player, changes: object) => {
    if (pointsFlag.get(changes) === undefined) return;
    const rolls = shownMessages().filter((message) => isRecent(message) && d20Of(message));
    // dnd5e 6 draws some rolls inside the card they follow from.
    new Set(rolls.flatMap((message) => [message, message.getOriginatingMessage()])).forEach(redrawMessage);
  });
}
