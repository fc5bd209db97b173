import { Consequence } from "../../core/consequences/consequence";
import type { Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { orderRestored } from "../../foundry/turn-order";
import { moveInitiative } from "../../game/actions/initiative";

// A delay lowers a combatant's stored initiative. If it only lasts for its round, a bonus makes up for it afterwards.

/** For each round in which the combatant delayed, the initiative that it gets back afterwards. */
const delaysFlag = new Flag("delays", s.record(s.number()));

export const hasDelayed = (combatant: Combatant5e, round: number): boolean =>
  round in (delaysFlag.get(combatant) ?? {});

export const initiativeGivenBack = (combatant: Combatant5e, round: number): number =>
  Object.entries(delaysFlag.get(combatant) ?? {}).reduce((sum, [from, by]) => sum + (Number(from) < round ? by : 0), 0);

export function planDelayRecord(
  consequence: Consequence,
  combatant: Combatant5e,
  round: number,
  givenBack: number,
): void {
  const delays = delaysFlag.get(combatant) ?? {};
  consequence.setFlag(combatant, delaysFlag, { ...delays, [round]: (delays[round] ?? 0) + givenBack });
}

/** Call this once the bonus is gone. It stores what the bonus would have given back. */
export async function endDelays(): Promise<void> {
  await orderRestored;
  for (const combatant of game.combats.contents.flatMap(({ combatants }) => combatants.contents)) {
    if (!delaysFlag.get(combatant)) continue;
    const consequence = new Consequence(undefined);
    const givenBack = initiativeGivenBack(combatant, Infinity);
    if (givenBack) moveInitiative(consequence, combatant, (initiative) => initiative + givenBack);
    await consequence.setFlag(combatant, delaysFlag, undefined).commit();
  }
}
