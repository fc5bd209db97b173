import { read } from "../foundry/lookup";
import { t } from "../foundry/text";
import { activitiesOf, type Activity, type Item5e } from "./documents";
import { storedData } from "./preparation";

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

export const magicDataOf = (item: Item5e): MagicData => item.system as MagicData;

export const magicActivitiesOf = (item: Item5e): MagicActivity[] => activitiesOf(item);

export const isUnidentified = (item: Item5e): boolean => item.system.identified === false;

/** This reads the source data, which masks and disguises do not change. */
export const isTrulyUnidentified = (item: Item5e): boolean => storedData(item).identified === false;

export const isMagic = (item: Item5e): boolean =>
  item.system.identified !== undefined && !!(item.system.rarity || item.system.properties?.has("mgc"));

export const isAttuned = (item: Item5e): boolean => !!magicDataOf(item).attuned;

/** Returns "required", "optional" or "". It is undefined for item types without attunement, such as loot. */
export const attunementOf = (item: Item5e): string | undefined => magicDataOf(item).attunement;

/** Returns the name that players may see. dnd5e shows an unidentified item's true name if it has no other. */
export const shownNameOf = (item: Item5e): string =>
  isUnidentified(item) && !read(item, "system.unidentified.name") ? t("lore.unnamed") : item.name;

export const trueNameOf = (item: Item5e): string => (isUnidentified(item) ? item._source.name : item.name);

/** Returns the buttons that open a description's editor, which would show the unmasked text. */
export const descriptionEditors = (sheet: HTMLElement): Element[] => [
  ...sheet.querySelectorAll('[data-action="editDescription"][data-target^="system.description"]'),
  ...sheet.querySelectorAll(".tidy5e-sheet :is(.collapsible-editor a.edit, .edit-item-description)"),
];

export const featureRows = (sheet: HTMLElement): Element[] => [
  ...sheet.querySelectorAll(":is(li, .tidy5e-sheet div):is([data-effect-id], [data-activity-id])"),
];
