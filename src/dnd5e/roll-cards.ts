// Finds the card that a roll ends up on. dnd5e posts a message for each roll, but another module may merge the rolls
// into the item's card and drop the message data. Only a roll's options survive that, so the module's flags are put in
// a tag there, and copied to whichever message receives the roll.
import { reindex } from "../foundry/document-index";
import { Flag, parseJSON, storedFlags, update } from "../foundry/flags";
import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { MessageIndex, recentMessages } from "../foundry/message-index";
import { MODULE_ID, type Changes } from "../foundry/module";
import { logError } from "../foundry/notify";
import { withTimeout } from "../foundry/promises";
import * as s from "../foundry/schema";
import type { Message5e } from "./documents";
import type { DamageOptions } from "./hooks";
import {
  cardOfMidiDamage,
  clickedCard,
  findCardInProgress,
  isRSRCard,
  mayMergeCards,
  movesPostedRolls,
  RSR_ROLLS,
} from "./merging";
import { messageKindOf, originData } from "./messages";
import type { D20Roll, DamageRoll, MessageConfig, ProcessConfig } from "./rolls";

interface RollTag {
  id: string;
  /** The flags as JSON text. */
  flags: string;
}

interface RollData {
  options?: { houseRules?: RollTag; rollType?: string };
}

/** A roll that has not reached a card after this long is assumed to have none. */
const TIMEOUT_MILLISECONDS = 30_000;

/** Replaces dnd5e's link from a roll to its card, where that link would make RSReforged move the roll. */
const originCardFlag = new Flag("filedUnder", s.string());
const unlinkedRolls = new MessageIndex((roll) => originCardFlag.get(roll));

const waiting = new Map<string, ((card: Message5e) => void)[]>();
const cardsInProgress = new WeakMap<ProcessConfig, Message5e | undefined>();
/** Rolls that this client has made for a card, and that the other module has not stored on it yet. */
const unsavedRolls = new WeakMap<Message5e, Roll[][]>();
const damageCards = new WeakMap<DamageOptions, Message5e | undefined>();
const revivedRolls = new WeakMap<object, Roll[]>();

const tagOf = (roll: unknown): RollTag | undefined =>
  ((typeof roll === "string" ? parseJSON(roll) : roll) as RollData | undefined)?.options?.houseRules;

/** Accepts a message, its data or an update to it. */
function tagsIn(message: object): RollTag[] {
  const rolls = [read(message, "rolls"), read(message, RSR_ROLLS)].filter(Array.isArray).flat();
  return rolls.flatMap((roll) => tagOf(roll) ?? []);
}

const hasTag = (message: object, tag: RollTag | undefined): boolean => tagsIn(message).some(({ id }) => id === tag?.id);

/** Returns the flags that tags add to a card. Arrays, such as notes, are merged. */
function flagsFrom(tags: RollTag[], card: Message5e): Changes {
  const flags: Changes = {};
  for (const [key, value] of tags.flatMap((each) => Object.entries(Object(parseJSON(each.flags))))) {
    const existing = flags[key] ?? storedFlags(card)?.[key];
    const joined = Array.isArray(value) && Array.isArray(existing) ? [...existing, ...value] : undefined;
    flags[key] = joined ? [...new Map(joined.map((entry) => [JSON.stringify(entry), entry])).values()] : value;
  }
  return foundry.utils.isEmpty(flags) ? {} : { flags: { [MODULE_ID]: flags } };
}

/** The flags are set early, because the damage is rolled at once and its rules read the attack from the card. */
function setFlagsEarly(card: Message5e, rolls: Roll[], tag: RollTag): void {
  unsavedRolls.set(card, [...(unsavedRolls.get(card) ?? []), rolls]);
  const changes = flagsFrom([tag], card);
  if (!changes.flags) return;
  // RSReforged keeps unsaved data on this client's copy, which an update would reset. It saves all flags later.
  foundry.utils.mergeObject(card.flags, changes.flags);
  reindex("ChatMessage", card);
  // Midi-QOL may have the GM apply the damage before it stores the rolls.
  if (!isRSRCard(card) && card.isOwner) update(card, changes).catch(logError);
}

function tagRolls(rolls: Roll[], config: ProcessConfig, message: MessageConfig): void {
  const card = cardInProgress(config);
  if (!rolls[0] || message.isNeverPosted || (message.create !== false && !card && !movesPostedRolls())) return;
  const flags = JSON.stringify(storedFlags(foundry.utils.expandObject(message.data ?? {})) ?? {});
  const tag = { id: foundry.utils.randomID(), flags };
  Object.assign(rolls[0].options, { houseRules: tag });
  if (card) setFlagsEarly(card, rolls, tag);
}

function onRollsStored(card: Message5e): void {
  const unsaved = unsavedRolls.get(card)?.filter(([first]) => !hasTag(card, tagOf(first)));
  if (unsaved) unsavedRolls.set(card, unsaved);
  for (const { id } of waiting.size ? tagsIn(card) : []) waiting.get(id)?.forEach((resolve) => resolve(card));
}

const isAttackOrDamage = (card: Message5e): boolean => ["attack", "damage"].includes(messageKindOf(card));

