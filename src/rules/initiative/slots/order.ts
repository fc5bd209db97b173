// Works out which slots a round has and who may fill the next one, using plain values only.

export const SIDES = ["players", "gm", "fixed"] as const;

/** A "fixed" combatant, such as a lair, keeps its own slot and takes no other. */
export type Side = (typeof SIDES)[number];

export interface Slot {
  /** The id of the combatant whose roll created the slot. */
  id: string;
  side: Side;
  value: number | null;
}

/** An entrant is a combatant, with the slot that its roll created. */
export interface Entrant extends Slot {
  able: boolean;
}

/** A seat is a slot that has been filled. */
export interface Seat extends Slot {
  combatant: string;
}

export interface Participants {
  entrants: Entrant[];
  /** The slots of combatants that have been removed. */
  left: Slot[];
  /** A side that has started to act finishes before the other side begins. */
  inBlocks?: boolean;
  /** Each of the GM's combatants keeps its own slot. */
  monstersKeepOrder?: boolean;
}

/** Returns a function that gives a slot's team. The members of a team share their slots. */
function teamsIn({ monstersKeepOrder }: Participants): (slot: Slot) => string {
  return ({ id, side }) => (side === "fixed" || (side === "gm" && monstersKeepOrder) ? id : side);
}

const byValue = (a: Slot, b: Slot): number =>
  (b.value ?? -Number.MAX_SAFE_INTEGER) - (a.value ?? -Number.MAX_SAFE_INTEGER);

/** Gives all slots of a side one value, which is the best or the average of its rolls. The players win a tie. */
export function formBlocks(participants: Participants, by: string | undefined): Participants {
  const valueOf = (side: Side): number | null => {
    const rolls = [...participants.entrants, ...participants.left].flatMap((slot) =>
      slot.side === side ? (slot.value ?? []) : [],
    );
    if (!rolls.length) return null;
    return by === "average" ? rolls.reduce((sum, roll) => sum + roll) / rolls.length : Math.max(...rolls);
  };
  const entrants = SIDES.flatMap((side) => {
    const members = participants.entrants.filter((entrant) => entrant.side === side);
    const value = valueOf(side);
    return side === "fixed" ? members : members.map((entrant) => ({ ...entrant, value }));
  });
  return { ...participants, entrants: entrants.sort(byValue), left: [], inBlocks: true };
}

export function waitingIn({ entrants }: Participants, seats: Seat[]): Entrant[] {
  const acted = new Set(seats.map(({ combatant }) => combatant));
  return entrants.filter(({ id, able }) => able && !acted.has(id));
}

/**
 * Returns the remaining slots, highest first. A side has one for each waiting member, so a loss costs its last slot.
 */
export function slotsToCome(participants: Participants, seats: Seat[]): Slot[] {
  const teamOf = teamsIn(participants);
  const unplaced = new Map<string, Entrant[]>();
  for (const entrant of waitingIn(participants, seats)) {
    const team = unplaced.get(teamOf(entrant)) ?? [];
    unplaced.set(teamOf(entrant), team);
    team.push(entrant);
  }
  const filled = new Set(seats.map(({ id }) => id));
  const free = [...participants.entrants, ...participants.left].filter(({ id }) => !filled.has(id)).sort(byValue);
  const slots = free.filter((slot) => unplaced.get(teamOf(slot))?.shift());
  // A side only has too few slots if someone changed sides after their own slot was filled.
  const spare = [...unplaced.values()].flat();
  const toCome = [...slots, ...spare].map(({ id, side, value }) => ({ id, side, value })).sort(byValue);
  const acting = participants.inBlocks ? seats.at(-1)?.side : undefined;
  if (!acting || acting === "fixed") return toCome;
  return [...toCome.filter(({ side }) => side === acting), ...toCome.filter(({ side }) => side !== acting)];
}

export function candidatesFor(slot: Slot, participants: Participants, seats: Seat[]): Entrant[] {
  const teamOf = teamsIn(participants);
  return waitingIn(participants, seats).filter((entrant) => teamOf(entrant) === teamOf(slot));
}

/** Returns seats for combatants that acted in this order, each in the highest slot left to its side. */
export function seatInOrder(ids: string[], participants: Participants): Seat[] {
  const teamOf = teamsIn(participants);
  const byId = new Map(participants.entrants.map((entrant) => [entrant.id, entrant]));
  const free = [...participants.entrants, ...participants.left].sort(byValue);
  return ids.flatMap((id) => {
    const entrant = byId.get(id);
    const slot =
      entrant &&
      free.splice(
        free.findIndex((other) => teamOf(other) === teamOf(entrant)),
        1,
      )[0];
    return slot ? [{ id: slot.id, side: slot.side, value: slot.value, combatant: id }] : [];
  });
}

/**
 * Returns Foundry's turn order: those who have acted, a placeholder of the right side for each remaining slot, and then
 * those who cannot act. Placeholders keep their previous order, so that the tracker's rows move as little as possible.
 */
export function turnOrder(participants: Participants, seats: Seat[], previous: string[]): string[] {
  const teamOf = teamsIn(participants);
  const place = new Map(previous.map((id, index) => [id, index]));
  // The placeholder of the slot that was just filled swaps places with the combatant who filled it.
  const displaced = previous[seats.length - 1];
  if (displaced) place.set(displaced, place.get(seats.at(-1)?.combatant ?? "") ?? place.size);
  const waiting = waitingIn(participants, seats).sort(
    (a, b) => (place.get(a.id) ?? place.size) - (place.get(b.id) ?? place.size),
  );
  const placeholders = slotsToCome(participants, seats).flatMap((slot) =>
    waiting.splice(
      waiting.findIndex((entrant) => teamOf(entrant) === teamOf(slot)),
      1,
    ),
  );
  const present = new Set(participants.entrants.map(({ id }) => id));
  const acted = seats.map(({ combatant }) => combatant).filter((id) => present.has(id));
  return [...new Set([...acted, ...placeholders.map(({ id }) => id), ...present])];
}
