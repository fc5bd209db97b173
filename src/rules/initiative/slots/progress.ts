// How far a fight with slots has come, and how its combat stores that.
import type { Combat5e } from "../../../foundry/combat";
import { Flag } from "../../../foundry/flags";
import type { Changes } from "../../../foundry/module";
import { patchOf } from "../../../foundry/patch";
import * as s from "../../../foundry/schema";
import { SIDES, type Seat } from "./order";

const slotShape = { id: s.string(), side: s.oneOf(...SIDES), value: s.nullable(s.number()) };
const slotSchema = s.object(slotShape);
const seatSchema = s.object({ ...slotShape, combatant: s.string() });

const stateShape = {
  round: s.integer({ min: 0 }),
  /** The current turn is over, and the next slot waits to be filled. */
  open: s.optional(s.boolean()),
  /** The open slot was given back: the turn before it has had its end, and the slot is nobody's by default. */
  givenBack: s.optional(s.boolean()),
  /** The GM has passed over the rest of this round. */
  skipping: s.optional(s.boolean()),
  /** Who takes the GM slots that follow, in a run. */
  group: s.optional(s.list(s.string())),
};

/** The form that the rule works with. A world of format 1 has it stored. */
const listedSchema = s.object({
  ...stateShape,
  /** This round's filled slots. The last is the current turn. */
  seats: s.list(seatSchema),
  /** Combatant ids in the order that Foundry sees. */
  order: s.list(s.string()),
  /** The seats of the latest earlier rounds, oldest first, for going back. */
  past: s.list(s.list(seatSchema)),
});

/** The stored form. It holds no list that grows, so a turn sends only its own seat. */
const keyedSchema = s.object({
  ...stateShape,
  /** By combatant id. */
  places: s.record(s.integer({ min: 0 })),
  /** By round, and then by turn. */
  rounds: s.record(s.record(seatSchema)),
});

export type Progress = s.Infer<typeof listedSchema>;
type Keyed = s.Infer<typeof keyedSchema>;

export const progressFlag = new Flag("slots", s.either(keyedSchema, listedSchema));

/** The slots of combatants that have been removed, by their ids; in a world of format 1, as a list. */
export const leftSlotsFlag = new Flag("slotsLeft", s.either(s.record(slotSchema), s.list(slotSchema)));

/** Sides that the GM has set, by combatant id. */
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

/** Sorting asks for every pair of combatants, and a combat makes its flags anew with each change. */
const forms = new WeakMap<object, { listed: Progress; keyed: Keyed }>();

function formsOf(combat: Combat5e): { listed: Progress; keyed: Keyed } | undefined {
  const stored = progressFlag.get(combat);
  if (!stored) return undefined;
  if (!forms.has(stored)) {
    const both = keyedSchema.isValid(stored)
      ? { keyed: stored, listed: listed(stored) }
      : { keyed: keyed(stored), listed: stored };
    forms.set(stored, both);
  }
  return forms.get(stored);
}

export const storedProgress = (combat: Combat5e): Progress | undefined => formsOf(combat)?.listed;

/** Before the first slot is filled, initiative orders the fight. */
export function storedPlaces(combat: Combat5e): Record<string, number> | undefined {
  const stored = formsOf(combat)?.keyed;
  return stored?.round ? stored.places : undefined;
}

export const progressChange = (combat: Combat5e, progress: Progress): Changes =>
  patchOf(progressFlag, combat, keyed(progress));
