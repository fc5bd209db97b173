// Foundry works out whose turn ends and starts from indexes, so it names the wrong combatant when the same update
// changes the order. Code that makes such an update calls `changeTurn` with the right combatants.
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

export interface TurnChange {
  ending?: Combatant5e;
  starting?: Combatant5e;
}

/** The turn events of a `changeTurn` call that have not fired yet. */
interface PendingEvents {
  end?: TurnEvent;
  start?: TurnEvent;
  /** Foundry's own turn events for the same update. */
  running?: Promise<unknown>;
}

const pendingEvents = new WeakMap<Combat5e, PendingEvents>();

/** Returns the event that should fire instead of Foundry's, or undefined if none should. */
export function correctEvent(combat: Combat5e, phase: "start" | "end", given: TurnEvent): TurnEvent | undefined {
  // Foundry passes a number instead of a context when the index stays the same (foundryvtt/foundryvtt#13085).
  const context = typeof given.context === "object" ? given.context : contextAt(combat);
  const pending = pendingEvents.get(combat);
  if (pending) {
    if (context.skipped) return undefined;
    const event = pending[phase];
    pending[phase] = undefined;
    return event;
  }
  // While a controller sets the order, turn events only come from `changeTurn`.
  if (turnController?.placesIn(combat)) return undefined;
  const mayBeWrong = phase === "end" && !context.skipped && isReordered(combat);
  const previous = mayBeWrong ? combat.combatants.get(combat.previous?.combatantId ?? "") : undefined;
  return { combatant: previous ?? given.combatant, context };
}

/** Lets `changeTurn` await Foundry's turn events, which Foundry itself does not await. */
export function trackTurnEvents(combat: Combat5e, running: Promise<unknown>): void {
  const pending = pendingEvents.get(combat);
  if (pending) pending.running = running;
}

const contextAt = ({ round, turn }: TurnPosition): TurnContext => ({ round, turn: turn ?? 0, skipped: false });

/** Runs an update that moves the combat to `to`, and fires the turn events for exactly these combatants. */
export async function changeTurn(
  combat: Combat5e,
  to: TurnPosition,
  { ending, starting }: TurnChange,
  write: () => Promise<unknown>,
): Promise<void> {
  const pending: PendingEvents = {
    end: ending && { combatant: ending, context: contextAt(combat) },
    start: starting && { combatant: starting, context: contextAt(to) },
  };
  pendingEvents.set(combat, pending);
  try {
    await write();
    await pending.running;
    // Foundry may fire no event if the index is unchanged, as it is after the current combatant was deleted.
    if (pending.end) await combat["_onEndTurn"](pending.end.combatant as Combatant.Stored, pending.end.context);
    if (pending.start) await combat["_onStartTurn"](pending.start.combatant as Combatant.Stored, pending.start.context);
  } finally {
    pendingEvents.delete(combat);
  }
}

/**
 * Moves a combat to another turn in one update, together with `changes`. Only the active GM's controller calls this.
 */
export function stepTo(
  combat: Combat5e,
  to: TurnPosition,
  changes: Changes,
  { direction, ...change }: TurnChange & { direction: number },
): Promise<void> {
  const worldTime = { delta: combat.getTimeDelta(combat.round, combat.turn, to.round, to.turn) };
  const write = (): Promise<void> => update(combat, { ...to, ...changes }, { direction, worldTime, directed: true });
  return changeTurn(combat, to, change, write);
}
