// The slots of one fight: what follows from its progress and its combatants.
import { isLair } from "../../../dnd5e/lairs";
import { rolledOrder, type Combat5e, type Combatant5e } from "../../../foundry/combat";
import { initiativeIn, roundByOrder, type RoundSoFar } from "../../../foundry/turn-order";
import { hasBegun } from "../../../game/combat/combats";
import { slotOptions } from "./options";
import {
  candidatesFor,
  formBlocks,
  seatInOrder,
  slotsToCome,
  waitingIn,
  type Participants,
  type Seat,
  type Side,
  type Slot,
} from "./order";
import { leftSlotsFlag, sidesFlag, storedProgress, type Progress } from "./progress";

export const leftSlots = (combat: Combat5e): Slot[] =>
  Object.values(leftSlotsFlag.get(combat) ?? {}).filter(({ id }) => !combat.combatants.has(id));

export function sideOf(combatant: Combatant5e): Side {
  const chosen = sidesFlag.get(combatant.parent)?.[combatant.id ?? ""];
  if (chosen) return chosen;
  if (!combatant.actor || isLair(combatant.actor)) return "fixed";
  return combatant.actor.hasPlayerOwner ? "players" : "gm";
}

export function fieldOf(combat: Combat5e, round: number): Participants {
  const entrants = rolledOrder(combat, round).map((combatant) => ({
    id: combatant.id ?? "",
    side: sideOf(combatant),
    value: initiativeIn(combatant, round),
    able: !combatant.isDefeated,
  }));
  const { blocks, blocksBy, monstersKeepOrder } = slotOptions();
  const field = { entrants, left: leftSlots(combat), monstersKeepOrder };
  return blocks ? formBlocks(field, blocksBy) : field;
}

/** The stored progress, unless turns have gone by without it: with no GM online, or the rule off. */
function currentProgress(combat: Combat5e): Progress | undefined {
  const stored = storedProgress(combat);
  const last = stored?.seats.at(-1)?.combatant;
  if (stored && last && !combat.combatants.has(last)) return { ...stored, open: true };
  const current = combat.started ? combat.combatant?.id : undefined;
  return stored?.round === combat.round && last === current ? stored : undefined;
}

function progressByOrder(combat: Combat5e): Progress {
  const seats = seatInOrder(roundByOrder(combat).acted, fieldOf(combat, combat.round));
  return { seats, round: combat.round, order: combat.turns.map(({ id }) => id ?? ""), past: [] };
}

export function roundSoFar(combat: Combat5e): RoundSoFar {
  const progress = currentProgress(combat);
  if (!progress) return roundByOrder(combat);
  const acted = progress.seats.map(({ combatant }) => combatant);
  return { acted, current: progress.open ? undefined : combat.combatants.get(acted.at(-1) ?? "") };
}

/** A round as it stands. */
export interface Round {
  number: number;
  field: Participants;
  seats: Seat[];
}

export interface Board {
  progress: Progress;
  /** Whose turn it is, or has just been while a slot is open. */
  last: Combatant5e | undefined;
  /** The round that the next slot belongs to: this one, or the next when all have acted. */
  coming: Round;
  /** The slot that waits to be filled, if one does, and who may fill it. */
  open?: { slot: Slot; candidates: Combatant5e[] };
}

export function boardOf(combat: Combat5e): Board {
  const progress = currentProgress(combat) ?? progressByOrder(combat);
  const { round, seats, skipping } = progress;
  const field = fieldOf(combat, round);
  const goesOn = round > 0 && !skipping && waitingIn(field, seats).length > 0;
  const coming = goesOn
    ? { number: round, field, seats }
    : { number: round + 1, field: fieldOf(combat, round + 1), seats: [] };
  const slot = progress.open && hasBegun(combat) ? slotsToCome(coming.field, coming.seats)[0] : undefined;
  const candidates = slot
    ? candidatesFor(slot, coming.field, coming.seats).flatMap(({ id }) => combat.combatants.get(id) ?? [])
    : [];
  return {
    progress,
    coming,
    last: combat.combatants.get(seats.at(-1)?.combatant ?? ""),
    open: slot && { slot, candidates },
  };
}

/** The board while a slot is open. At any other time this costs next to nothing. */
export function openBoardOf(combat: Combat5e | null | undefined): Board | undefined {
  const board = combat && currentProgress(combat)?.open ? boardOf(combat) : undefined;
  return board?.open && board;
}

/** The combatant whose turn is under way. */
export const holderOf = ({ progress, last }: Board): Combatant5e | undefined => (progress.open ? undefined : last);

export const isBetweenRounds = (combat: Combat5e): boolean => (openBoardOf(combat)?.coming.number ?? 0) > combat.round;

export function isInOwnSlot(combatant: Combatant5e): boolean {
  const board = combatant.parent && boardOf(combatant.parent);
  return !!board && holderOf(board) === combatant && board.progress.seats.at(-1)?.id === combatant.id;
}
