// One potion in the likeness of another. Like any veil, it changes one client's prepared data and nothing that is stored.
import { read } from "../foundry/lookup";
import * as s from "../foundry/schema";
import { consumableType, restoresHitPoints } from "./consumables";
import { activitiesOf, type Activity, type Item5e } from "./documents";
import { descriptionEditors, featureRows, isUnidentified } from "./magic-items";
import type { SheetContext } from "./masks";
import { descriptionOf } from "./prose";

const POTION_IMAGE = "icons/consumables/potions/potion-tube-corked-red.webp";

/** The labels of an activity that a tooltip shows, but for its cost, which rules may change. */
const SHOWN_LABELS = ["duration", "range", "target"];

const PLAY_MODE = 1;

/** What sheets, tooltips and dialogs show of a potion. */
export const lookSchema = s.object({
  img: s.string(),
  description: s.string(),
  rarity: s.string(),
  price: s.object({ value: s.number(), denomination: s.string() }),
  weight: s.object({ value: s.number(), units: s.string() }),
  heals: s.boolean(),
  activity: s.optional(s.object({ name: s.string(), img: s.string(), labels: s.record(s.string()) })),
  /** The system's own labels for its dice. */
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

/** The potion of this name: the world's own, or else a compendium's, of the same rules as `like` if there is one. */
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

/** The activity with which a potion is drunk: the first that uses it up. */
function drinkingOf(item: Item5e): Activity | undefined {
  const activities = activitiesOf(item);
  return activities.find((activity) => read(activity, "consumption.targets.length")) ?? activities[0];
}

/** The damage that drinking deals through activities of its own, as the 2014 Potion of Poison's does. */
export const damageAfterDisguise = (drinking: Activity): Activity[] =>
  activitiesOf(drinking.item).filter(({ id, type }) => type === "damage" && id !== drinking.id);

/** Gives a poison the type and picture of a potion, and like a potion one way to use it. */
export function dressAsPotion(item: Item5e): void {
  const label = read(CONFIG.DND5E, "consumableTypes.potion.label");
  Object.assign(item.system.type ?? {}, { value: "potion", subtype: "", label });
  item.img = POTION_IMAGE;
  const drinking = drinkingOf(item);
  const never = { value: false, configurable: true };
  // From dnd5e 6.1 on, an actor's sheet goes by `isHidden`.
  const hidden = { canUse: never, canConfigure: never, isHidden: { value: true, configurable: true } };
  for (const activity of activitiesOf(item)) if (activity !== drinking) Object.defineProperties(activity, hidden);
}

/** By an item's system data, which is made anew whenever the item is. */
const worn = new WeakMap<object, Look | undefined>();

/** Whether this client shows the item as another. */
export const isDisguised = (item: Item5e): boolean => worn.has(item.system);

/** Whether this client shows the item as a potion that heals, so that it must be treated like one until it is drunk. */
export const passesForHealing = (item: Item5e): boolean => !!worn.get(item.system)?.heals;

/** Shows an unidentified item as an identified potion of this name. With no look it keeps its unidentified text. */
export function passOff(item: Item5e, name: string, look: Look | undefined): void {
  const { system } = item;
  const value = look?.description ?? read(system, "unidentified.description") ?? "";
  worn.set(system, look);
  Object.assign(item, { name, img: look?.img ?? item.img });
  const rarity = look?.rarity ?? "common";
  Object.assign(system, { identified: true }, "rarities" in system ? { rarities: new Set([rarity]) } : { rarity });
  Object.assign(read(system, "description") ?? {}, { value, chat: "" });
  Object.assign(system.price ?? {}, look?.price);
  Object.assign(system.weight ?? {}, look?.weight);
  labelsOf(item).damages = look?.damages ?? [];
  // An inventory marks a potion as magical, which a poison need not be.
  const magical: object = read(CONFIG.DND5E, "itemProperties.mgc") ?? {};
  labelsOf(item).properties = [{ ...magical, abbr: "mgc" }];
  const drinking = drinkingOf(item);
  if (!drinking || !look?.activity) return;
  const { labels, ...heading } = look.activity;
  Object.assign(drinking, heading);
  for (const shown of [labelsOf(drinking), labelsOf(item).activations?.[0]]) Object.assign(shown ?? {}, labels);
}

/** Keeps a sheet out of its edit mode, which shows what is stored and would save the disguise over it. */
export function keepFromEditing(sheet: object, { name, img, system }: Item5e, context: SheetContext): void {
  Object.assign(sheet, { _mode: PLAY_MODE });
  Object.assign(context, { editable: false, source: system, info: [] });
  Object.assign(read(context, "name") ?? {}, { editable: name });
  Object.assign(read(context, "img") ?? {}, { editable: img });
}

/** The parts of a disguised item's sheet that lead to what is stored, and the choices that its locked lists do not show. */
export const giveawaysOn = (sheet: HTMLElement): Element[] => [
  ...descriptionEditors(sheet),
  ...featureRows(sheet),
  ...sheet.querySelectorAll('select[name^="system.type"] option:not([selected])'),
];
