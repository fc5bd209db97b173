import { documentAt, read } from "../foundry/lookup";
import { t } from "../foundry/text";
import { activitiesOf, type Activity, type Item5e } from "./documents";
import { storedData } from "./preparation";

interface Change {
  key: string;
  value: unknown;
}

interface MagicData {
  armor?: { magicalBonus?: unknown };
  attuned?: boolean;
  attunement?: string;
  magicalBonus?: unknown;
  uses?: { max?: unknown };
}

export interface MagicActivity extends Activity {
  damage?: { parts?: { base?: boolean; formula?: string; types: Set<string> }[] };
  spell?: { uuid: string; level: number | null };
}

const dataOf = (item: Item5e): MagicData => item.system as MagicData;

export const magicActivitiesOf = (item: Item5e): MagicActivity[] => activitiesOf(item);

export const isUnidentified = (item: Item5e): boolean => item.system.identified === false;

/** This reads the source data, which masks and disguises do not change. */
export const isTrulyUnidentified = (item: Item5e): boolean => storedData(item).identified === false;

export const isMagic = (item: Item5e): boolean =>
  item.system.identified !== undefined && !!(item.system.rarity || item.system.properties?.has("mgc"));

export const isAttuned = (item: Item5e): boolean => !!dataOf(item).attuned;

/** Returns "required", "optional" or "". It is undefined for item types without attunement, such as loot. */
export const attunementOf = (item: Item5e): string | undefined => dataOf(item).attunement;

/** Returns the name that players may see. dnd5e shows an unidentified item's true name if it has no other. */
export const shownNameOf = (item: Item5e): string =>
  isUnidentified(item) && !read(item, "system.unidentified.name") ? t("lore.unnamed") : item.name;

export const trueNameOf = (item: Item5e): string => (isUnidentified(item) ? item._source.name : item.name);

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
  const data = dataOf(item);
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

/** Returns the buttons that open a description's editor, which would show the unmasked text. */
export const descriptionEditors = (sheet: HTMLElement): Element[] => [
  ...sheet.querySelectorAll('[data-action="editDescription"][data-target^="system.description"]'),
  ...sheet.querySelectorAll(".tidy5e-sheet :is(.collapsible-editor a.edit, .edit-item-description)"),
];

export const featureRows = (sheet: HTMLElement): Element[] => [
  ...sheet.querySelectorAll(":is(li, .tidy5e-sheet div):is([data-effect-id], [data-activity-id])"),
];
