// Foundry fires no turn events while no GM is online, so a returning GM works out which turns have passed.
import { turnsOfRound, type Combat5e, type Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { hasReachedTurn } from "../../foundry/turn-order";

export interface MissedEvent {
  phase: "start" | "end";
  combatant: Combatant5e;
  round: number;
}

/** The latest turn that a GM's client has handled. */
export const lastTurnFlag = new Flag("lastTurnSeen", s.object({ round: s.integer(), combatant: s.string() }));

/** If more rounds than this were missed, the combat was played with the module disabled. */
const MOST_ROUNDS = 10;

/** Returns every start and end of a turn since the last one that a GM handled, in order. */
export function missedEvents(combat: Combat5e): MissedEvent[] {
  const isFirstTurn = combat.round === 1 && combat.turn === 0;
  const last = lastTurnFlag.get(combat) ?? (isFirstTurn && { round: 1, combatant: "" });
  if (!last || combat.round - last.round > MOST_ROUNDS) return [];
  const events: MissedEvent[] = [];
  for (let round = last.round; round <= combat.round; round++) {
    const order = turnsOfRound(combat, round);
    const first = round === last.round ? order.findIndex(({ id }) => id === last.combatant) : -1;
    const current = round === combat.round ? (combat.turn ?? -1) : order.length;
    for (const [index, combatant] of order.entries()) {
      if (index < first || index > current || !hasReachedTurn(combatant, round)) continue;
      if (index !== first && combatant.isDefeated && combat.settings.skipDefeated) continue;
      if (index !== first) events.push({ phase: "start", combatant, round });
      if (index !== current) events.push({ phase: "end", combatant, round });
    }
  }
  return events;
}
