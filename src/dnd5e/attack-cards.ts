// Finds the attack that a damage roll belongs to, and whether it hit. One card may contain both rolls.
import * as s from "../foundry/schema";
import { Flag } from "../foundry/flags";
import { messagesSpokenBy } from "../foundry/message-index";
import { attackHits } from "./attacks";
import type { Actor5e, Message5e } from "./documents";
import { activityKeyOf, targetsOf } from "./messages";
import { attackOn, cardInProgress, damageOn } from "./roll-cards";
import { activityOf, type ProcessConfig } from "./rolls";

/** Identifies an attack. A reroll of the attack has the same id. */
export const attackIdFlag = new Flag("attackStamp", s.object({ id: s.string(), turn: s.optional(s.string()) }));

/**
 * Marks a roll that no longer counts because it was rerolled or undone. The value is the id of the responsible rule.
 */
export const replacedByFlag = new Flag("replacedBy", s.string());

const hasDamage = (card: Message5e): boolean => damageOn(card).length > 0 && !replacedByFlag.get(card);

type Roller = Actor5e | null | undefined;

/** The speaker is compared first, because `getAssociatedActor` is slow. */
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

/** Returns an actor's attacks among some cards, oldest first. A rerolled attack counts only as its reroll. */
export const attacksAmong = (cards: Message5e[], actor: Roller): Message5e[] =>
  withoutRerolled(cards.filter((card) => isAttackBy(card, actor)));

export function cardHits(attack: Message5e, ac: number | null): boolean {
  const roll = attackOn(attack);
  return !!roll && attackHits(roll, ac);
}

/** Without a target, any roll but a natural 1 counts as a hit. */
export function hitsAnyTarget(attack: Message5e, unknownAC = -Infinity): boolean {
  const targets = targetsOf(attack);
  return targets.length ? targets.some(({ ac }) => cardHits(attack, ac)) : cardHits(attack, unknownAC);
}

/** Returns an actor's rolls from one item card, oldest first. A fumble's card can have rolls by several actors. */
function rollsFrom(origin: Message5e, actor: Roller): Message5e[] {
  const related = [origin, ...origin.getAssociatedRolls()].filter((card) => isBy(card, actor));
  return withoutRerolled([...new Set(related)].sort((a, b) => a.timestamp - b.timestamp));
}

/** The next damage roll belongs to the latest hit that has no damage yet, or else to the latest attack. */
function attackAwaitingDamage(rolls: Message5e[], unknownAC?: number): Message5e | undefined {
  const waiting: Message5e[] = [];
  for (const card of rolls) {
    if (attackOn(card) && hitsAnyTarget(card, unknownAC)) waiting.push(card);
    if (hasDamage(card)) waiting.pop();
  }
  return waiting.at(-1) ?? rolls.findLast(attackOn);
}

/** Returns the attacks that were rolled from the same card before a damage roll, and the one that it belongs to. */
export function attacksBefore(damage: Message5e, unknownAC?: number): { all: Message5e[]; own?: Message5e } {
  if (attackOn(damage)) return { all: [damage], own: damage };
  const rolls = rollsFrom(damage.getOriginatingMessage(), damage.getAssociatedActor());
  const earlier = rolls.slice(0, Math.max(0, rolls.indexOf(damage)));
  return { all: earlier.filter(attackOn), own: attackAwaitingDamage(earlier, unknownAC) };
}

/** Returns the damage that the attacker rolled after this attack and before their next one. */
export function damageAfter(attack: Message5e): Message5e[] {
  const actor = attack.getAssociatedActor();
  const cards = messagesSpokenBy(actor);
  const since = cards.slice(Math.max(0, cards.lastIndexOf(attack)));
  const end = since.findIndex((card) => card !== attack && isAttackBy(card, actor));
  return (end < 0 ? since : since.slice(0, end)).filter((card) => hasDamage(card) && isBy(card, actor));
}

/** Returns the attack's own damage, without riders such as Sneak Attack. */
export const ownDamageOf = (attack: Message5e): Message5e[] =>
  damageAfter(attack).filter((damage) => !!activityKeyOf(attack) && activityKeyOf(attack) === activityKeyOf(damage));

/**
 * Finds the attack that this damage is rolled for: from the card that was clicked, or else the latest without damage.
 */
export function attackForDamage(config: ProcessConfig): Message5e | undefined {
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

/** Returns true once the attack's damage is on a later card, or the creature has attacked again. */
export const isAttackResolved = (attack: Message5e): boolean =>
  latestAttack(attack.getAssociatedActor()) !== attack || ownDamageOf(attack).some((damage) => damage !== attack);

/** dnd5e's list of targets compares the total with each AC itself, so it is corrected after a rule changed the result. */
export function showHits(attack: Message5e, card: HTMLElement): void {
  for (const { actor, ac } of targetsOf(attack)) {
    const hits = cardHits(attack, ac);
    for (const row of card.querySelectorAll<HTMLElement>(".target[data-uuid]")) {
      if (row.dataset.uuid !== actor) continue;
      row.dataset.miss = String(!hits);
      row.classList.replace(hits ? "miss" : "hit", hits ? "hit" : "miss");
      row.querySelector("i")?.classList.replace(hits ? "fa-times" : "fa-check", hits ? "fa-check" : "fa-times");
    }
  }
}

/** Finds the newest card of the attack with this id. */
export const attackWithId = (actor: Roller, id: string | undefined): Message5e | undefined =>
  id ? messagesSpokenBy(actor).findLast((card) => attackIdFlag.textAt(card, "id") === id) : undefined;
