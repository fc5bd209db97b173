import type { Proficient } from "../../dnd5e/documents";

/** The ids of the skills or tools with full proficiency or expertise, or with `half` any proficiency at all. */
export const proficiencies = (known: Record<string, Proficient> | undefined, half = false): string[] =>
  Object.entries(known ?? {}).flatMap(([id, { prof }]) => (prof.multiplier >= (half ? 0.5 : 1) ? [id] : []));
