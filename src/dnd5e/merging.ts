// RSReforged and Midi-QOL roll an item's attack and damage with `create: false`, and merge the rolls into the item's
// card instead of posting a message for each.
import { elementOf } from "../foundry/detached";
import { documentAt, read } from "../foundry/lookup";
import { recentMessages } from "../foundry/message-index";
import { isModuleActive } from "../foundry/neighbours";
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

/** RSReforged stores a card's rolls as data in this flag. Midi-QOL uses the message's `rolls`. */
export const RSR_ROLLS = "flags.rsreforged.rolls";

/** A copy of a card must drop RSReforged's flags, or their rolls would hide the copy's own. */
export const withoutMergedRolls = (flags: object): object =>
  Object.fromEntries(Object.entries(flags).filter(([scope]) => scope !== "rsreforged"));

export const mayMergeCards = (): boolean => isModuleActive("rsreforged") || isModuleActive("midi-qol");

export const isRSRCard = (card: Message5e): boolean => !!read(card, "flags.rsreforged.quickRoll");

/** With its "vanilla" setting, RSReforged lets dnd5e post a roll, copies it to the item's card, and deletes it. */
export const movesPostedRolls = (): boolean =>
  isModuleActive("rsreforged") && !!foreignSetting("rsreforged", "enableVanillaQuickRoll");

/** Returns the card that the click which is being handled was on. */
export function clickedCard(): Message5e | undefined {
  const card = elementOf(read(window, "event") as Event | undefined)?.closest<HTMLElement>("[data-message-id]");
  return game.messages.get(card?.dataset.messageId ?? "");
}

/** An activity that is being used belongs to a clone of its item, so only the ids can be compared. */
export const isSameActivity = (a: Activity | undefined, b: Activity | undefined): boolean =>
  !!a && a.id === b?.id && a.item.id === b.item.id;

function isUseOf(card: Message5e, activity: Activity | undefined): boolean {
  const used = messageKindOf(card) === "usage" ? card.getAssociatedActivity() : undefined;
  return isSameActivity(used, activity) && used?.actor?.uuid === activity?.actor?.uuid;
}

/**
 * Finds the card that another module is rolling for. Call this before any `await`, while the click event is current.
 */
export function findCardInProgress(config: ProcessConfig, message: MessageConfig): Message5e | undefined {
  const midiCard = documentAt(read(config, "workflow.itemCardUuid") ?? read(config, "subject.workflow.itemCardUuid"));
  if (midiCard instanceof ChatMessage) return midiCard as Message5e;
  const activity = activityOf(config);
  if (!activity || !read(message, "data.flags.rsreforged.quickRoll")) return undefined;
  const clicked = clickedCard();
  if (clicked && isUseOf(clicked, activity)) return clicked;
  return recentMessages().findLast((card) => card.isAuthor && isRSRCard(card) && isUseOf(card, activity));
}

/** Midi-QOL only names the attacker when it applies damage, so this uses the attacker's latest card. */
export function cardOfMidiDamage(options: object): Message5e | undefined {
  const attacker = read(options, "midi.sourceActorUuid");
  if (!attacker) return undefined;
  return recentMessages().findLast(
    (card) => messageKindOf(card) === "usage" && card.getAssociatedActor()?.uuid === attacker,
  );
}

/** Midi-QOL marks a successful save with its own option instead of the multiplier. */
export const isHalvedBySave = (options: DamageOptions): boolean =>
  options.multiplier === 0.5 || !!read(options, "midi.saved");

/** Returns dnd5e's own roll methods for an attack. Midi-QOL's overrides roll nothing outside of a workflow. */
export function systemRollMethodsOf(activity: Activity): AttackMethods {
  const { rollAttack, rollDamage } = read(dnd5e, "documents.activity.AttackActivity.prototype") as AttackMethods;
  return { rollAttack: rollAttack.bind(activity), rollDamage: rollDamage.bind(activity) };
}

/** Strikes through a merged card's damage. It uses a class, because the damage may not have been rendered yet. */
export const strikeThroughDamage = (card: HTMLElement): void => card.classList.add("hr-damage-replaced");

/** Removes any roll that is added to a card's body later. RSReforged renders its rolls after all hooks have run. */
export function keepRollsOutOf(body: HTMLElement): void {
  if (!isModuleActive("rsreforged")) return;
  const own = new Set(body.children);
  const sweep = (): void => {
    for (const part of [...body.children]) if (!own.has(part) && part.querySelector(".dice-formula")) part.remove();
  };
  new MutationObserver(sweep).observe(body, { childList: true, subtree: true });
}
