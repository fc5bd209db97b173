// Naming a combatant in a request.
import type { Fight, Fighter } from "../../foundry/combat";
import { refuse } from "../../foundry/notify";

export interface Address {
  combat: string;
  combatant: string;
}

export function addressOf(combatant: Fighter | undefined): Address {
  if (combatant?.documentName !== "Combatant") refuse("initiative.notACombatant");
  return { combat: combatant.parent?.id ?? "", combatant: combatant.id ?? "" };
}

export const fightOf = ({ combat }: Pick<Address, "combat">): Fight =>
  game.combats.get(combat) ?? refuse("request.gone");

export const fighterAt = (address: Address): Fighter | undefined => fightOf(address).combatants.get(address.combatant);
