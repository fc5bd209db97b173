import { cardButtons, type CardButton } from "../../core/cards/buttons";
import { withNotes } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { defineMigration } from "../../core/consequences/migrations";
import { undoBlockReason } from "../../core/consequences/reversing";
import { extendUndo, type UndoContext } from "../../core/consequences/undo-extensions";
import { defineRequest, requireOwner, type Sender } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { ownDamageOf, replacedByFlag } from "../../dnd5e/attack-cards";
import { damageConfigAfter } from "../../dnd5e/attacks";
import type { Message5e } from "../../dnd5e/documents";
import { systemRollMethodsOf } from "../../dnd5e/merging";
import { messageKindOf } from "../../dnd5e/messages";
import { d20Of, isInitiative, parseRolledD20 } from "../../dnd5e/rerolls";
import { attackOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { DoubleClickGuard } from "../../foundry/double-click-guard";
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

/** Data formats 1 and 2 also set this flag on the first roll, as "replaced". */
const rerollFlag = new Flag("reroll", s.oneOf("replaced", "replacement"));
/** On a reroll's message, this is the id of the message that it replaces. */
const replacesFlag = new Flag("replaces", s.string());
const groupFlag = new Flag("inspirationGroup", s.string());
const rolling = new DoubleClickGuard<Message5e>();

/** A single roll is its own group, so it cannot take two points even if its message cannot be flagged. */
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

/** Returns the roll that counts, as JSON, and the note for its card. */
function outcomeOf(old: Message5e, json: string, payer: PlayerUser): { roll: string; text: string } {
  const first = d20Of(old) ?? refuse("inspiration.notRerollable");
  const second = parseRolledD20(json) ?? refuse("inspiration.notRerollable");
  const textData = { player: payer.name, total: first.total, second: second.total };
  if (!options().keepBetter) return { roll: json, text: t("inspiration.rerolled", textData) };
  const roll = Number(first.total) > Number(second.total) ? JSON.stringify(first) : json;
  return { roll, text: t("inspiration.rerolledBetter", textData) };
}

// The roller's client rolls the dice. This request then spends the point and posts the new card together.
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
  await rolling.run(message, () => rerollCard(message, (roll) => requestReroll({ message: message.id ?? "", roll })));
}

const rerollBlockReason = ({ card, record }: UndoContext): string | undefined =>
  record.name === "reroll" && rollIsFinal.ask(card) ? t("inspiration.rerollSettled") : undefined;

const firstRollOf = ({ card, record }: UndoContext): Message5e | undefined =>
  record.name === "reroll" ? game.messages.get(replacesFlag.get(card) ?? "") : undefined;

// Undo makes the first roll count again. The new card is deleted, or dnd5e would still treat it as the latest roll.
extendUndo({
  plan(context, changes, remarks) {
    const old = firstRollOf(context);
    if (!old) return;
    const notes = remarks.map((text) => ({ rule: "inspiration", text: `${t("inspiration.rerollUndone")} ${text}` }));
    changes.setFlag(old, replacedByFlag, undefined).update(old, notes.length ? withNotes(old, notes) : {});
  },
  async after(context) {
    const old = firstRollOf(context);
    if (!old) return;
    await context.card.delete();
    d20Rerolled.emit(context.card, old);
  },
});

defineMigration({
  number: 3,
  async run() {
    for (const old of game.messages.filter((message) => rerollFlag.get(message) === "replaced"))
      await update(old, { ...rerollFlag.change(old, undefined), [replacedByFlag.path]: "inspiration" });
  },
});

/** Only recent cards get the button, so that it does not fill the chat. */
const isRecent = (message: Message5e): boolean =>
  Date.now() - (message.timestamp ?? 0) < (options().rerollMinutes ?? 0) * 60_000;

function addRerollButton(message: Message5e, add: (button: CardButton) => void): void {
  const payer = d20Of(message) && isRecent(message) ? payerOf(message.getAssociatedActor(), game.user) : undefined;
  if (!payer || !pointsOf(payer) || !isRerollable(message, payer)) return;
  const result = t(options().keepBetter ? "inspiration.betterStands" : "inspiration.newStands");
  const hint = t("inspiration.rerollHint", { player: payer.name, points: pointsOf(payer), result });
  add({ action: "reroll", icon: "fa-star", label: t("inspiration.reroll"), hint, run: () => reroll(message) });
}

/** A reroll replaces a merged card with all its rolls, so the new card needs a damage button. */
function addDamageButton(attack: Message5e, add: (button: CardButton) => void): void {
  const old = game.messages.get(replacesFlag.get(attack) ?? "");
  const activity = old && messageKindOf(old) === "usage" ? attack.getAssociatedActivity() : undefined;
  if (!activity?.actor?.isOwner || ownDamageOf(attack).length) return;
  const roll = async (): Promise<void> => {
    await systemRollMethodsOf(activity).rollDamage(damageConfigAfter(attack), { configure: false });
    rerenderMessage(attack);
  };
  add({ action: "damage", icon: "fa-burst", label: t("inspiration.damage"), run: () => rolling.run(attack, roll) });
}

export function watchRerolls(on: On): void {
  on(beforeD20, ({ config, message }) => {
    if (config.inspirationGroup) flagCard(message, groupFlag, config.inspirationGroup);
  });
  on(cardButtons.only("attack", "usage", "check", "save"), addRerollButton);
  on(cardButtons.only("attack"), addDamageButton);
  on.answer(undoBlockReason, rerollBlockReason);
  on(updated("User"), (_user, { changes }) => {
    if (!pointsFlag.isIn(changes)) return;
    const rolls = shownMessages().filter((message) => isRecent(message) && d20Of(message));
    // dnd5e 6 renders some rolls inside their originating card.
    new Set(rolls.flatMap((message) => [message, message.getOriginatingMessage()])).forEach(rerenderMessage);
  });
}
