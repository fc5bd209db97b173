import type { Proficient } from "../../dnd5e/documents";

/** The ids of the skills or tools with full proficiency or expertise. Half proficiency does not count. */
export const proficiencies = (known: Record<string, Proficient> | undefined): string[] =>
  Object.entries(known ?? {}).flatMap(([id, { prof }]) => (prof.multiplier >= 1 ? [id] : []));
