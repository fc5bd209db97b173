import { optionsOf } from "../../../core/rules/rule";
import type { Actor5e } from "../../../dnd5e/documents";
import { isRaging } from "../../../dnd5e/effects";
import { canAct } from "../../../dnd5e/statuses";

export const OPTIONS = {
  meleeOnly: { type: "boolean", initial: true },
  criticalsKill: { type: "boolean", initial: true, rare: true },
  rageKills: { type: "boolean", initial: true, rare: true },
} as const;

export const options = optionsOf<typeof OPTIONS>("non-lethal");

/** Returns the key of a string that says why this attacker cannot deal non-lethal damage. */
export function attackerBlockReason(attacker: Actor5e): string | undefined {
  if (!canAct(attacker)) return "non-lethal.incapacitated";
  return options().rageKills && isRaging(attacker) ? "non-lethal.raging" : undefined;
}

export function attackBlockReason(attack: {
  attacker: Actor5e;
  isMelee: boolean;
  isCritical: boolean;
}): string | undefined {
  const { criticalsKill, meleeOnly } = options();
  const own = attackerBlockReason(attack.attacker);
  if (own) return own;
  if (criticalsKill && attack.isCritical) return "non-lethal.critical";
  return meleeOnly && !attack.isMelee ? "non-lethal.meleeOnly" : undefined;
}
