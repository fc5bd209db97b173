// Which slots a round has, and who may fill the next. Plain values in and out.

export const SIDES = ["players", "gm", "fixed"] as const;

/** A "fixed" combatant, such as a lair, keeps its own slot and takes no other. */
export type Side = (typeof SIDES)[number];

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

export interface Participants {
  /** By initiative. */
  entrants: Entrant[];
  /** The slots of combatants that have been removed. */
  left: Slot[];
  /** A side that has begun to act finishes first. */
  inBlocks?: boolean;
  /** The GM's side does not choose: each of its combatants keeps its own slot. */
  monstersKeepOrder?: boolean;
}

/** Those of one team share their slots. */
function teamsIn({ monstersKeepOrder }: Participants): (slot: Slot) => string {
  return ({ id, side }) => (side === "fixed" || (side === "gm" && monstersKeepOrder) ? id : side);
}

const byValue = (a: Slot, b: Slot): number =>
  (b.value ?? -Number.MAX_SAFE_INTEGER) - (a.value ?? -Number.MAX_SAFE_INTEGER);

/** Gives all the slots of a side one value: the best or the average of its rolls. The players win a tie. */
export function formBlocks(field: Participants, by: string | undefined): Participants {
  const valueOf = (side: Side): number | null => {
    const rolls = [...field.entrants, ...field.left].flatMap((slot) => (slot.side === side ? (slot.value ?? []) : []));
    if (!rolls.length) return null;
    return by === "average" ? rolls.reduce((sum, roll) => sum + roll) / rolls.length : Math.max(...rolls);
  };
  const entrants = SIDES.flatMap((side) => {
    const members = field.entrants.filter((entrant) => entrant.side === side);
    const value = valueOf(side);
    return side === "fixed" ? members : members.map((entrant) => ({ ...entrant, value }));
  });
  return { ...field, entrants: entrants.sort(byValue), left: [], inBlocks: true };
}

export function waitingIn({ entrants }: Participants, seats: Seat[]): Entrant[] {
  const acted = new Set(seats.map(({ combatant }) => combatant));
  return entrants.filter(({ id, able }) => able && !acted.has(id));
}

/** The slots still to come, highest first. A side has as many as it has waiting, so a loss costs it its last. */
export function slotsToCome(field: Participants, seats: Seat[]): Slot[] {
  const teamOf = teamsIn(field);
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
  const toCome = [...slots, ...spare].map(({ id, side, value }) => ({ id, side, value })).sort(byValue);
  const acting = field.inBlocks ? seats.at(-1)?.side : undefined;
  if (!acting || acting === "fixed") return toCome;
  return [...toCome.filter(({ side }) => side === acting), ...toCome.filter(({ side }) => side !== acting)];
}

export function candidatesFor(slot: Slot, field: Participants, seats: Seat[]): Entrant[] {
  const teamOf = teamsIn(field);
  return waitingIn(field, seats).filter((entrant) => teamOf(entrant) === teamOf(slot));
}

/** Seats for combatants that took their turns in this order, each in the highest slot left to its side. */
export function seatInOrder(ids: string[], field: Participants): Seat[] {
  const teamOf = teamsIn(field);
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
export function turnOrder(field: Participants, seats: Seat[], previous: string[]): string[] {
  const teamOf = teamsIn(field);
  const place = new Map(previous.map((id, index) => [id, index]));
  // Whoever stood where the last slot was filled changes places with the one who filled it.
  const displaced = previous[seats.length - 1];
  if (displaced) place.set(displaced, place.get(seats.at(-1)?.combatant ?? "") ?? place.size);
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
