// Sneak Attack, a smite and their like are critical when the hit that they belong to is.
import { ownDamageOf } from "../../dnd5e/attack-cards";
import { allowCritical, suggestCritical } from "../../dnd5e/criticals";
import type { Message5e } from "../../dnd5e/documents";
import { attackOn, cardInProgress, damageOn } from "../../dnd5e/roll-cards";
import { attackUnder } from "../../game/combat/hits";
import type { DamageAsked } from "../../game/events/damage-roll";
import { madeCriticalFlag } from "./declarations";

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
