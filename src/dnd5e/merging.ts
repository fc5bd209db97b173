// What RSReforged and Midi-QOL do in place of the system's roll messages: they roll an item's attack and damage with
// `create: false`, and keep the rolls on the item's own card.
import { elementOf } from "../foundry/detached";
import { documentAt, read } from "../foundry/lookup";
import { recentMessages } from "../foundry/message-index";
import { isActive } from "../foundry/neighbours";
import { foreignSetting } from "../foundry/settings";
import type { Activity, Message5e } from "./documents";
import type { DamageOptions } from "./hooks";
import { messageKindOf } from "./messages";
import {
  activityOf,
  type D20Roll,
  type DamageRoll,
  type MessageConfig,
  type ProcessConfig,
  type RollMethod,
} from "./rolls";

interface AttackMethods {
  rollAttack: RollMethod<D20Roll>;
  rollDamage: RollMethod<DamageRoll>;
}

/** Where RSReforged keeps a card's rolls, as data. Midi-QOL uses the message's own `rolls`. */
export const RSR_ROLLS = "flags.rsreforged.rolls";

/** For a copy of a card with other rolls, which RSReforged's own would hide. */
export const withoutMergedRolls = (flags: object): object =>
  Object.fromEntries(Object.entries(flags).filter(([scope]) => scope !== "rsreforged"));

export const mayMergeCards = (): boolean => isActive("rsreforged") || isActive("midi-qol");

export const isRSRCard = (card: Message5e): boolean => !!read(card, "flags.rsreforged.quickRoll");

/** With its "vanilla" rolls, RSReforged lets the system post a roll, copies it to the item's card, and deletes it. */
export const movesPostedRolls = (): boolean =>
  isActive("rsreforged") && !!foreignSetting("rsreforged", "enableVanillaQuickRoll");

/** The card on which the user's click, that is being handled, fell. */
export function clickedCard(): Message5e | undefined {
  const card = elementOf(read(window, "event") as Event | undefined)?.closest<HTMLElement>("[data-message-id]");
  return game.messages.get(card?.dataset.messageId ?? "");
}

/** An activity that is being used belongs to a clone of its item, so only ids can be compared. */
export const isSameActivity = (a: Activity | undefined, b: Activity | undefined): boolean =>
  !!a && a.id === b?.id && a.item.id === b.item.id;

function isUseOf(card: Message5e, activity: Activity | undefined): boolean {
  const used = messageKindOf(card) === "usage" ? card.getAssociatedActivity() : undefined;
  return isSameActivity(used, activity) && used?.actor?.uuid === activity?.actor?.uuid;
}

/** The card for which a neighbour is making this roll. Call before anything is awaited, while a click is still known. */
export function findCardInProgress(config: ProcessConfig, message: MessageConfig): Message5e | undefined {
  const midiCard = documentAt(read(config, "workflow.itemCardUuid") ?? read(config, "subject.workflow.itemCardUuid"));
  if (midiCard instanceof ChatMessage) return midiCard as Message5e;
  const activity = activityOf(config);
  if (!activity || !read(message, "data.flags.rsreforged.quickRoll")) return undefined;
  const clicked = clickedCard();
  if (clicked && isUseOf(clicked, activity)) return clicked;
  return recentMessages().findLast((card) => card.isAuthor && isRSRCard(card) && isUseOf(card, activity));
}

/** Midi-QOL names only the attacker when it applies damage, which is then from their latest card. */
export function cardOfMidiDamage(options: object): Message5e | undefined {
  const attacker = read(options, "midi.sourceActorUuid");
  if (!attacker) return undefined;
  return recentMessages().findLast(
    (card) => messageKindOf(card) === "usage" && card.getAssociatedActor()?.uuid === attacker,
  );
}

/** Whether half of some damage is being applied, as after a save. Midi-QOL says so in its own way. */
export const isHalvedBySave = (options: DamageOptions): boolean =>
  options.multiplier === 0.5 || !!read(options, "midi.saved");

/**
 * An attack's rolls as the system makes them, each on a message of its own. Midi-QOL's activities roll nothing outside
 * one of its workflows.
 */
export function plainRollsOf(activity: Activity): AttackMethods {
  const { rollAttack, rollDamage } = read(dnd5e, "documents.activity.AttackActivity.prototype") as AttackMethods;
  return { rollAttack: rollAttack.bind(activity), rollDamage: rollDamage.bind(activity) };
}

/** Shows that a later roll takes the place of a merged card's damage. The neighbour may not have drawn that yet. */
export const strikeDamage = (card: HTMLElement): void => card.classList.add("hr-damage-replaced");

/** Takes out any roll that is drawn into a card's body from now on. RSReforged draws its own after every hook. */
export function keepRollsOutOf(body: HTMLElement): void {
  if (!isActive("rsreforged")) return;
  const own = new Set(body.children);
  const sweep = (): void => {
    for (const part of [...body.children]) if (!own.has(part) && part.querySelector(".dice-formula")) part.remove();
  };
  new MutationObserver(sweep).observe(body, { childList: true, subtree: true });
}
