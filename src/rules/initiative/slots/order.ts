// Which slots a round has, and who may fill the next. Plain values in and out.

/** A "fixed" combatant, such as a lair, keeps its own slot and takes no other. */
export type Side = "players" | "gm" | "fixed";

export interface Slot {
  /** The id of the combatant whose roll made it. */
  id: string;
  side: Side;
  value: number | null;
}

/** A combatant, with the slot that its roll made. */
export interface Entrant extends Slot {
  able: boolean;
}

/** A slot that has been filled. */
export interface Seat extends Slot {
  combatant: string;
}

export interface Field {
  /** By initiative. */
  entrants: Entrant[];
  /** The slots of combatants that have been removed. */
  left: Slot[];
}

const teamOf = ({ id, side }: Slot): string => (side === "fixed" ? id : side);

const byValue = (a: Slot, b: Slot): number =>
  (b.value ?? -Number.MAX_SAFE_INTEGER) - (a.value ?? -Number.MAX_SAFE_INTEGER);

export function waitingIn({ entrants }: Field, seats: Seat[]): Entrant[] {
  const acted = new Set(seats.map(({ combatant }) => combatant));
  return entrants.filter(({ id, able }) => able && !acted.has(id));
}

/** The slots still to come, highest first. A side has as many as it has waiting, so a loss costs it its last. */
export function slotsToCome(field: Field, seats: Seat[]): Slot[] {
  const unplaced = new Map<string, Entrant[]>();
  for (const entrant of waitingIn(field, seats)) {
    const team = unplaced.get(teamOf(entrant)) ?? [];
    unplaced.set(teamOf(entrant), team);
    team.push(entrant);
  }
  const filled = new Set(seats.map(({ id }) => id));
  const free = [...field.entrants, ...field.left].filter(({ id }) => !filled.has(id)).sort(byValue);
  const slots = free.filter((slot) => unplaced.get(teamOf(slot))?.shift());
  // A side is short of slots only when someone changed sides after their own was filled.
  const spare = [...unplaced.values()].flat();
  return [...slots, ...spare].map(({ id, side, value }) => ({ id, side, value })).sort(byValue);
}

export function candidatesFor(slot: Slot, field: Field, seats: Seat[]): Entrant[] {
  return waitingIn(field, seats).filter((entrant) => teamOf(entrant) === teamOf(slot));
}

/** Seats for combatants that took their turns in this order, each in the highest slot left to its side. */
export function seatInOrder(ids: string[], field: Field): Seat[] {
  const byId = new Map(field.entrants.map((entrant) => [entrant.id, entrant]));
  const free = [...field.entrants, ...field.left].sort(byValue);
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
 * The order that Foundry sees: those who have acted, then a placeholder of the right side for each slot to come, then
 * those who cannot act. Placeholders keep the order they had, so that the tracker's rows move as little as they can.
 */
export function turnOrder(field: Field, seats: Seat[], previous: string[]): string[] {
  const place = new Map(previous.map((id, index) => [id, index]));
  const waiting = waitingIn(field, seats).sort(
    (a, b) => (place.get(a.id) ?? place.size) - (place.get(b.id) ?? place.size),
  );
  const placeholders = slotsToCome(field, seats).flatMap((slot) =>
    waiting.splice(
      waiting.findIndex((entrant) => teamOf(entrant) === teamOf(slot)),
      1,
    ),
  );
  const present = new Set(field.entrants.map(({ id }) => id));
  const acted = seats.map(({ combatant }) => combatant).filter((id) => present.has(id));
  return [...new Set([...acted, ...placeholders.map(({ id }) => id), ...present])];
}
