// Which card a roll is on. The system posts a message for each; a neighbour may merge them into the item's card, and drop
// the message's data. Only a roll's options survive that, so the module's flags travel there, and are set on whichever
// message the roll comes to.
import { Flag, parseJSON, storedFlags, update } from "../foundry/flags";
import { listen } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { MessageIndex, recentMessages, reindexMessage } from "../foundry/message-index";
import { MODULE_ID, type Changes } from "../foundry/module";
import { logError } from "../foundry/notify";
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
  /** JSON text. */
  flags: string;
}

interface RollData {
  options?: { houseRules?: RollTag; rollType?: string };
}

/** A roll that no card has taken by then has none. */
const PATIENCE_MILLISECONDS = 30_000;

/** In place of the system's link from a roll to its card. */
const filedFlag = new Flag("filedUnder", s.string());
const rollsFiledApart = new MessageIndex((roll) => filedFlag.get(roll));

/** Who waits for a card, by the id of the roll's stamp. */
const waiting = new Map<string, Set<(card: Message5e) => void>>();
const cardsInProgress = new WeakMap<ProcessConfig, Message5e | undefined>();
/** Rolls that this client has made for a card, and that the neighbour has not stored on it yet. */
const rollsInFlight = new WeakMap<Message5e, Roll[][]>();
const cardsBehind = new WeakMap<DamageOptions, Message5e | undefined>();
const revivedRolls = new WeakMap<object, Roll[]>();

const tagOf = (roll: unknown): RollTag | undefined =>
  ((typeof roll === "string" ? parseJSON(roll) : roll) as RollData | undefined)?.options?.houseRules;

/** In a message, its data, or changes to it. */
function tagsIn(message: object): RollTag[] {
  const rolls = [read(message, "rolls"), read(message, RSR_ROLLS)].filter(Array.isArray).flat();
  return rolls.flatMap((roll) => tagOf(roll) ?? []);
}

const holds = (message: object, stamp: RollTag | undefined): boolean =>
  tagsIn(message).some(({ id }) => id === stamp?.id);

/** The flags that stamps bring to a card. Lists, such as notes, are joined. */
function flagsFrom(stamps: RollTag[], card: Message5e): Changes {
  const flags: Changes = {};
  for (const [key, value] of stamps.flatMap((each) => Object.entries(Object(parseJSON(each.flags))))) {
    const held = flags[key] ?? storedFlags(card)?.[key];
    const joined = Array.isArray(value) && Array.isArray(held) ? [...held, ...value] : undefined;
    flags[key] = joined ? [...new Map(joined.map((entry) => [JSON.stringify(entry), entry])).values()] : value;
  }
  return foundry.utils.isEmpty(flags) ? {} : { flags: { [MODULE_ID]: flags } };
}

/** The damage follows at once, and its rules ask the card what the attack was. */
function sendAhead(card: Message5e, rolls: Roll[], stamp: RollTag): void {
  rollsInFlight.set(card, [...(rollsInFlight.get(card) ?? []), rolls]);
  const changes = flagsFrom([stamp], card);
  if (!changes.flags) return;
  // RSReforged keeps its own work on this client's copy, which an update would reset, and then stores all its flags.
  foundry.utils.mergeObject(card.flags, changes.flags);
  reindexMessage(card);
  // Midi-QOL may have the GM apply the damage before it stores the rolls.
  if (!isRSRCard(card) && card.isOwner) update(card, changes).catch(logError);
}

function tagRolls(rolls: Roll[], config: ProcessConfig, message: MessageConfig): void {
  const card = cardInProgress(config);
  if (!rolls[0] || (message.create !== false && !card && !movesPostedRolls())) return;
  const flags = JSON.stringify(storedFlags(foundry.utils.expandObject(message.data ?? {})) ?? {});
  const stamp = { id: foundry.utils.randomID(), flags };
  Object.assign(rolls[0].options, { houseRules: stamp });
  if (card) sendAhead(card, rolls, stamp);
}

function noteArrival(card: Message5e): void {
  const inFlight = rollsInFlight.get(card)?.filter(([first]) => !holds(card, tagOf(first)));
  if (inFlight) rollsInFlight.set(card, inFlight);
  for (const { id } of waiting.size ? tagsIn(card) : []) waiting.get(id)?.forEach((tell) => tell(card));
}

const isAttackOrDamage = (card: Message5e): boolean => ["attack", "damage"].includes(messageKindOf(card));

/** RSReforged would move the roll into any card that it is filed under, but draws it only on an item's. */
function keepApart(roll: Message5e): void {
  const origin = movesPostedRolls() && isAttackOrDamage(roll) ? roll.getOriginatingMessage() : roll;
  if (origin === roll || messageKindOf(origin) === "usage") return;
  roll.updateSource({ ...originData(undefined), [filedFlag.path]: origin.id });
}

/** The card under which a roll is filed, or else the roll itself. */
export const cardAbove = (roll: Message5e): Message5e =>
  game.messages.get(filedFlag.get(roll) ?? "") ?? roll.getOriginatingMessage();

