// Where dnd5e stores a creature's hit dice and spell slots.
import { read } from "../foundry/lookup";
import { itemsOf, type Creature, type Item5e } from "./documents";
import { usesLegacyRules } from "./edition";

/** A number on a document, with the most that it can be. */
export interface StoredAmount {
  document: Creature | Item5e;
  path: string;
  max: number;
}

/** Returns where spent hit dice are counted, smallest die first. */
export function spentHitDiceOf(actor: Creature): (StoredAmount & { faces: number })[] {
  if (actor.type === "npc") {
    const faces = Number(read(actor, "system.attributes.hd.denomination"));
    return [{ faces, document: actor, path: "system.attributes.hd.spent", max: actor.system.attributes.hd.max }];
  }
  const facesOf = (item: Item5e): number => Number(String(read(item, "system.hd.denomination")).slice(1));
  return itemsOf(actor)
    .filter(({ type }) => type === "class")
    .sort((a, b) => facesOf(a) - facesOf(b))
    .map((item) => ({
      faces: facesOf(item),
      document: item,
      path: "system.hd.spent",
      max: Number(read(item, "system.hd.max")),
    }));
}

/** Returns where the remaining slots of a level are counted. Pact slots come last. */
export function spellSlotsOf(actor: Creature, level: number): StoredAmount[] {
  const kinds = Object.entries<{ level?: number; max?: number }>(Object(read(actor, "system.spells")));
  return kinds
    .filter(([key, slots]) => slots.max && (key === `spell${level}` || slots.level === level))
    .sort(([a], [b]) => Number(b.startsWith("spell")) - Number(a.startsWith("spell")))
    .map(([key, { max = 0 }]) => ({ document: actor, path: `system.spells.${key}.value`, max }));
}

/** A hit die heals at least 1 under the 2024 rules. */
export const hitDieFormula = (actor: Creature, faces: number): string =>
  `max(${Number(!usesLegacyRules())}, 1d${faces} + ${actor.system.abilities.con?.mod ?? 0})`;
