import { GameEvent, Subscription } from "../../core/events";
import type { Actor5e } from "../../dnd5e/documents";
import { type Combatant5e, extendCombat, extendCombatant } from "../../foundry/combat";
import { Flag, update } from "../../foundry/flags";
import { logError } from "../../foundry/notify";
import { patchOf } from "../../foundry/patch";
import * as s from "../../foundry/schema";
import { hasFinishedTurn, hasReachedTurn } from "../../foundry/turn-order";
import { gmTookOver } from "../events/world";
import { combatantOf, combatStepped } from "./combats";
import { lastTurnFlag, missedEvents } from "./missed-turns";

/** The last round in which `turnStarted` was emitted for each combatant, by id. */
const turnStartsFlag = new Flag("turnsHeard", s.record(s.number()));

const turnEndsFlag = new Flag("turnEndsHeard", s.record(s.number()));

/** A combatant who joined after the first round has only had a turn if one was recorded. */
export function hasHadATurn(combatant: Combatant5e): boolean {
  const turnStarts = turnStartsFlag.get(combatant.parent);
  const isNewcomer = !!turnStarts && (combatant.parent?.round ?? 0) > 1 && !turnStarts[combatant.id ?? ""];
  return hasFinishedTurn(combatant, 1) && !isNewcomer;
}

type TurnGameEvent = GameEvent<[combatant: Combatant5e, round: number]>;

const turnTracking = new Subscription(
  (on) => {
    on(gmTookOver, () => queue.add(catchUp));
    // Foundry fires no turn event when the combat goes back.
    on(combatStepped, (_combat, direction) => (direction < 0 ? queue.add(markCurrentTurns) : undefined));
    // Turns that passed before a rule was switched on must not count as missed.
    if (game.ready && game.user.isActiveGM) queue.add(markCurrentTurns).catch(logError);
  },
  ["CONFIG.Combat.documentClass.prototype._onStartTurn"],
);

/**
 * Emitted for the active GM once per round for each creature, even if the GM steps back and forward. A turn that
 * started with no GM online, or whose event was interrupted, is emitted when a GM is back. A listener must therefore be
 * safe to run twice. See also `nextTurnRound`.
 */
export const turnStarted: TurnGameEvent = new GameEvent(turnTracking, ({ actor }) => actor);

/** Works like `turnStarted`. It is not emitted when a creature delays its turn. */
export const turnEnded: TurnGameEvent = new GameEvent(turnTracking, ({ actor }) => actor);

const PHASES = { start: { event: turnStarted, flag: turnStartsFlag }, end: { event: turnEnded, flag: turnEndsFlag } };

type TurnPhase = keyof typeof PHASES;

const queue = new foundry.utils.Semaphore(1);

/** True while the turns that passed with no GM online are being emitted. */
let isCatchingUp = false;

/**
 * Returns the round in which the creature's turn will next start or end. Store it with anything that lasts until then,
 * and check it with `isDue`. A missed turn is emitted late, and must not end what was given after it.
 */
export function nextTurnRound(actor: Actor5e | null | undefined, phase: TurnPhase): number | undefined {
  const combatant = isCatchingUp ? undefined : combatantOf(actor);
  const combat = combatant?.parent;
  if (!combatant || !combat?.started) return undefined;
  const hasPassed = hasReachedTurn(combatant, combat.round) && (phase === "start" || combat.combatant !== combatant);
  return combat.round + Number(hasPassed);
}

/** Returns true if a turn event in `round` should end something that was stored with `nextTurnRound`. */
export const isDue = (dueRound: number | undefined, round: number): boolean =>
  !isCatchingUp || round >= (dueRound ?? 0);

async function emitTurnEvent(phase: TurnPhase, combatant: Combatant5e, round: number): Promise<void> {
  const { event, flag } = PHASES[phase];
  const { id, parent: combat } = combatant;
  if (!combat || !id || !game.combats.has(combat.id ?? "")) return;
  const isNew = (flag.get(combat)?.[id] ?? 0) < round;
  // The flag is stored last, so that the next GM emits the event again if this client disconnects.
  if (isNew) await event.run(combatant, round);
  const changes = {
    ...(isNew && patchOf(flag, combat, { ...flag.get(combat), [id]: round })),
    ...patchOf(lastTurnFlag, combat, { round, combatant: id }),
  };
  // A failure to store the flag must not stop the combat.
  if (Object.keys(changes).length && game.combats.has(combat.id ?? ""))
    await update(combat, changes, { render: false }).catch(() => undefined);
}

async function catchUp(): Promise<void> {
  isCatchingUp = true;
  try {
    for (const { phase, combatant, round } of game.combats.contents.flatMap(missedEvents))
      if (PHASES[phase].event.hasListeners) await emitTurnEvent(phase, combatant, round);
  } finally {
    isCatchingUp = false;
  }
}

async function markCurrentTurns(): Promise<void> {
  for (const combat of game.combats.filter(({ started }) => started)) {
    const changes = patchOf(lastTurnFlag, combat, { round: combat.round, combatant: combat.combatant?.id ?? "" });
    if (Object.keys(changes).length) await update(combat, changes, { render: false });
  }
}

export function watchTurns(): void {
  extendCombatant();
  extendCombat((phase, { combatant, context }) => {
    if (context.skipped || !PHASES[phase].event.hasListeners) return;
    // Foundry's turn events do not wait for this, so a listener may make requests.
    void queue.add(() => emitTurnEvent(phase, combatant, context.round));
  });
}
