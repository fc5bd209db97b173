// A minion takes no damage from a miss, or from an effect that it saved against.
import { attacksBefore, cardHits } from "../../../dnd5e/attack-cards";
import type { Creature, Damage, Message5e } from "../../../dnd5e/documents";
import { isHalvedBySave } from "../../../dnd5e/merging";
import { damageOnSave, savePassed, targetsOf } from "../../../dnd5e/messages";
import { damageOn } from "../../../dnd5e/roll-cards";
import type { DamageApplication } from "../../../game/events/hit-points";
import { isMinion } from "./mark";

export function attackMissed(minion: Creature, damage: Message5e): boolean {
  const ac = minion.system.attributes.ac.value;
  const aimOf = (attack: Message5e): { ac: number | null } | undefined =>
    targetsOf(attack).find(({ actor }) => actor === minion.uuid);
  const { all, own } = attacksBefore(damage, ac);
  // One damage roll may be used for several attacks, each against a different target.
  const attack = own && aimOf(own) ? own : (all.findLast(aimOf) ?? own);
  return !!attack && !cardHits(attack, (aimOf(attack) ?? { ac }).ac);
}

const saveSpares = (damage: Message5e): boolean => ["half", "none"].includes(damageOnSave(damage) ?? "");

/** Returns the minions whose latest save against this damage succeeded. */
export function minionsWhoSaved(damage: Message5e): Creature[] {
  const saves = saveSpares(damage) ? damage.getOriginatingMessage().getAssociatedRolls("save") : [];
  const latest = new Map(saves.map((save) => [save.getAssociatedActor(), savePassed(save)]));
  return [...latest].flatMap(([actor, passed]) => (passed && isMinion(actor) ? [actor] : []));
}

export function spareMinion({ actor, damages, card, options }: DamageApplication & { damages: Damage[] }): void {
  if (!isMinion(actor) || !card || options.ignore === true || !damageOn(card).length) return;
  // Applying half damage from such an effect means that a save was rolled with real dice.
  const saved = (isHalvedBySave(options) && saveSpares(card)) || minionsWhoSaved(card).includes(actor);
  if (!saved && !attackMissed(actor, card)) return;
  for (const damage of damages) if (!((damage.type ?? "") in CONFIG.DND5E.healingTypes)) damage.value = 0;
}
