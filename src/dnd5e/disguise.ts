// Disguises one potion as another. Like every mask, it only changes one client's prepared data.
import { read } from "../foundry/lookup";
import * as s from "../foundry/schema";
import { consumableType, restoresHitPoints } from "./consumables";
import { activitiesOf, type Activity, type Item5e } from "./documents";
import { descriptionEditors, featureRows, isUnidentified } from "./magic-items";
import type { SheetContext } from "./masks";
import { descriptionOf } from "./prose";

const POTION_IMAGE = "icons/consumables/potions/potion-tube-corked-red.webp";

const SHOWN_LABELS = ["duration", "range", "target"];

const PLAY_MODE = 1;

/** Everything that sheets, tooltips and dialogs show about a potion. */
export const lookSchema = s.object({
  img: s.string(),
  description: s.string(),
  rarity: s.string(),
  price: s.object({ value: s.number(), denomination: s.string() }),
  weight: s.object({ value: s.number(), units: s.string() }),
  heals: s.boolean(),
  activity: s.optional(s.object({ name: s.string(), img: s.string(), labels: s.record(s.string()) })),
  damages: s.list(s.anything()),
});

export type Look = s.Infer<typeof lookSchema>;

interface Labels {
  activations?: object[];
  damages?: unknown[];
  properties?: object[];
}

const labelsOf = (source: Item5e | Activity): Labels => read(source, "labels") ?? {};

export function lookOf(potion: Item5e): Look {
  const { rarity = "", price, weight } = potion.system;
  const [activity] = activitiesOf(potion);
  const labels = SHOWN_LABELS.map((key) => [key, String(read(activity, `labels.${key}`) ?? "")]);
  return {
    rarity,
    img: potion.img ?? POTION_IMAGE,
    description: descriptionOf(potion),
    price: { value: price?.value ?? 0, denomination: price?.denomination ?? "gp" },
    weight: { value: weight?.value ?? 0, units: weight?.units ?? "lb" },
    heals: activitiesOf(potion).some(restoresHitPoints),
    activity: activity && {
      name: activity.name,
      img: String(read(activity, "img") ?? ""),
      labels: Object.fromEntries(labels),
    },
    damages: labelsOf(potion).damages ?? [],
  };
}

const isPlainPotion = (item: unknown): item is Item5e =>
  item instanceof Item && consumableType(item as Item5e) === "potion" && !isUnidentified(item as Item5e);

/** Finds a potion by name in the world, or else in the compendiums, preferring the same rules edition as `like`. */
export async function findPotion(name: string, like: Item5e): Promise<Item5e | undefined> {
  const isNamed = (entry: { name?: string | null }): boolean => entry.name?.toLowerCase() === name.toLowerCase();
  const own = game.items.filter(isNamed).find(isPlainPotion);
  if (own) return own as Item5e;
  const packs = game.packs.filter(({ documentName }) => documentName === "Item");
  const entries = packs.flatMap((pack) => pack.index.filter(isNamed).map(({ _id }) => pack.getDocument(_id)));
  const found = ((await Promise.all(entries)) as unknown[]).filter(isPlainPotion);
  const rulesOf = (item: Item5e): unknown => read(item, "system.source.rules");
  return found.find((potion) => rulesOf(potion) === rulesOf(like)) ?? found[0];
}

/** Returns the activity that drinks a potion, which is the first that consumes it. */
function drinkActivityOf(item: Item5e): Activity | undefined {
  const activities = activitiesOf(item);
  return activities.find((activity) => read(activity, "consumption.targets.length")) ?? activities[0];
}

/** Returns the separate damage activities that follow drinking, as on the 2014 Potion of Poison. */
export const damageAfterDisguise = (drinkActivity: Activity): Activity[] =>
  activitiesOf(drinkActivity.item).filter(({ id, type }) => type === "damage" && id !== drinkActivity.id);

/** Gives a poison a potion's type and image, and hides all but one of its activities. */
export function showAsPotion(item: Item5e): void {
  const label = read(CONFIG.DND5E, "consumableTypes.potion.label");
  Object.assign(item.system.type ?? {}, { value: "potion", subtype: "", label });
  item.img = POTION_IMAGE;
  const drinkActivity = drinkActivityOf(item);
  const never = { value: false, configurable: true };
  // From dnd5e 6.1 on, an actor's sheet checks `isHidden`.
  const hidden = { canUse: never, canConfigure: never, isHidden: { value: true, configurable: true } };
  for (const activity of activitiesOf(item)) if (activity !== drinkActivity) Object.defineProperties(activity, hidden);
}

/** The key is an item's system data, which is replaced whenever the item is initialized again. */
const disguises = new WeakMap<object, Look | undefined>();

export const isDisguised = (item: Item5e): boolean => disguises.has(item.system);

/** An item that this client shows as a healing potion must be treated like one until it is drunk. */
export const passesForHealing = (item: Item5e): boolean => !!disguises.get(item.system)?.heals;

/** Shows an unidentified item as an identified potion. Without a look, it keeps its unidentified description. */
export function applyDisguise(item: Item5e, name: string, look: Look | undefined): void {
  const { system } = item;
  const value = look?.description ?? read(system, "unidentified.description") ?? "";
  disguises.set(system, look);
  Object.assign(item, { name, img: look?.img ?? item.img });
  const rarity = look?.rarity ?? "common";
  Object.assign(system, { identified: true }, "rarities" in system ? { rarities: new Set([rarity]) } : { rarity });
  Object.assign(read(system, "description") ?? {}, { value, chat: "" });
  Object.assign(system.price ?? {}, look?.price);
  Object.assign(system.weight ?? {}, look?.weight);
  labelsOf(item).damages = look?.damages ?? [];
  // The inventory marks a potion as magical, but a poison may not be.
  const magical: object = read(CONFIG.DND5E, "itemProperties.mgc") ?? {};
  labelsOf(item).properties = [{ ...magical, abbr: "mgc" }];
  const drinkActivity = drinkActivityOf(item);
  if (!drinkActivity || !look?.activity) return;
  const { labels, ...heading } = look.activity;
  Object.assign(drinkActivity, heading);
  for (const shown of [labelsOf(drinkActivity), labelsOf(item).activations?.[0]]) Object.assign(shown ?? {}, labels);
}

/** Locks a sheet in play mode. Edit mode shows the source data, and would save the disguise over it. */
export function lockInPlayMode(sheet: object, { name, img, system }: Item5e, context: SheetContext): void {
  Object.assign(sheet, { _mode: PLAY_MODE });
  Object.assign(context, { editable: false, source: system, info: [] });
  Object.assign(read(context, "name") ?? {}, { editable: name });
  Object.assign(read(context, "img") ?? {}, { editable: img });
}

/** Returns the parts of a disguised item's sheet that would reveal its source data. */
export const revealingElementsOn = (sheet: HTMLElement): Element[] => [
  ...descriptionEditors(sheet),
  ...featureRows(sheet),
  ...sheet.querySelectorAll('select[name^="system.type"] option:not([selected])'),
];
