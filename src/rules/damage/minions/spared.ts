// A minion takes nothing from a miss, or from an effect that it saved against.
import { attacksFrom, cardHits } from "../../../dnd5e/attack-cards";
import type { Actor5e, Creature, Damage, Message5e } from "../../../dnd5e/documents";
import { damageOnSave, kindOf, savePassed, targetsOf } from "../../../dnd5e/messages";
import { isMinion } from "./mark";

interface DamageOptions {
  originatingMessage?: Message5e;
  multiplier?: number;
  ignore?: unknown;
}

function missed(minion: Creature, damage: Message5e): boolean {
  const all = attacksFrom(damage.getOriginatingMessage(), damage.getAssociatedActor());
  const attacks = all.filter(({ timestamp }) => timestamp <= damage.timestamp);
  const aimOf = (attack: Message5e): { ac: number | null } | undefined =>
    targetsOf(attack).find(({ actor }) => actor === minion.uuid);
  const attack = attacks.findLast(aimOf) ?? attacks.at(-1);
  return !!attack && !cardHits(attack, (aimOf(attack) ?? { ac: minion.system.attributes.ac.value }).ac);
}

const saveSpares = (damage: Message5e): boolean => ["half", "none"].includes(damageOnSave(damage) ?? "");

/** The minions whose latest save against this damage passed. */
export function minionsWhoSaved(damage: Message5e): Creature[] {
  const saves = saveSpares(damage) ? damage.getOriginatingMessage().getAssociatedRolls("save") : [];
  const latest = new Map(saves.map((save) => [save.getAssociatedActor(), savePassed(save)]));
  return [...latest].flatMap(([actor, passed]) => (passed && isMinion(actor) ? [actor] : []));
}

/** Runs for every preview of the damage tray too, so it changes only the numbers that it is given. */
export function spareMinion(
  actor: Actor5e,
  damages: Damage[],
  { originatingMessage: message, multiplier, ignore }: DamageOptions,
): void {
  if (!isMinion(actor) || !message || ignore === true || kindOf(message) !== "damage") return;
  // Half damage from such an effect is a save that was rolled at the table.
  const saved = (multiplier === 0.5 && saveSpares(message)) || minionsWhoSaved(message).includes(actor);
  if (!saved && !missed(actor, message)) return;
  for (const damage of damages) if (!((damage.type ?? "") in CONFIG.DND5E.healingTypes)) damage.value = 0;
}

/** The minions that the attack behind a damage roll was aimed at, and missed. */
export function minionsMissed(damage: Message5e, targeted: (Creature | undefined)[]): Creature[] {
  return targeted.filter(isMinion).filter((minion) => missed(minion, damage));
}
