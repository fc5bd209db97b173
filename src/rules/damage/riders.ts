import { ownDamageOf } from "../../dnd5e/attack-cards";
import { allowCritical, suggestCritical } from "../../dnd5e/criticals";
import type { Message5e } from "../../dnd5e/documents";
import { attackOn, cardInProgress, damageOn } from "../../dnd5e/roll-cards";
import { attackOfRider } from "../../game/combat/hits";
import type { PendingDamage } from "../../game/events/damage-roll";
import { madeCriticalFlag } from "./declarations";

/**
 * A hit can be critical by its die, by paying for it, or by choice in the damage dialog, as against a paralyzed target.
 */
export const isCriticalHit = (attack: Message5e): boolean =>
  !!attackOn(attack)?.isCritical ||
  !!madeCriticalFlag.get(attack) ||
  ownDamageOf(attack).some((card) => damageOn(card).some((roll) => roll.isCritical));

/** A rider is critical if its attack is, unless a macro says otherwise. */
export function followAttack({ activity, config, dialog }: PendingDamage): void {
  const attack = attackOfRider(activity);
  if (!attack) return;
  // RSReforged passes `false` for all damage that has no attack on its own card.
  const given = cardInProgress(config) ? config.isCritical || undefined : config.isCritical;
  if (given ?? isCriticalHit(attack)) suggestCritical(config, dialog);
  else allowCritical(config);
}
