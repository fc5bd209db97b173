// Finds items in the compendiums, and prepares them for an inventory.
import type { Changes } from "../foundry/module";
import { itemsOf, type Actor5e, type Item5e, type ItemData } from "./documents";
import { usesLegacyRules } from "./edition";
import { identifierFrom } from "./spell-lists";

export interface ItemEntry {
  uuid: string;
  name: string;
  img?: string;
  type: string;
  system?: Omit<ItemData, "properties"> & { properties?: Iterable<string>; rarities?: Iterable<string> };
}

/** This is cached, because every attack looks through all of the attacker's items. */
const identifiers = new Map<string, string>();

/** Returns an item's identifier and the one its name would give. A renamed item keeps its first identifier. */
export function identifiersOf({ identifier, name }: Item5e): string[] {
  const fromName = identifiers.get(name) ?? identifierFrom(name);
  identifiers.set(name, fromName);
  return [identifier, fromName];
}

/** dnd5e makes no usable identifier from a name without Latin letters. */
export const identifierOf = ({ identifier, name }: Item5e): string =>
  /[a-z]/i.test(identifier) ? identifier : identifierFrom(name);

export const hasIdentifier = (item: Item5e, ...wanted: string[]): boolean =>
  identifiersOf(item).some((name) => wanted.includes(name));

const PHYSICAL = ["weapon", "equipment", "consumable", "tool", "loot", "container"];

export const isPhysical = ({ type }: ItemEntry): boolean => PHYSICAL.includes(type);

/** A lot of mundane gear has the rarity "common", so that rarity does not count. */
export function isMagical(source: ItemEntry | ItemSource): boolean {
  const { system } = source as ItemEntry;
  const [rarity = system?.rarity] = system?.rarities ?? [];
  return (
    [...(system?.properties ?? [])].includes("mgc") ||
    (!!rarity && rarity !== "common") ||
    system?.type?.value === "scroll"
  );
}

/** Returns a compendium item if `user` is allowed to see it. */
export async function compendiumItem(
  uuid: unknown,
  user: User.Implementation,
): Promise<(Item5e & ItemEntry) | undefined> {
  if (typeof uuid !== "string" || !uuid.startsWith("Compendium.")) return undefined;
  const item: unknown = await fromUuid(uuid).catch(() => null);
  const pack = item instanceof Item ? game.packs.get(item.pack ?? "") : undefined;
  return pack?.testUserPermission(user, "OBSERVER") ? (item as Item5e & ItemEntry) : undefined;
}

export interface ItemSource {
  name: string;
  type: string;
  system: Changes & { identifier?: string; quantity: number };
}

interface ItemClass {
  createWithContents(items: Item5e[]): Promise<ItemSource[]>;
}

/** Returns the data for a copy of an item, followed by the data of its contents. */
export const dataWithContents = (item: Item5e): Promise<ItemSource[]> =>
  (CONFIG.Item.documentClass as object as ItemClass).createWithContents([item]);

const HEALING_POTIONS = {
  legacy: ["items.Item.ytlsBjYsZ7OBSEBs", "items.Item.L887NdWEP5NqHCrQ", "items.Item.5m9ErO9In8Uc5yyf"],
  modern: [
    "equipment24.Item.dmgPotionOfHeali",
    "equipment24.Item.dmgGreaterPotion",
    "equipment24.Item.dmgSuperiorPotio",
  ],
};

/** Returns dnd5e's potion of healing of a grade from 0 to 2, or a plain one if the compendium is missing. */
export async function healingPotion(grade: number, plain: { name: string; identifier: string }): Promise<ItemSource[]> {
  const edition = usesLegacyRules() ? "legacy" : "modern";
  const shipped = await compendiumItem(`Compendium.dnd5e.${HEALING_POTIONS[edition][grade]}`, game.user);
  if (shipped) return dataWithContents(shipped);
  const _id = foundry.utils.randomID();
  const number = 2 ** (grade + 1);
  const drink = {
    _id,
    type: "heal",
    activation: { type: edition === "legacy" ? "action" : "bonus" },
    consumption: { targets: [{ type: "itemUses", value: "1" }] },
    healing: { number, denomination: 4, bonus: String(number), types: ["healing"] },
  };
  const system = {
    identifier: plain.identifier,
    type: { value: "potion" },
    properties: ["mgc"],
    quantity: 1,
    uses: { max: "1", autoDestroy: true },
    activities: { [_id]: drink },
  };
  return [{ name: plain.name, type: "consumable", system }];
}

/** Returns dnd5e's pint of water, or a plain one if the compendium is missing. */
export async function pintOfWater(plainName: string): Promise<ItemSource> {
  const shipped = await compendiumItem("Compendium.dnd5e.equipment24.Item.phbWaterpint0000", game.user);
  const [source] = shipped ? await dataWithContents(shipped) : [];
  const system = { identifier: "water-pint", type: { value: "food" }, quantity: 1 };
  return source ?? { name: plainName, type: "consumable", system };
}

/** Finds the stack that a new consumable should join. Stacks in containers are not used. */
export const stackFor = (actor: Actor5e, [source]: ItemSource[]): Item5e | undefined =>
  itemsOf(actor).find(
    ({ type, name, identifier, system }) =>
      type === "consumable" &&
      type === source?.type &&
      name === source.name &&
      identifier === source.system.identifier &&
      system.identified !== false &&
      !system.container,
  );