/** The attacks or damage rolls that are filed under one of the module's cards, oldest first. */
export function rollsUnder(card: Message5e, kind: "attack" | "damage"): Message5e[] {
  const apart = rollsFiledApart.get(card.id);
  return [...card.getAssociatedRolls(kind), ...apart.filter((roll) => messageKindOf(roll) === kind)];
}

export function followRollsToCards(): void {
  listen("dnd5e.postRollConfiguration", (rolls, config, _dialog, message) => tagRolls(rolls, config, message));
  listen("preCreateChatMessage", (card) => {
    const changes = flagsFrom(tagsIn(card), card);
    if (changes.flags) card.updateSource(changes as object);
  });
  listen("preUpdateChatMessage", (card, changes) => {
    const arriving = tagsIn(changes).filter((stamp) => !holds(card._source, stamp));
    foundry.utils.mergeObject(changes, flagsFrom(arriving, card));
  });
  listen(["createChatMessage", "updateChatMessage"], (...[card]) => noteArrival(card), { first: true });
  if (!mayMergeCards()) return;
  listen("preCreateChatMessage", keepApart);
  // A neighbour's button is known only while its click is being handled.
  listen(
    ["dnd5e.preRollAttack", "dnd5e.preRollDamage"],
    (config, _dialog, message) => void cardsInProgress.set(config, findCardInProgress(config, message)),
    { first: true },
  );
  listen("dnd5e.preCalculateDamage", (_actor, _damages, options) => void cardBehind(options), { first: true });
}

/** The item's card into which a neighbour is going to merge this attack or damage. */
export const cardInProgress = (config: ProcessConfig): Message5e | undefined => cardsInProgress.get(config);

/** Whether RSReforged deletes this card and moves its roll, with our flags, to the item's card. */
export const isAboutToMove = (card: Message5e): boolean =>
  movesPostedRolls() && isAttackOrDamage(card) && card.getOriginatingMessage() !== card;

/** The card on which notes and offers for a roll go, once it has one. */
export async function cardOf(roll: Roll & { parent?: Message5e }): Promise<Message5e | undefined> {
  const stamp = tagOf(roll);
  if (!stamp) return roll.parent;
  if (roll.parent && !isAboutToMove(roll.parent)) return roll.parent;
  const arrived = recentMessages().findLast((card) => card !== roll.parent && holds(card._source, stamp));
  if (arrived) return arrived;
  return new Promise((resolve) => {
    const timer = setTimeout(() => finish(roll.parent), PATIENCE_MILLISECONDS);
    const finish = (card: Message5e | undefined): void => {
      clearTimeout(timer);
      waiting.delete(stamp.id);
      resolve(card);
    };
    waiting.set(stamp.id, (waiting.get(stamp.id) ?? new Set()).add(finish));
  });
}

function storedRollsOn(card: Message5e): Roll[] {
  const merged = read(card, RSR_ROLLS);
  if (!Array.isArray(merged) || !merged.length) return card.rolls;
  const rolls = revivedRolls.get(merged) ?? merged.map((data) => Roll.fromData(data) as Roll);
  revivedRolls.set(merged, rolls);
  return rolls;
}

/** Every roll that a card shows, or is about to. RSReforged also keeps here a check that was changed after the roll. */
export function rollsOn(card: Message5e): Roll[] {
  const inFlight = (rollsInFlight.get(card) ?? []).filter(([first]) => !holds(card, tagOf(first)));
  return [...storedRollsOn(card), ...inFlight.flat().filter(({ total }) => total !== undefined)];
}

const typeOf = (roll: Roll): string => (roll as RollData).options?.rollType ?? "";

/** The attack on a card: its own, or the latest that a neighbour has merged into an item's card. */
export function attackOn(card: Message5e): D20Roll | undefined {
  const kind = messageKindOf(card);
  if (kind === "attack") return rollsOn(card)[0] as D20Roll | undefined;
  return kind === "usage" ? (rollsOn(card).findLast((roll) => typeOf(roll) === "attack") as D20Roll) : undefined;
}

/** The damage and healing rolls on a card, which may hold their attack too. */
export function damageOn(card: Message5e): DamageRoll[] {
  const kind = messageKindOf(card);
  if (kind === "damage" || kind === "healing") return rollsOn(card) as DamageRoll[];
  const isDamage = (roll: Roll): boolean => ["damage", "healing"].includes(typeOf(roll));
  return kind === "usage" ? (rollsOn(card).filter(isDamage) as DamageRoll[]) : [];
}

/** The card whose damage is being applied. The neighbours' own buttons do not say. */
export function cardBehind(options: DamageOptions): Message5e | undefined {
  if (options.originatingMessage || !mayMergeCards()) return options.originatingMessage;
  if (!cardsBehind.has(options)) {
    const clicked = clickedCard();
    cardsBehind.set(options, clicked && damageOn(clicked).length ? clicked : cardOfMidiDamage(options));
  }
  return cardsBehind.get(options);
}
