// Checks that a formula's @value exists, because dnd5e silently counts a misspelt one as 0.
import { read } from "../foundry/lookup";
import { itemsOf } from "./documents";

/** The keys under these paths depend on the creature's classes and tools. */
const OPEN_PATHS = /^(classes|scale|tools)\.[^.]+\.[^.]+/;

let samples: object[] | undefined;

function createSamples(): object[] {
  const items = ["weapon", "spell", "consumable", "equipment"].map((type) => ({ type, name: type }));
  const actors = ["character", "npc"].map(
    (type) => new CONFIG.Actor.documentClass({ type, name: type, items } as never),
  );
  return actors.flatMap((actor) => [actor.getRollData(), ...itemsOf(actor).map((item) => ({ item: item.system }))]);
}

/** A proficiency is an object, but it converts to its number. */
const isUsable = (value: unknown): boolean => value !== undefined && !String(value).startsWith("[object ");

/** `path` does not include the "@". */
export function isRollValue(path: string): boolean {
  if (OPEN_PATHS.test(path) || /^(mod|scaling(\.(increase|value))?)$/.test(path)) return true;
  return (samples ??= createSamples()).some((data) => isUsable(read(data, path)));
}
