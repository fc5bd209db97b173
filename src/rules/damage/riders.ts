// Sneak Attack, a smite and their like are rolled on their own, and belong to a hit that came just before.
import { attacksAmong, attackStampFlag, hitsAnyTarget, ownDamageOf } from "../../dnd5e/attack-cards";
import { allowCritical, suggestCritical } from "../../dnd5e/criticals";
import type { Activity, Message5e } from "../../dnd5e/documents";
import { ridesOn } from "../../dnd5e/riders";
import { attackOn, cardInProgress, damageOn } from "../../dnd5e/roll-cards";
import { flagCard } from "../../dnd5e/rolls";
import { recentMessages } from "../../foundry/recent-messages";
import { currentTurn } from "../../play/combat/turn-record";
import { beforeD20 } from "../../play/moments/d20";
import type { DamageAsked } from "../../play/moments/damage-roll";
import { Source } from "../../rulebook/moment";
import { madeCriticalFlag } from "./declarations";

/** Outside a fight no turn ends, so an attack is over after this long. */
const LIFE_MILLISECONDS = 10 * 60_000;

/** Held by each rule that asks which attack some damage is for. */
export const attackStamps = new Source((on) =>
  on(beforeD20, ({ kind, actor, message }) => {
    if (kind === "attack")
      flagCard(message, attackStampFlag, { id: foundry.utils.randomID(), turn: currentTurn(actor) });
  }),
);

/** The attack that an activity's damage rides on: its creature's latest hit of this turn. */
export function attackUnder(activity: Activity | undefined): Message5e | undefined {
  if (activity?.type !== "damage") return undefined;
  const turn = currentTurn(activity.actor);
  const isFresh = (card: Message5e): boolean =>
    attackStampFlag.get(card)?.turn === turn && (!!turn || Date.now() - card.timestamp < LIFE_MILLISECONDS);
  const attacks = attacksAmong(recentMessages().filter(isFresh), activity.actor);
  const attack = attacks.findLast((each) => hitsAnyTarget(each)) ?? attacks.at(-1);
  return attack && ridesOn(activity, attack.getAssociatedActivity()) ? attack : undefined;
}

/** By its die, by a price paid, or by the roller's word, as against the paralysed. */
export const isCriticalHit = (attack: Message5e): boolean =>
  !!attackOn(attack)?.isCritical ||
  !!madeCriticalFlag.get(attack) ||
  ownDamageOf(attack).some((card) => damageOn(card).some((roll) => roll.isCritical));

/** A rider is critical when its attack is. A macro that says otherwise has its way. */
export function followAttack({ activity, config, dialog }: DamageAsked): void {
  const attack = attackUnder(activity);
  if (!attack) return;
  // RSReforged says "not critical" of all damage that has no attack on its own card.
  const given = cardInProgress(config) ? config.isCritical || undefined : config.isCritical;
  if (given ?? isCriticalHit(attack)) suggestCritical(config, dialog);
  else allowCritical(config);
}
