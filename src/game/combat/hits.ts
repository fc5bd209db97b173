// Which hit a damage roll belongs to. Riders such as Sneak Attack or a smite are rolled on their own, and are part of
// the hit that came just before.
import { Subscription } from "../../core/events";
import { attackBehind, attackIdFlag, attacksAmong, hitsAnyTarget } from "../../dnd5e/attack-cards";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { isPartOfHit, mayBeRider } from "../../dnd5e/riders";
import { attackOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { Flag } from "../../foundry/flags";
import { MessageIndex, messagesSpokenBy } from "../../foundry/message-index";
import * as s from "../../foundry/schema";
import { beforeD20 } from "../events/d20";
import { beforeDamage, type DamageAsked } from "../events/damage-roll";
import { currentTurn } from "./turn-record";

/** Outside a fight no turn ends, so an attack is over after this long. */
const LIFE_MILLISECONDS = 10 * 60_000;

const hitLinkSchema = s.object({
  /** The id in the attack's stamp, or a new one for damage that was rolled without an attack. */
  id: s.string(),
  turn: s.optional(s.string()),
  isRider: s.optional(s.boolean()),
});

export type HitLink = s.Infer<typeof hitLinkSchema>;

/** On the card of an attack's damage, and on those of its riders. */
export const hitLinkFlag = new Flag("hit", hitLinkSchema);

/** The damage cards of each hit, by the id of its attack. */
export const damageOfHit = new MessageIndex((card) => hitLinkFlag.textAt(card, "id"));

function cardsOfThisTurn(activity: Activity): Message5e[] {
  const turn = currentTurn(activity.actor);
  return messagesSpokenBy(activity.actor).filter((card) => {
    const mark = hitLinkFlag.get(card) ?? attackIdFlag.get(card);
    return mark && mark.turn === turn && (!!turn || Date.now() - card.timestamp < LIFE_MILLISECONDS);
  });
}

/** The hit that a rider is part of: that of its creature's latest damage roll, or of an attack that has hit since. */
function hitUnder(activity: Activity): { id: string; attack?: Message5e } | undefined {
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

/** The attack whose critical a rider shares. Damage on a saving throw never does. */
export const attackUnder = (activity: Activity | undefined): Message5e | undefined =>
  activity?.type === "damage" ? hitUnder(activity)?.attack : undefined;

/** The card with the weapon's damage, of the hit that a rider's card is part of. */
export function weaponDamageUnder(card: Message5e | undefined): Message5e | undefined {
  const rider = hitLinkFlag.get(card);
  return rider?.isRider ? damageOfHit.get(rider.id).findLast((other) => !hitLinkFlag.get(other)?.isRider) : undefined;
}

function linkToHit({ activity, config, message }: DamageAsked): void {
  if (!activity || hitLinkFlag.get(message.data)) return;
  const isRider = activity.type !== "attack";
  const id = isRider
    ? hitUnder(activity)?.id
    : (attackIdFlag.textAt(attackBehind(config) ?? {}, "id") ?? foundry.utils.randomID());
  if (id) flagCard(message, hitLinkFlag, { id, isRider, turn: currentTurn(activity.actor) });
}

/** Held by each rule that asks which attack some damage is for. */
export const hitLinks = new Subscription((on) => {
  on(beforeD20.only("attack"), ({ actor, message }) => {
    flagCard(message, attackIdFlag, { id: foundry.utils.randomID(), turn: currentTurn(actor) });
  });
  on(beforeDamage, linkToHit);
});
