// Naming a combatant in a request.
import type { Combat5e, Combatant5e } from "../../foundry/combat";
import { refuse } from "../../foundry/notify";

export interface Address {
  combat: string;
  combatant: string;
}

export function addressOf(combatant: Combatant5e | undefined): Address {
  if (combatant?.documentName !== "Combatant") refuse("initiative.notACombatant");
  return { combat: combatant.parent?.id ?? "", combatant: combatant.id ?? "" };
}

export const combatOf = ({ combat }: Pick<Address, "combat">): Combat5e =>
  game.combats.get(combat) ?? refuse("request.gone");

export const combatantAt = (address: Address): Combatant5e | undefined =>
  combatOf(address).combatants.get(address.combatant);
