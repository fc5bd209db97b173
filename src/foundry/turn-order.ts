// Who acts when, where a rule has a say in it. The module's Combat sorts by this.
import type { Combat5e, Combatant5e } from "./combat";
import { Flag, update } from "./flags";
import { logError } from "./notify";
import * as s from "./schema";

export interface TurnPosition {
  round: number;
  turn: number | null;
}

export interface RoundSoFar {
  /** The ids of those whose turn has come in this round, in order. */
  acted: string[];
  /** Whose turn is under way. Between two turns it is nobody's. */
  current: Combatant5e | undefined;
}

/** Decides who acts when, in place of initiative. */
export interface TurnController {
  /** The place of each combatant by id, or undefined for a fight that it has not ordered yet. */
  placesIn(combat: Combat5e): Record<string, number> | undefined;
  roundSoFar(combat: Combat5e): RoundSoFar;
  /** Someone wants to move to another turn. Resolve to true to take the step over, which stops their update. */
  intercept(combat: Combat5e, to: TurnPosition, direction: number): Promise<boolean>;
  /** Whether the round is over, and nobody has the first turn of the next one yet. */
  isBetweenRounds(combat: Combat5e): boolean;
  /** Whether the combatant has the turn in the place that its own initiative earned. */
  isInOwnSlot(combatant: Combatant5e): boolean;
  /** Takes the current turn away from whoever has it, so that it can be given again. */
  giveTurnBack(combat: Combat5e): Promise<unknown>;
}

/** What a combatant's initiative counts for in a round, over what is stored. */
export type InitiativeBonus = (combatant: Combatant5e, round: number) => number;

/** When the order changes in mid-round, those who have acted stay at the top until it ends. So nobody acts twice. */
const heldFlag = new Flag("actedFirst", s.object({ round: s.integer(), ids: s.list(s.string()) }));

const LAST = Number.MAX_SAFE_INTEGER;

export let turnController: TurnController | undefined;
let bonus: InitiativeBonus | undefined;

export const bonusIn: InitiativeBonus = (combatant, round) => bonus?.(combatant, round) ?? 0;

/** Reads the stored data, as a combatant is prepared before its combat is. */
export const storedRound = (combatant: Combatant5e): number => combatant.parent?._source.round ?? 0;

export function initiativeIn(combatant: Combatant5e, round: number): number | null {
  const stored = combatant._source.initiative;
  const isRaised = bonusIn(combatant, round) || bonusIn(combatant, storedRound(combatant));
  return isRaised && typeof stored === "number" ? stored + bonusIn(combatant, round) : (combatant.initiative ?? null);
}

/** Whether a change to the combat alone can change its order. */
export const isReordered = (combat: Combat5e): boolean => !!turnController || !!bonus || !!heldFlag.get(combat);

/** A lower place acts earlier. Initiative decides between equal places. */
export function placeOf({ id, parent: combat }: Combatant5e, round = combat?.round): number {
  if (!combat || !id) return LAST;
  const places = turnController?.placesIn(combat);
  if (places) return places[id] ?? LAST;
  const held = heldFlag.get(combat);
  return held && held.round === round && held.ids.includes(id) ? held.ids.indexOf(id) : LAST;
}

/** The round as Foundry's own order has it. */
export function roundByOrder(combat: Combat5e): RoundSoFar {
  if (!combat.started) return { acted: [], current: undefined };
  const acted = combat.turns.slice(0, (combat.turn ?? -1) + 1).map(({ id }) => id ?? "");
  return { acted, current: combat.combatant ?? undefined };
}

export const roundSoFar = (combat: Combat5e): RoundSoFar => turnController?.roundSoFar(combat) ?? roundByOrder(combat);

export const whoseTurn = (combat: Combat5e | null | undefined): Combatant5e | undefined =>
  combat ? roundSoFar(combat).current : undefined;

/** Whether the fight has come to the combatant's turn in a round, or gone past it. */
export function hasReachedTurn({ id, parent: combat }: Combatant5e, round: number): boolean {
  if (combat?.round !== round) return (combat?.round ?? 0) > round;
  return roundSoFar(combat).acted.includes(id ?? "");
}

export function hasFinishedTurn(combatant: Combatant5e, round: number): boolean {
  const isUnderWay = combatant.parent?.round === round && whoseTurn(combatant.parent) === combatant;
  return !isUnderWay && hasReachedTurn(combatant, round);
}

export const directionTo = (from: TurnPosition, to: TurnPosition): number =>
  Math.sign(to.round - from.round || (to.turn ?? -1) - (from.turn ?? -1));

/** For a GM: keeps these combatants at the top for the rest of the round. The last of them has the turn. */
export async function holdOrder(combat: Combat5e, ids = roundSoFar(combat).acted): Promise<void> {
  if (!ids.length || turnController?.placesIn(combat)) return;
  const held = heldFlag.change(combat, { round: combat.round, ids });
  await update(combat, { ...held, turn: ids.length - 1 }, { turnEvents: false });
}

/** For a GM: lets a combatant's initiative decide its place again. */
export async function releaseFromOrder({ id, parent: combat }: Combatant5e): Promise<void> {
  const held = heldFlag.get(combat);
  if (!combat || !held?.ids.includes(id ?? "")) return;
  const ids = held.ids.filter((other) => other !== id);
  await update(combat, heldFlag.change(combat, { ...held, ids }), { turnEvents: false });
}

/** Who had acted in each fight before a rule was switched. */
const actedBefore = new Map<Combat5e, string[]>();

function holdChangedOrders(): void {
  for (const [combat, acted] of game.user?.isActiveGM ? actedBefore : []) {
    const present = acted.filter((id) => combat.combatants.has(id));
    if (present.some((id, index) => combat.turns[index]?.id !== id)) holdOrder(combat, present).catch(logError);
  }
  actedBefore.clear();
}

function reorder(change: () => void): void {
  const combats = game.combats?.contents ?? [];
  for (const combat of combats) if (!actedBefore.has(combat)) actedBefore.set(combat, roundSoFar(combat).acted);
  change();
  for (const combat of combats) {
    combat.reset();
    combat.setupTurns();
  }
  // After the switch as a whole, as a rule whose options change is stopped and started again.
  queueMicrotask(holdChangedOrders);
}

/** Puts a director in charge, or none. */
export const setTurnController = (next: TurnController | undefined): void => reorder(() => (turnController = next));

/** Changes the prepared initiative of combatants from round to round, or stops doing so. */
export const raiseInitiative = (next: InitiativeBonus | undefined): void => reorder(() => (bonus = next));
