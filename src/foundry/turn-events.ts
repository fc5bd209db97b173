// Foundry works out whose turn ends and starts from indexes, so it may name the wrong creature when the order changes
// in the same update. Whoever makes such a change says here which turns it ends and starts.
import type { Combat5e, Combatant5e } from "./combat";
import { update } from "./flags";
import type { Changes } from "./module";
import { isReordered, turnController, type TurnPosition } from "./turn-order";

export interface TurnContext {
  round: number;
  turn: number;
  skipped: boolean;
}

export interface TurnEvent {
  combatant: Combatant5e;
  context: TurnContext;
}

export interface Handover {
  ending?: Combatant5e;
  starting?: Combatant5e;
}

/** The events of a handover that have not been raised yet. */
interface Owed {
  end?: TurnEvent;
  start?: TurnEvent;
  /** Foundry's own run of events for the same update. */
  running?: Promise<unknown>;
}

const owedBy = new WeakMap<Combat5e, Owed>();

/** The event to raise in place of the one that Foundry is raising, if any. */
export function correctEvent(combat: Combat5e, edge: "start" | "end", given: TurnEvent): TurnEvent | undefined {
  // Foundry passes a bare number when the turn changes hands in one place (foundryvtt/foundryvtt#13085).
  const context = typeof given.context === "object" ? given.context : contextAt(combat);
  const owed = owedBy.get(combat);
  if (owed) {
    if (context.skipped) return undefined;
    const event = owed[edge];
    owed[edge] = undefined;
    return event;
  }
  // In a directed fight, turns change hands only by a handover.
  if (turnController?.placesIn(combat)) return undefined;
  const mayBeWrong = edge === "end" && !context.skipped && isReordered(combat);
  const previous = mayBeWrong ? combat.combatants.get(combat.previous?.combatantId ?? "") : undefined;
  return { combatant: previous ?? given.combatant, context };
}

/** Lets a handover wait for Foundry's events, which Foundry itself does not wait for. */
export function noteRunningEvents(combat: Combat5e, running: Promise<unknown>): void {
  const owed = owedBy.get(combat);
  if (owed) owed.running = running;
}

const contextAt = ({ round, turn }: TurnPosition): TurnContext => ({ round, turn: turn ?? 0, skipped: false });

/** Makes a write that takes the fight to `to`, and sees that exactly these turns end and start. For the active GM. */
export async function handOver(
  combat: Combat5e,
  to: TurnPosition,
  { ending, starting }: Handover,
  write: () => Promise<unknown>,
): Promise<void> {
  const owed: Owed = {
    end: ending && { combatant: ending, context: contextAt(combat) },
    start: starting && { combatant: starting, context: contextAt(to) },
  };
  owedBy.set(combat, owed);
  try {
    await write();
    await owed.running;
    // Foundry may raise nothing when the index stays, as it does after the current combatant was deleted.
    if (owed.end) await combat["_onEndTurn"](owed.end.combatant as Combatant.Stored, owed.end.context);
    if (owed.start) await combat["_onStartTurn"](owed.start.combatant as Combatant.Stored, owed.start.context);
  } finally {
    owedBy.delete(combat);
  }
}

/** Moves a directed fight to `to` in one write, along with `changes`. For the active GM. */
export function stepTo(
  combat: Combat5e,
  to: TurnPosition,
  changes: Changes,
  { direction, ...handover }: Handover & { direction: number },
): Promise<void> {
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, to.round, to.turn) };
  const write = (): Promise<void> => update(combat, { ...to, ...changes }, { direction, worldTime, directed: true });
  return handOver(combat, to, handover, write);
}