/** RSReforged would move the roll into any card that it is linked to, but only renders it on an item's card. */
function unlinkFromOrigin(roll: Message5e): void {
  const origin = movesPostedRolls() && isAttackOrDamage(roll) ? roll.getOriginatingMessage() : roll;
  if (origin === roll || messageKindOf(origin) === "usage") return;
  roll.updateSource({ ...originData(undefined), [originCardFlag.path]: origin.id });
}

/** Returns the card that a roll was made from, or the roll itself. */
export const originCardOf = (roll: Message5e): Message5e =>
  game.messages.get(originCardFlag.get(roll) ?? "") ?? roll.getOriginatingMessage();

/** Returns the attacks or damage rolls that were made from one of the module's cards, oldest first. */
export function rollsFromCard(card: Message5e, kind: "attack" | "damage"): Message5e[] {
  const unlinked = unlinkedRolls.get(card.id);
  return [...card.getAssociatedRolls(kind), ...unlinked.filter((roll) => messageKindOf(roll) === kind)];
}

export function followRollsToCards(): void {
  listen("dnd5e.postRollConfiguration", (rolls, config, _dialog, message) => tagRolls(rolls, config, message));
  listen("preCreateChatMessage", (card) => {
    const changes = flagsFrom(tagsIn(card), card);
    if (changes.flags) card.updateSource(changes as object);
  });
  listen("preUpdateChatMessage", (card, changes) => {
    const arriving = tagsIn(changes).filter((tag) => !hasTag(card._source, tag));
    foundry.utils.mergeObject(changes, flagsFrom(arriving, card));
  });
  listen(["createChatMessage", "updateChatMessage"], (...[card]) => onRollsStored(card), { first: true });
  if (!mayMergeCards()) return;
  listen("preCreateChatMessage", unlinkFromOrigin);
  // The button that was clicked is only known while its click is being handled.
  listen(
    ["dnd5e.preRollAttack", "dnd5e.preRollDamage"],
    (config, _dialog, message) => void cardsInProgress.set(config, findCardInProgress(config, message)),
    { first: true },
  );
  listen("dnd5e.preCalculateDamage", (_actor, _damages, options) => void damageCardOf(options), { first: true });
}

/** Returns the item card that another module is going to merge this attack or damage into. */
export const cardInProgress = (config: ProcessConfig): Message5e | undefined => cardsInProgress.get(config);

/** Returns true if RSReforged is about to delete this card and move its roll to the item's card. */
export const isAboutToMove = (card: Message5e): boolean =>
  movesPostedRolls() && isAttackOrDamage(card) && card.getOriginatingMessage() !== card;

/** Resolves to the card that a roll's notes and buttons go on, once it has one. */
export async function cardOf(roll: Roll & { parent?: Message5e }): Promise<Message5e | undefined> {
  const tag = tagOf(roll);
  if (!tag) return roll.parent;
  if (roll.parent && !isAboutToMove(roll.parent)) return roll.parent;
  const arrived = recentMessages().findLast((card) => card !== roll.parent && hasTag(card._source, tag));
  if (arrived) return arrived;
  const stored = new Promise<Message5e>((resolve) => waiting.set(tag.id, [...(waiting.get(tag.id) ?? []), resolve]));
  return (await withTimeout(stored, TIMEOUT_MILLISECONDS).finally(() => waiting.delete(tag.id))) ?? roll.parent;
}

function storedRollsOn(card: Message5e): Roll[] {
  const merged = read(card, RSR_ROLLS);
  if (!Array.isArray(merged) || !merged.length) return card.rolls;
  const rolls = revivedRolls.get(merged) ?? merged.map((data) => Roll.fromData(data) as Roll);
  revivedRolls.set(merged, rolls);
  return rolls;
}

/** Returns every roll that a card shows or is about to show, including those that RSReforged keeps in its flag. */
export function rollsOn(card: Message5e): Roll[] {
  const unsaved = (unsavedRolls.get(card) ?? []).filter(([first]) => !hasTag(card, tagOf(first)));
  return [...storedRollsOn(card), ...unsaved.flat().filter(({ total }) => total !== undefined)];
}

const typeOf = (roll: Roll): string => (roll as RollData).options?.rollType ?? "";

/** Returns a card's attack roll. On a merged card, that is the latest one. */
export function attackOn(card: Message5e): D20Roll | undefined {
  const kind = messageKindOf(card);
  if (kind === "attack") return rollsOn(card)[0] as D20Roll | undefined;
  return kind === "usage" ? (rollsOn(card).findLast((roll) => typeOf(roll) === "attack") as D20Roll) : undefined;
}

/** Returns a card's damage and healing rolls. */
export function damageOn(card: Message5e): DamageRoll[] {
  const kind = messageKindOf(card);
  if (kind === "damage" || kind === "healing") return rollsOn(card) as DamageRoll[];
  const isDamage = (roll: Roll): boolean => ["damage", "healing"].includes(typeOf(roll));
  return kind === "usage" ? (rollsOn(card).filter(isDamage) as DamageRoll[]) : [];
}

/** Returns the card whose damage is being applied. Other modules' buttons do not pass it in the options. */
export function damageCardOf(options: DamageOptions): Message5e | undefined {
  if (options.originatingMessage || !mayMergeCards()) return options.originatingMessage;
  if (!damageCards.has(options)) {
    const clicked = clickedCard();
    damageCards.set(options, clicked && damageOn(clicked).length ? clicked : cardOfMidiDamage(options));
  }
  return damageCards.get(options);
}
