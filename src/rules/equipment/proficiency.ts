import type { Proficient } from "../../dnd5e/documents";

export const proficiencies = (known: Record<string, Proficient> | undefined, half = false): string[] =>
  Object.entries(known ?? {}).flatMap(([id, { prof }]) => (prof.multiplier >= (half ? 0.5 : 1) ? [id] : []));
