// A point of the pool rolls a posted test again.
import { cardButtons, type CardButton } from "../../core/cards/buttons";
import { withNotes } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { defineMigration } from "../../core/consequences/migrations";
import { undoBlockReason, type Undoing } from "../../core/consequences/undo";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { defineRequest, requireOwner, type Sender } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { ownDamageOf, replacedByFlag } from "../../dnd5e/attack-cards";
import { damageConfigAfter } from "../../dnd5e/attacks";
import type { Message5e } from "../../dnd5e/documents";
import { plainRollsOf } from "../../dnd5e/merging";
import { messageKindOf } from "../../dnd5e/messages";
import { d20Of, isInitiative, parseRolledD20 } from "../../dnd5e/rerolls";
import { attackOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { Busy } from "../../foundry/busy";
import { Flag, update } from "../../foundry/flags";
import { rerenderMessage, shownMessages } from "../../foundry/messages";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { messageFrom } from "../../game/creatures/arguments";
import { pointsFlag, pointsOf, requirePoint, rollIsFinal, type PlayerUser } from "../../game/creatures/inspiration";
import { beforeD20, d20Rerolled } from "../../game/events/d20";
import { updated } from "../../game/events/documents";
import { planReroll, rerollCard } from "../../game/rolls/reroll";
import { isGroupInspired, useUpGroup } from "./groups";
import { options } from "./options";
import { payerOf, requireVariant, spendPoint } from "./points";

/** Formats 1 and 2 also marked the first roll here, as "replaced". */
const rerollFlag = new Flag("reroll", s.oneOf("replaced", "replacement"));
/** On a replacement: the id of the card that it stands in for. */
const replacesFlag = new Flag("replaces", s.string());
const groupFlag = new Flag("inspirationGroup", s.string());
const rolling = new Busy<Message5e>();

/** A roll on its own is a group of one, which keeps two points from going to it even where its card cannot be marked. */
const groupOf = (message: Message5e): string => groupFlag.get(message) ?? `roll-${message.id}`;

function isRerollable(message: Message5e, payer: PlayerUser): boolean {
  const kinds = options().attacksAndSaves ? ["check", "attack", "save"] : ["check"];
  const { blind, whisper, author } = message;
  const secret = blind || (whisper.length > 0 && author !== payer && !whisper.includes(payer.id ?? ""));
  return (
    kinds.includes(attackOn(message) ? "attack" : messageKindOf(message)) &&
    !!d20Of(message) &&
    !isInitiative(message) &&
    !secret &&
    !rerollFlag.get(message) &&
    !replacedByFlag.get(message) &&
    !isGroupInspired(groupOf(message)) &&
    !rollIsFinal.ask(message)
  );
}

function requireRerollable(message: Message5e, user: Sender): PlayerUser {
  requireVariant("pool");
  requireOwner(user, message.getAssociatedActor());
  const payer = payerOf(message.getAssociatedActor(), user) ?? refuse("inspiration.noPlayer");
  if (!isRerollable(message, payer)) refuse("inspiration.notRerollable");
  requirePoint(payer);
  return payer;
}

/** The roll that counts, as JSON, and what its card says of the other. */
function outcomeOf(old: Message5e, json: string, payer: PlayerUser): { roll: string; text: string } {
  const first = d20Of(old) ?? refuse("inspiration.notRerollable");
  const second = parseRolledD20(json) ?? refuse("inspiration.notRerollable");
  const words = { player: payer.name, total: first.total, second: second.total };
  if (!options().keepBetter) return { roll: json, text: t("inspiration.rerolled", words) };
  const roll = Number(first.total) > Number(second.total) ? JSON.stringify(first) : json;
  return { roll, text: t("inspiration.rerolledBetter", words) };
}

// The dice fall on the roller's client, and the point and the new card are then written together.
const requestReroll = defineRequest({
  name: "rerollWithInspiration",
  rule: "inspiration",
  schema: s.object({ message: s.string(), roll: s.string() }),
  worksWithoutGM: true,
  async run({ message: id, roll: json }, sender) {
    const old = game.messages.get(id) ?? refuse("request.gone");
    const payer = requireRerollable(old, sender);
    const { roll, text } = outcomeOf(old, json, payer);
    const consequence = new Consequence("inspiration", { name: "reroll", by: sender, rolled: true });
    useUpGroup(spendPoint(consequence, payer), payer, groupOf(old));
    const changes = { author: sender.id, [rerollFlag.path]: "replacement", [replacesFlag.path]: id };
    const replacementId = planReroll(consequence, old, roll, text, changes);
    await consequence.commit();
    return replacementId;
  },
});

export async function reroll(given: Message5e): Promise<void> {
  const message = messageFrom(given);
  requireRerollable(message, game.user);
  await rolling.once(message, () => rerollCard(message, (roll) => requestReroll({ message: message.id ?? "", roll })));
}

const rerollBlockReason = ({ card, record }: Undoing): string | undefined =>
  record.name === "reroll" && rollIsFinal.ask(card) ? t("inspiration.rerollSettled") : undefined;

const firstRollOf = ({ card, record }: Undoing): Message5e | undefined =>
  record.name === "reroll" ? game.messages.get(replacesFlag.get(card) ?? "") : undefined;

// The first roll counts again. The new card goes, or the system would go on taking it for the latest roll.
extendUndo({
  plan(undoing, changes, remarks) {
    const old = firstRollOf(undoing);
    if (!old) return;
    const notes = remarks.map((text) => ({ rule: "inspiration", text: `${t("inspiration.rerollUndone")} ${text}` }));
    changes.setFlag(old, replacedByFlag, undefined).update(old, notes.length ? withNotes(old, notes) : {});
  },
  async after(undoing) {
    const old = firstRollOf(undoing);
    if (!old) return;
    await undoing.card.delete();
    d20Rerolled.emit(undoing.card, old);
  },
});

defineMigration({
  number: 3,
  async run() {
    for (const old of game.messages.filter((message) => rerollFlag.get(message) === "replaced"))
      await update(old, { ...rerollFlag.change(old, undefined), [replacedByFlag.path]: "inspiration" });
  },
});

/** Older cards go without the button, so that the chat is not full of them. */
const isRecent = (message: Message5e): boolean =>
  Date.now() - (message.timestamp ?? 0) < (options().rerollMinutes ?? 0) * 60_000;

function offerReroll(message: Message5e, add: (offer: CardButton) => void): void {
  const payer = d20Of(message) && isRecent(message) ? payerOf(message.getAssociatedActor(), game.user) : undefined;
  if (!payer || !pointsOf(payer) || !isRerollable(message, payer)) return;
  const result = t(options().keepBetter ? "inspiration.betterStands" : "inspiration.newStands");
  const hint = t("inspiration.rerollHint", { player: payer.name, points: pointsOf(payer), result });
  add({ action: "reroll", icon: "fa-star", label: t("inspiration.reroll"), hint, run: () => reroll(message) });
}

/** A reroll takes the place of a merged card with all its rolls, so the damage is rolled from the new one. */
function offerDamage(attack: Message5e, add: (offer: CardButton) => void): void {
  const old = game.messages.get(replacesFlag.get(attack) ?? "");
  const activity = old && messageKindOf(old) === "usage" ? attack.getAssociatedActivity() : undefined;
  if (!activity?.actor?.isOwner || ownDamageOf(attack).length) return;
  const roll = async (): Promise<void> => {
    await plainRollsOf(activity).rollDamage(damageConfigAfter(attack), { configure: false });
    rerenderMessage(attack);
  };
  add({ action: "damage", icon: "fa-burst", label: t("inspiration.damage"), run: () => rolling.once(attack, roll) });
}

export function offerRerolls(on: On): void {
  on(beforeD20, ({ config, message }) => {
    if (config.inspirationGroup) flagCard(message, groupFlag, config.inspirationGroup);
  });
  on(cardButtons.only("attack", "usage", "check", "save"), offerReroll);
  on(cardButtons.only("attack"), offerDamage);
  on.answer(undoBlockReason, rerollBlockReason);
  on(updated("User"), (_user, { changes }) => {
    if (!pointsFlag.isIn(changes)) return;
    const rolls = shownMessages().filter((message) => isRecent(message) && d20Of(message));
    // dnd5e 6 draws some rolls inside the card they follow from.
    new Set(rolls.flatMap((message) => [message, message.getOriginatingMessage()])).forEach(rerenderMessage);
  });
}
