// Links each damage roll to its hit. A rider such as Sneak Attack is rolled separately, and belongs to the hit that
// came just before it.
import { Subscription } from "../../core/events";
import { attackForDamage, attackIdFlag, attacksAmong, hitsAnyTarget } from "../../dnd5e/attack-cards";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { isPartOfHit, mayBeRider } from "../../dnd5e/riders";
import { attackOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { Flag } from "../../foundry/flags";
import { MessageIndex, messagesSpokenBy } from "../../foundry/message-index";
import * as s from "../../foundry/schema";
import { beforeD20 } from "../events/d20";
import { beforeDamage, type PendingDamage } from "../events/damage-roll";
import { currentTurn } from "./turn-record";

/** Outside combat no turn ends, so an attack stops accepting riders after this long. */
const LIFE_MILLISECONDS = 10 * 60_000;

const hitLinkSchema = s.object({
  /** The attack's id, or a new id for damage that was rolled without an attack. */
  id: s.string(),
  turn: s.optional(s.string()),
  isRider: s.optional(s.boolean()),
});

export type HitLink = s.Infer<typeof hitLinkSchema>;

/** Set on the cards of an attack's damage and of its riders. */
export const hitLinkFlag = new Flag("hit", hitLinkSchema);

export const damageOfHit = new MessageIndex((card) => hitLinkFlag.textAt(card, "id"));

function cardsOfThisTurn(activity: Activity): Message5e[] {
  const turn = currentTurn(activity.actor);
  return messagesSpokenBy(activity.actor).filter((card) => {
    const link = hitLinkFlag.get(card) ?? attackIdFlag.get(card);
    return link && link.turn === turn && (!!turn || Date.now() - card.timestamp < LIFE_MILLISECONDS);
  });
}

/** Finds the hit that a rider belongs to: that of the creature's latest damage roll, or of a later attack that hit. */
function hitOfRider(activity: Activity): { id: string; attack?: Message5e } | undefined {
  if (!mayBeRider(activity)) return undefined;
  const cards = cardsOfThisTurn(activity);
  const attacks = attacksAmong(cards, activity.actor);
  const latestHit = attacks.findLast((each) => hitsAnyTarget(each)) ?? attacks.at(-1);
  const isWeaponDamage = (card: Message5e): boolean =>
    hitLinkFlag.get(card)?.isRider === false &&
    card.getAssociatedActor() === activity.actor &&
    (!attackOn(card) || hitsAnyTarget(card));
  const latest = cards.findLast((card) => card === latestHit || isWeaponDamage(card));
  const id = (hitLinkFlag.get(latest) ?? attackIdFlag.get(latest))?.id;
  if (!id || !isPartOfHit(activity, latest?.getAssociatedActivity())) return undefined;
  return { id, attack: attacks.findLast((card) => attackIdFlag.get(card)?.id === id) };
}

/** Returns the attack whose critical hit a rider shares. Damage from a saving throw never shares one. */
export const attackOfRider = (activity: Activity | undefined): Message5e | undefined =>
  activity?.type === "damage" ? hitOfRider(activity)?.attack : undefined;

/** Returns the card with the weapon's damage for the hit that a rider's card belongs to. */
export function weaponDamageOfRider(card: Message5e | undefined): Message5e | undefined {
  const rider = hitLinkFlag.get(card);
  return rider?.isRider ? damageOfHit.get(rider.id).findLast((other) => !hitLinkFlag.get(other)?.isRider) : undefined;
}

function linkToHit({ activity, config, message }: PendingDamage): void {
  if (!activity || hitLinkFlag.get(message.data)) return;
  const isRider = activity.type !== "attack";
  const id = isRider
    ? hitOfRider(activity)?.id
    : (attackIdFlag.textAt(attackForDamage(config) ?? {}, "id") ?? foundry.utils.randomID());
  if (id) flagCard(message, hitLinkFlag, { id, isRider, turn: currentTurn(activity.actor) });
}

/** A rule retains this if it needs to know which attack a damage roll belongs to. */
export const hitLinks = new Subscription((on) => {
  on(beforeD20.only("attack"), ({ actor, message }) => {
    flagCard(message, attackIdFlag, { id: foundry.utils.randomID(), turn: currentTurn(actor) });
  });
  on(beforeDamage, linkToHit);
});
