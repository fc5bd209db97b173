// The slots of one fight: what the combat stores, and what follows from that and its combatants.
import { initiativeIn, rolledOrder, type Combat5e, type Combatant5e } from "../../../foundry/combat";
import { Flag } from "../../../foundry/flags";
import { hasBegun } from "../../../play/combat/fights";
import {
  candidatesFor,
  seatInOrder,
  slotsToCome,
  waitingIn,
  type Field,
  type Seat,
  type Side,
  type Slot,
} from "./order";
import * as s from "../../../foundry/schema";

export interface Progress {
  round: number;
  /** This round's filled slots. The last is the current turn. */
  seats: Seat[];
  /** Combatant ids in the order that Foundry sees. */
  order: string[];
  /** The seats of the latest earlier rounds, oldest first, for going back. */
  past: Seat[][];
  /** The current turn is over, and the next slot waits to be filled. */
  open?: boolean;
  /** The open slot was given back: the turn before it has had its end, and the slot is nobody's by default. */
  givenBack?: boolean;
  /** The GM has passed over the rest of this round. */
  skipping?: boolean;
  /** Who takes the GM slots that follow, in a run. */
  group?: string[];
}

export const progressFlag = new Flag("slots", s.unchecked<Progress>());
export const leftSlotsFlag = new Flag("slotsLeft", s.unchecked<Slot[]>());

/** Sides that the GM has set, by combatant id. */
export const sidesFlag = new Flag("slotSides", s.unchecked<Record<string, Side>>());

export function sideOf(combatant: Combatant5e): Side {
  const chosen = sidesFlag.get(combatant.parent)?.[combatant.id ?? ""];
  if (chosen) return chosen;
  if (!combatant.actor) return "fixed";
  return combatant.actor.hasPlayerOwner ? "players" : "gm";
}

export function fieldOf(combat: Combat5e, round: number): Field {
  const entrants = rolledOrder(combat, round).map((combatant) => ({
    id: combatant.id ?? "",
    side: sideOf(combatant),
    value: initiativeIn(combatant, round),
    able: !combatant.isDefeated,
  }));
  return { entrants, left: (leftSlotsFlag.get(combat) ?? []).filter(({ id }) => !combat.combatants.has(id)) };
}

/** The stored progress; or, where turns went by without it (no GM online, the rule off), what Foundry's order says. */
function progressOf(combat: Combat5e): Progress {
  const stored = progressFlag.get(combat);
  const last = stored?.seats.at(-1)?.combatant;
  if (stored && last && !combat.combatants.has(last)) return { ...stored, open: true };
  if (stored?.round === combat.round && last === (combat.started ? combat.combatant?.id : undefined)) return stored;
  const order = combat.turns.map(({ id }) => id ?? "");
  const acted = combat.started ? order.slice(0, (combat.turn ?? -1) + 1) : [];
  return { round: combat.round, order, past: [], seats: seatInOrder(acted, fieldOf(combat, combat.round)) };
}

/** A round as it stands. */
export interface Round {
  number: number;
  field: Field;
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
  const progress = progressOf(combat);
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

/** The combatant whose turn is under way. */
export const holderOf = ({ progress, last }: Board): Combatant5e | undefined => (progress.open ? undefined : last);
