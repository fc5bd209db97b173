import { documentAt, read } from "../foundry/lookup";
import type { Item5e } from "./documents";
import { magicActivitiesOf, magicDataOf, type MagicActivity } from "./magic-items";

// Reads what a magic item does from its data.

interface Change {
  key: string;
  value: unknown;
}

export const rarityLabel = (rarity: string): string => String(read(CONFIG.DND5E, `itemRarity.${rarity}`) ?? rarity);

/** Returns the damage parts of an activity, without the weapon's base damage. */
export const addedDamageOf = (activity: MagicActivity | undefined): { formula: string; types: string[] }[] =>
  (activity?.damage?.parts ?? [])
    .filter((part) => !part.base)
    .map((part) => ({ formula: part.formula ?? "", types: [...part.types] }));

export interface Magic {
  needsAttunement: boolean;
  charges: number;
  bonus: number;
  armorBonus: number;
  spells: string[];
  changes: { key: string; value: string }[];
}

export function magicOf(item: Item5e): Magic {
  const data = magicDataOf(item);
  const effects = item.effects.filter((effect) => effect.transfer);
  const spells = magicActivitiesOf(item).flatMap(({ spell }) => documentAt(spell?.uuid) ?? []);
  return {
    needsAttunement: data.attunement === "required",
    charges: Number(data.uses?.max) || 0,
    bonus: Number(data.magicalBonus) || 0,
    armorBonus: Number(data.armor?.magicalBonus) || 0,
    spells: [...new Set(spells.flatMap((spell) => (spell as { name?: string }).name ?? []))],
    changes: effects
      .flatMap((effect) => (read(effect, "system.changes") ?? read(effect, "changes") ?? []) as Change[])
      .map(({ key, value }) => ({ key, value: String(value) })),
  };
}
