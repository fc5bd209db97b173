// Which hit a damage roll belongs to. Riders such as Sneak Attack or a smite are rolled on their own, and are part of
// the hit that came just before.
import { attackBehind, attacksAmong, attackStampFlag, hitsAnyTarget } from "../../dnd5e/attack-cards";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { isPartOfHit, ridesOn } from "../../dnd5e/riders";
import { attackOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { Flag } from "../../foundry/flags";
import { recentMessages } from "../../foundry/recent-messages";
import * as s from "../../foundry/schema";
import { Source } from "../../rulebook/moment";
import { beforeD20 } from "../moments/d20";
import { beforeDamage, type DamageAsked } from "../moments/damage-roll";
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

/** Held by each rule that asks which attack some damage is for. */
export const attackStamps = new Source((on) =>
  on(beforeD20, ({ kind, actor, message }) => {
    if (kind === "attack")
      flagCard(message, attackStampFlag, { id: foundry.utils.randomID(), turn: currentTurn(actor) });
  }),
);

function cardsOfThisTurn(activity: Activity, flag: Flag<{ id: string; turn?: string }>): Message5e[] {
  const turn = currentTurn(activity.actor);
  return recentMessages().filter(
    (card) => flag.get(card)?.turn === turn && (!!turn || Date.now() - card.timestamp < LIFE_MILLISECONDS),
  );
}

function latestHitOfTurn(activity: Activity): Message5e | undefined {
  const attacks = attacksAmong(cardsOfThisTurn(activity, attackStampFlag), activity.actor);
  return attacks.findLast((each) => hitsAnyTarget(each)) ?? attacks.at(-1);
}

/** The attack that an activity's damage rides on: its creature's latest hit of this turn. */
export function attackUnder(activity: Activity | undefined): Message5e | undefined {
  if (activity?.type !== "damage") return undefined;
  const attack = latestHitOfTurn(activity);
  return attack && ridesOn(activity, attack.getAssociatedActivity()) ? attack : undefined;
}

/** The hit that a rider is part of: that of its creature's latest damage roll, or of an attack that has hit since. */
function hitUnder(activity: Activity): string | undefined {
  const isWeaponDamage = (card: Message5e): boolean =>
    hitLinkFlag.get(card)?.isRider === false &&
    card.getAssociatedActor() === activity.actor &&
    (!attackOn(card) || hitsAnyTarget(card));
  const cards = [cardsOfThisTurn(activity, hitLinkFlag).findLast(isWeaponDamage), latestHitOfTurn(activity)];
  const latest = recentMessages().findLast((card) => cards.includes(card));
  if (!latest || !isPartOfHit(activity, latest.getAssociatedActivity())) return undefined;
  return (hitLinkFlag.get(latest) ?? attackStampFlag.get(latest))?.id;
}

/** The card with the weapon's damage, of the hit that a rider's card is part of. */
export function weaponDamageUnder(card: Message5e | undefined): Message5e | undefined {
  const rider = hitLinkFlag.get(card);
  if (!rider?.isRider) return undefined;
  return recentMessages().findLast((other) => {
    const link = hitLinkFlag.get(other);
    return link?.id === rider.id && !link.isRider;
  });
}

function linkToHit({ activity, config, message }: DamageAsked): void {
  if (!activity || hitLinkFlag.get(message.data)) return;
  const isRider = activity.type !== "attack";
  const id = isRider ? hitUnder(activity) : (attackStampFlag.get(attackBehind(config))?.id ?? foundry.utils.randomID());
  if (id) flagCard(message, hitLinkFlag, { id, isRider, turn: currentTurn(activity.actor) });
}

/** Held by whatever reads `hitLinkFlag`. */
export const hitLinks = new Source((on) => {
  on.hold(attackStamps);
  on(beforeDamage, linkToHit);
});
