// Finding the attack that a damage roll follows from, and whether it hit. One card may hold an attack and its damage.
import { Flag } from "../foundry/flags";
import { messagesSpokenBy } from "../foundry/message-index";
import * as s from "../foundry/schema";
import { hits } from "./attacks";
import type { Actor5e, Message5e } from "./documents";
import { activityKeyOf, targetsOf } from "./messages";
import { attackOn, cardInProgress, damageOn } from "./roll-cards";
import { activityOf, type ProcessConfig } from "./rolls";

/** On an attack's card. Its reroll has the same. */
export const attackIdFlag = new Flag("attackStamp", s.object({ id: s.string(), turn: s.optional(s.string()) }));

/** On a roll that no longer counts, because it was rerolled or its reason was undone: the id of the rule behind that. */
export const replacedByFlag = new Flag("replacedBy", s.string());

const hasDamage = (card: Message5e): boolean => damageOn(card).length > 0 && !replacedByFlag.get(card);

type Roller = Actor5e | null | undefined;

/** The speaker is asked first, as finding a card's actor is slow. */
const isBy = (card: Message5e, actor: Roller): boolean =>
  card.speaker.actor === actor?.id && card.getAssociatedActor() === actor;

const isAttackBy = (card: Message5e, actor: Roller): boolean =>
  card.speaker.actor === actor?.id && !!attackOn(card) && isBy(card, actor);

export const latestAttack = (actor: Roller): Message5e | undefined =>
  messagesSpokenBy(actor).findLast((card) => isAttackBy(card, actor));

function withoutRerolled(cards: Message5e[]): Message5e[] {
  const ids = cards.map((card) => attackIdFlag.get(card)?.id);
  return cards.filter((_card, index) => !ids[index] || ids.lastIndexOf(ids[index]) === index);
}

/** A creature's attacks among some cards, oldest first. One that was rolled again counts as its reroll. */
export const attacksAmong = (cards: Message5e[], actor: Roller): Message5e[] =>
  withoutRerolled(cards.filter((card) => isAttackBy(card, actor)));

export function cardHits(attack: Message5e, ac: number | null): boolean {
  const roll = attackOn(attack);
  return !!roll && hits(roll, ac);
}

/** With no target, anything but a natural 1 may have hit. */
export function hitsAnyTarget(attack: Message5e, unknownAC = -Infinity): boolean {
  const targets = targetsOf(attack);
  return targets.length ? targets.some(({ ac }) => cardHits(attack, ac)) : cardHits(attack, unknownAC);
}

/** What a creature has rolled from an item's card, oldest first. A fumble's card holds the rolls of several. */
function rollsFrom(origin: Message5e, actor: Roller): Message5e[] {
  const filed = [origin, ...origin.getAssociatedRolls()].filter((card) => isBy(card, actor));
  return withoutRerolled([...new Set(filed)].sort((a, b) => a.timestamp - b.timestamp));
}

/** The next damage after these rolls is for the latest hit that has had none, or else for the latest attack. */
function attackAwaitingDamage(rolls: Message5e[], unknownAC?: number): Message5e | undefined {
  const waiting: Message5e[] = [];
  for (const card of rolls) {
    if (attackOn(card) && hitsAnyTarget(card, unknownAC)) waiting.push(card);
    if (hasDamage(card)) waiting.pop();
  }
  return waiting.at(-1) ?? rolls.findLast(attackOn);
}

/** The attacks that were rolled from the same card before some damage, and the one that it is for. */
export function attacksBefore(damage: Message5e, unknownAC?: number): { all: Message5e[]; own?: Message5e } {
  if (attackOn(damage)) return { all: [damage], own: damage };
  const rolls = rollsFrom(damage.getOriginatingMessage(), damage.getAssociatedActor());
  const earlier = rolls.slice(0, Math.max(0, rolls.indexOf(damage)));
  return { all: earlier.filter(attackOn), own: attackAwaitingDamage(earlier, unknownAC) };
}

/** The damage that a creature has rolled since one of its attacks, up to its next. */
export function damageAfter(attack: Message5e): Message5e[] {
  const actor = attack.getAssociatedActor();
  const cards = messagesSpokenBy(actor);
  const since = cards.slice(Math.max(0, cards.lastIndexOf(attack)));
  const end = since.findIndex((card) => card !== attack && isAttackBy(card, actor));
  return (end < 0 ? since : since.slice(0, end)).filter((card) => hasDamage(card) && isBy(card, actor));
}

/** The same, without what rides on it. */
export const ownDamageOf = (attack: Message5e): Message5e[] =>
  damageAfter(attack).filter((damage) => !!activityKeyOf(attack) && activityKeyOf(attack) === activityKeyOf(damage));

/** The attack for which this damage is being rolled: from the card that was clicked, else the latest if it has had none. */
export function attackBehind(config: ProcessConfig): Message5e | undefined {
  const activity = activityOf(config);
  if (activity?.type !== "attack") return undefined;
  const merged = cardInProgress(config);
  if (merged && attackOn(merged)) return merged;
  const clicked = (config.event?.target as Element | undefined)?.closest<HTMLElement>("[data-message-id]");
  const origin = game.messages.get(clicked?.dataset.messageId ?? "")?.getOriginatingMessage();
  const fromCard = origin && attackAwaitingDamage(rollsFrom(origin, activity.actor));
  if (fromCard) return fromCard;
  const latest = messagesSpokenBy(activity.actor).findLast(
    (card) => isAttackBy(card, activity.actor) && activityKeyOf(card) === `${activity.item.id} ${activity.id}`,
  );
  return latest && !ownDamageOf(latest).length ? latest : undefined;
}

/** Whether play has moved on from an attack: its damage is on a later card, or the creature has attacked again. */
export const isSettled = (attack: Message5e): boolean =>
  latestAttack(attack.getAssociatedActor()) !== attack || ownDamageOf(attack).some((damage) => damage !== attack);
