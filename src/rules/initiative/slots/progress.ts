import type { Combat5e } from "../../../foundry/combat";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import { patchOf } from "../../../foundry/patch";
import * as s from "../../../foundry/schema";
import { SIDES, type Seat } from "./order";

const slotFields = { id: s.string(), side: s.oneOf(...SIDES), value: s.nullable(s.number()) };
const slotSchema = s.object(slotFields);
const seatSchema = s.object({ ...slotFields, combatant: s.string() });

const stateFields = {
  round: s.integer({ min: 0 }),
  /** The current turn is over, and the next slot is waiting to be filled. */
  open: s.optional(s.boolean()),
  /** The open slot was given back, so the previous turn has already ended and nobody gets the slot automatically. */
  givenBack: s.optional(s.boolean()),
  /** The GM has skipped the rest of this round. */
  skipping: s.optional(s.boolean()),
  /** The combatants who take the GM's next consecutive slots. */
  group: s.optional(s.list(s.string())),
};

/** The rule works with this form, which has arrays. Format 1 also stored it. */
const listedSchema = s.object({
  ...stateFields,
  /** This round's filled slots. The last one is the current turn. */
  seats: s.list(seatSchema),
  /** The combatant ids in Foundry's turn order. */
  order: s.list(s.string()),
  /** The seats of the most recent earlier rounds, oldest first, for going back. */
  past: s.list(s.list(seatSchema)),
});

/** This form is stored. It has no growing array, so each turn only sends its own seat. */
const keyedSchema = s.object({
  ...stateFields,
  places: s.record(s.integer({ min: 0 })),
  /** The seats by round and then by turn. */
  rounds: s.record(s.record(seatSchema)),
});

export type Progress = s.Infer<typeof listedSchema>;
type Keyed = s.Infer<typeof keyedSchema>;

export const progressFlag = new Flag("slots", s.either(keyedSchema, listedSchema));

/** The slots of removed combatants, by id. Format 1 stored an array. */
export const leftSlotsFlag = new Flag("slotsLeft", s.either(s.record(slotSchema), s.list(slotSchema)));

/** The sides that the GM has set, by combatant id. */
export const sidesFlag = new Flag("slotSides", s.record(s.oneOf(...SIDES)));

function keyed({ seats, order, past, ...state }: Progress): Keyed {
  const first = state.round - past.length;
  const rounds = [...past, seats].map((list, index) => [first + index, Object.fromEntries(list.entries())]);
  const places = order.map((id, place) => [id, place]);
  return { ...state, rounds: Object.fromEntries(rounds), places: Object.fromEntries(places) };
}

function listed({ places, rounds, ...state }: Keyed): Progress {
  const seatsOf = (round: number): Seat[] => Object.values(rounds[round] ?? {});
  const past: Seat[][] = [];
  for (let round = state.round - 1; rounds[round]; round--) past.unshift(seatsOf(round));
  const order = Object.keys(places).sort((a, b) => (places[a] ?? 0) - (places[b] ?? 0));
  return { ...state, past, order, seats: seatsOf(state.round) };
}

/** The conversion is cached, because sorting reads it for every pair of combatants. */
const cache = new WeakMap<object, { listed: Progress; keyed: Keyed }>();

function convertedProgress(combat: Combat5e): { listed: Progress; keyed: Keyed } | undefined {
  const stored = progressFlag.get(combat);
  if (!stored) return undefined;
  if (!cache.has(stored)) {
    const both = keyedSchema.isValid(stored)
      ? { keyed: stored, listed: listed(stored) }
      : { keyed: keyed(stored), listed: stored };
    cache.set(stored, both);
  }
  return cache.get(stored);
}

export const storedProgress = (combat: Combat5e): Progress | undefined => convertedProgress(combat)?.listed;

/** Before the first slot is filled, the combat is in initiative order. */
export function storedPlaces(combat: Combat5e): Record<string, number> | undefined {
  const stored = convertedProgress(combat)?.keyed;
  return stored?.round ? stored.places : undefined;
}

export const progressChange = (combat: Combat5e, progress: Progress): Changes =>
  patchOf(progressFlag, combat, keyed(progress));
