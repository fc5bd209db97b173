// The bursts of speed declared in a fight.
import type { Fighter } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { isOn } from "../../rulebook/rule";

export interface Rush {
  /** The round in which it was declared. */
  round: number;
  bonus: number;
}

/** On the combat, by combatant id. */
export const rushesFlag = new Flag<Record<string, Rush>>("rushes");

/** Reads the stored data, as a combatant is prepared before its combat is. */
export const rushOf = (combatant: Fighter): Rush | undefined =>
  rushesFlag.get(combatant.parent?._source)?.[combatant.id ?? ""];

export const hasRushed = (combatant: Fighter, round: number): boolean =>
  isOn("burst-of-speed") && round > (rushOf(combatant)?.round ?? Infinity);
