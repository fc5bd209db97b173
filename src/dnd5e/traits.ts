// A creature's size and senses.
import { read } from "../foundry/lookup";
import type { Actor5e, Creature } from "./documents";
import { toFeet } from "./lengths";

const SIZES = ["tiny", "sm", "med", "lg", "huge", "grg"];

/** 0 is Tiny, and 5 is Gargantuan. */
export const sizeOf = (actor: Creature): number => SIZES.indexOf(actor.system.traits.size);

/** Returns the range of a sense such as darkvision, in feet. */
export function senseRangeOf(actor: Actor5e | null | undefined, sense: string): number {
  const senses = read(actor, "system.attributes.senses");
  return toFeet(Number(read(senses, `ranges.${sense}`)) || 0, String(read(senses, "units")));
}
