// The turn order of a combat whose rules change it. The module's Combat subclass sorts by this.
import type { Combat5e, Combatant5e } from "./combat";
import { Flag, update } from "./flags";
import { logError } from "./notify";
import * as s from "./schema";

export interface TurnPosition {
  round: number;
  turn: number | null;
}

export interface RoundProgress {
  acted: string[];
  /** Undefined between two turns. */
  current: Combatant5e | undefined;
}

/** A turn controller decides who acts next, in place of the initiative order. */
export interface TurnController {
  placesIn(combat: Combat5e): Record<string, number> | undefined;
  roundProgress(combat: Combat5e): RoundProgress;
  /**
   * Called when a user moves to another turn. Resolving to true cancels their update, and the controller moves instead.
   */
  intercept(combat: Combat5e, to: TurnPosition, direction: number): Promise<boolean>;
  /** True when the round is over and nobody has been given the first turn of the next one. */
  isBetweenRounds(combat: Combat5e): boolean;
  /** True when the combatant is acting in the slot that its own initiative earned. */
  isInOwnSlot(combatant: Combatant5e): boolean;
  giveTurnBack(combat: Combat5e): Promise<unknown>;
}

export type InitiativeBonus = (combatant: Combatant5e, round: number) => number;

/** When the order changes during a round, those who have acted stay at the top until it ends, so nobody acts twice. */
const actedFirstFlag = new Flag("actedFirst", s.object({ round: s.integer(), ids: s.list(s.string()) }));

const LAST = Number.MAX_SAFE_INTEGER;

export let turnController: TurnController | undefined;
const bonuses = new Set<InitiativeBonus>();

export function bonusIn(combatant: Combatant5e, round: number): number {
  let sum = 0;
  for (const bonus of bonuses) sum += bonus(combatant, round);
  return sum;
}

/** This reads the source data, because a combatant is prepared before its combat is. */
export const storedRound = (combatant: Combatant5e): number => combatant.parent?._source.round ?? 0;

export function initiativeForRound(combatant: Combatant5e, round: number): number | null {
  const stored = combatant._source.initiative;
  const isRaised = bonusIn(combatant, round) || bonusIn(combatant, storedRound(combatant));
  return isRaised && typeof stored === "number" ? stored + bonusIn(combatant, round) : (combatant.initiative ?? null);
}

/** Returns true if an update to the Combat document alone can change the turn order. */
export const isReordered = (combat: Combat5e): boolean =>
  !!turnController || bonuses.size > 0 || !!actedFirstFlag.get(combat);

/** A lower place acts earlier. Initiative breaks ties. */
export function placeOf({ id, parent: combat }: Combatant5e, round = combat?.round): number {
  if (!combat || !id) return LAST;
  const places = turnController?.placesIn(combat);
  if (places) return places[id] ?? LAST;
  const actedFirst = actedFirstFlag.get(combat);
  return actedFirst && actedFirst.round === round && actedFirst.ids.includes(id) ? actedFirst.ids.indexOf(id) : LAST;
}

export function progressByTurnIndex(combat: Combat5e): RoundProgress {
  if (!combat.started) return { acted: [], current: undefined };
  const acted = combat.turns.slice(0, (combat.turn ?? -1) + 1).map(({ id }) => id ?? "");
  return { acted, current: combat.combatant ?? undefined };
}

export const roundProgress = (combat: Combat5e): RoundProgress =>
  turnController?.roundProgress(combat) ?? progressByTurnIndex(combat);

export const currentCombatant = (combat: Combat5e | null | undefined): Combatant5e | undefined =>
  combat ? roundProgress(combat).current : undefined;

export function hasReachedTurn({ id, parent: combat }: Combatant5e, round: number): boolean {
  if (combat?.round !== round) return (combat?.round ?? 0) > round;
  return roundProgress(combat).acted.includes(id ?? "");
}

export function hasFinishedTurn(combatant: Combatant5e, round: number): boolean {
  const isCurrent = combatant.parent?.round === round && currentCombatant(combatant.parent) === combatant;
  return !isCurrent && hasReachedTurn(combatant, round);
}

export const directionTo = (from: TurnPosition, to: TurnPosition): number =>
  Math.sign(to.round - from.round || (to.turn ?? -1) - (from.turn ?? -1));

/** Keeps these combatants at the top for the rest of the round, and gives the last of them the turn. */
export async function keepActedFirst(combat: Combat5e, ids = roundProgress(combat).acted): Promise<void> {
  if (!ids.length || turnController?.placesIn(combat)) return;
  const actedFirst = actedFirstFlag.change(combat, { round: combat.round, ids });
  await update(combat, { ...actedFirst, turn: ids.length - 1 }, { turnEvents: false });
}

/** Lets a combatant's initiative decide its place again. */
export async function releaseFromOrder({ id, parent: combat }: Combatant5e): Promise<void> {
  const actedFirst = actedFirstFlag.get(combat);
  if (!combat || !actedFirst?.ids.includes(id ?? "")) return;
  const ids = actedFirst.ids.filter((other) => other !== id);
  await update(combat, actedFirstFlag.change(combat, { ...actedFirst, ids }), { turnEvents: false });
}

const actedBefore = new Map<Combat5e, string[]>();

/** Resolves once those who had acted when a rule was last switched are back at the top of the order. */
export let orderRestored: Promise<unknown> = Promise.resolve();

async function keepActedFirstAfterSwitch(): Promise<void> {
  const entries = game.user?.isActiveGM ? [...actedBefore] : [];
  actedBefore.clear();
  for (const [combat, acted] of entries) {
    const present = acted.filter((id) => combat.combatants.has(id));
    if (present.some((id, index) => combat.turns[index]?.id !== id)) await keepActedFirst(combat, present);
  }
}

function reorder(change: () => void): void {
  const combats = game.combats?.contents ?? [];
  for (const combat of combats) if (!actedBefore.has(combat)) actedBefore.set(combat, roundProgress(combat).acted);
  change();
  for (const combat of combats) {
    combat.reset();
    combat.setupTurns();
  }
  // This waits for all rules to be switched, because a rule whose options change is stopped and started again.
  orderRestored = orderRestored.then(keepActedFirstAfterSwitch).catch(logError);
}

export const setTurnController = (next: TurnController | undefined): void => reorder(() => (turnController = next));

/** Adds a bonus to each combatant's prepared initiative, which may differ by round. Returns a function that removes it. */
export function addInitiativeBonus(bonus: InitiativeBonus): () => void {
  reorder(() => bonuses.add(bonus));
  return () => reorder(() => bonuses.delete(bonus));
}
