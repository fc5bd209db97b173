// When a blow cannot be held back. Each answer is the key of a string.
import type { Actor5e } from "../../../dnd5e/documents";
import { isRaging } from "../../../dnd5e/effects";
import { canAct } from "../../../dnd5e/statuses";
import { options } from "./options";

export function blockReasonFor(attacker: Actor5e): string | undefined {
  if (!canAct(attacker)) return "non-lethal.incapacitated";
  return options().rageKills && isRaging(attacker) ? "non-lethal.raging" : undefined;
}

export function blockReasonTo(blow: { attacker: Actor5e; isMelee: boolean; isCritical: boolean }): string | undefined {
  const { criticalsKill, meleeOnly } = options();
  const own = blockReasonFor(blow.attacker);
  if (own) return own;
  if (criticalsKill && blow.isCritical) return "non-lethal.critical";
  return meleeOnly && !blow.isMelee ? "non-lethal.meleeOnly" : undefined;
}
