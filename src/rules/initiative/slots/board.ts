// Derives the state of a combat's slots from its stored progress and its combatants.
import { isLair } from "../../../dnd5e/lairs";
import { rolledOrder, type Combat5e, type Combatant5e } from "../../../foundry/combat";
import { initiativeForRound, progressByTurnIndex, type RoundProgress } from "../../../foundry/turn-order";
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

export function participantsOf(combat: Combat5e, round: number): Participants {
  const entrants = rolledOrder(combat, round).map((combatant) => ({
    id: combatant.id ?? "",
    side: sideOf(combatant),
    value: initiativeForRound(combatant, round),
    able: !combatant.isDefeated,
  }));
  const { blocks, blocksBy, monstersKeepOrder } = slotOptions();
  const participants = { entrants, left: leftSlots(combat), monstersKeepOrder };
  return blocks ? formBlocks(participants, blocksBy) : participants;
}

/** Returns the stored progress, unless turns have passed without it because no GM was online or the rule was off. */
function currentProgress(combat: Combat5e): Progress | undefined {
  const stored = storedProgress(combat);
  const last = stored?.seats.at(-1)?.combatant;
  if (stored && last && !combat.combatants.has(last)) return { ...stored, open: true };
  const current = combat.started ? combat.combatant?.id : undefined;
  return stored?.round === combat.round && last === current ? stored : undefined;
}

function progressByOrder(combat: Combat5e): Progress {
  const seats = seatInOrder(progressByTurnIndex(combat).acted, participantsOf(combat, combat.round));
  return { seats, round: combat.round, order: combat.turns.map(({ id }) => id ?? ""), past: [] };
}

export function slotRoundProgress(combat: Combat5e): RoundProgress {
  const progress = currentProgress(combat);
  if (!progress) return progressByTurnIndex(combat);
  const acted = progress.seats.map(({ combatant }) => combatant);
  return { acted, current: progress.open ? undefined : combat.combatants.get(acted.at(-1) ?? "") };
}

export interface Round {
  number: number;
  participants: Participants;
  seats: Seat[];
}

export interface Board {
  progress: Progress;
  /** The combatant whose turn it is or, while a slot is open, whose turn just ended. */
  last: Combatant5e | undefined;
  /** The round of the next slot, which is the next round once everyone has acted. */
  coming: Round;
  /** The slot that is waiting to be filled, and who may fill it. */
  open?: { slot: Slot; candidates: Combatant5e[] };
}

export function boardOf(combat: Combat5e): Board {
  const progress = currentProgress(combat) ?? progressByOrder(combat);
  const { round, seats, skipping } = progress;
  const participants = participantsOf(combat, round);
  const goesOn = round > 0 && !skipping && waitingIn(participants, seats).length > 0;
  const coming = goesOn
    ? { number: round, participants, seats }
    : { number: round + 1, participants: participantsOf(combat, round + 1), seats: [] };
  const slot = progress.open && hasBegun(combat) ? slotsToCome(coming.participants, coming.seats)[0] : undefined;
  const candidates = slot
    ? candidatesFor(slot, coming.participants, coming.seats).flatMap(({ id }) => combat.combatants.get(id) ?? [])
    : [];
  return {
    progress,
    coming,
    last: combat.combatants.get(seats.at(-1)?.combatant ?? ""),
    open: slot && { slot, candidates },
  };
}

/** Returns the board if a slot is open. Otherwise it returns quickly without building one. */
export function openBoardOf(combat: Combat5e | null | undefined): Board | undefined {
  const board = combat && currentProgress(combat)?.open ? boardOf(combat) : undefined;
  return board?.open && board;
}

/** Returns the combatant whose turn it is. */
export const actingCombatantOf = ({ progress, last }: Board): Combatant5e | undefined =>
  progress.open ? undefined : last;

export const isBetweenRounds = (combat: Combat5e): boolean => (openBoardOf(combat)?.coming.number ?? 0) > combat.round;

export function isInOwnSlot(combatant: Combatant5e): boolean {
  const board = combatant.parent && boardOf(combatant.parent);
  return !!board && actingCombatantOf(board) === combatant && board.progress.seats.at(-1)?.id === combatant.id;
}
