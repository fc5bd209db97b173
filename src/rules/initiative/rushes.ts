// The bursts of speed declared in a fight.
import type { Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import { isOn } from "../../rulebook/rule";
import * as s from "../../foundry/schema";

export interface Rush {
  /** The round in which it was declared. */
  round: number;
  bonus: number;
}

/** On the combat, by combatant id. */
export const rushesFlag = new Flag("rushes", s.unchecked<Record<string, Rush>>());

/** Reads the stored data, as a combatant is prepared before its combat is. */
export const rushOf = (combatant: Combatant5e): Rush | undefined =>
  rushesFlag.get(combatant.parent?._source)?.[combatant.id ?? ""];

export const hasRushed = (combatant: Combatant5e, round: number): boolean =>
  isOn("burst-of-speed") && round > (rushOf(combatant)?.round ?? Infinity);
