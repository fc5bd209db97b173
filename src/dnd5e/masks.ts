// A mask hides something from one player by changing that client's prepared data, which every sheet, tooltip and token
// is rendered from. Stored data never changes.
import { read } from "../foundry/lookup";
import { iconPath } from "../foundry/module";
import type { Item5e } from "./documents";
import type { Effect5e } from "./effects";
import { isUnidentified, magicActivitiesOf, shownNameOf, type MagicActivity } from "./magic-items";
import { wrap } from "./wrap";

function after<Self>(path: string, prepared: (document: Self) => void): void {
  wrap<Self, () => unknown>(path, function (wrapped, ...args) {
    const result = wrapped(...args);
    if (game.user && !game.user.isGM) prepared(this);
    return result;
  });
}

/** The callbacks only run on players' clients, and may run more than once for one preparation. */
export function watchItemPreparation(item: (item: Item5e) => void, effect: (effect: Effect5e) => void): void {
  after("CONFIG.Item.documentClass.prototype.prepareDerivedData", item);
  after("CONFIG.Item.documentClass.prototype.prepareFinalAttributes", item);
  after("CONFIG.ActiveEffect.documentClass.prototype.prepareDerivedData", effect);
}

export function maskDescriptions(item: Item5e, mask: (html: string) => string): void {
  const { description = {} } = item.system as { description?: Record<string, string> };
  for (const key of ["value", "chat"]) if (description[key]) description[key] = mask(description[key]);
}

export const UNKNOWN = "?";

/** The key is an item's system data, which is replaced whenever the item is initialized again. */
const masked = new WeakSet<object>();

/** Returns true if this client hides what the item is, including when it is disguised as an identified item. */
export const hasMask = (item: Item5e): boolean => masked.has(item.system);

/** Returns true if this client shows the item as unidentified and hides what it does. */
export const isMasked = (item: Item5e): boolean => hasMask(item) && isUnidentified(item);

/** Overrides a method on one object while the item is masked. */
function overrideWhileMasked(item: Item5e, target: object, method: string, override: () => unknown): void {
  const original: unknown = read(Object.getPrototypeOf(target), method);
  if (typeof original !== "function") return;
  const value = async (...args: unknown[]): Promise<unknown> =>
    isMasked(item) ? override() : original.apply(target, args);
  Object.defineProperty(target, method, { value, configurable: true });
}

/** Anyone can see that a weapon attacks. The type of any other activity would reveal what the item does. */
function maskActivity(activity: MagicActivity, name: string): void {
  const { item } = activity;
  const isPlain = item.type === "weapon" && activity.type === "attack";
  const kind: { title?: string; img?: string } = (isPlain && read(activity, "metadata")) || {};
  const { title = name, img = item.img } = kind;
  Object.assign(activity, { name: game.i18n.localize(title), img });
  Object.assign(activity.spell ?? {}, { spellbook: false });
  Object.assign(activity.activation ?? {}, { condition: "" });
  Object.assign(read(activity, "description") ?? {}, { chatFlavor: "", value: "" });
  overrideWhileMasked(item, activity, "getFavoriteData", () => ({ img, title: activity.name }));
  // In dnd5e 6 an activity has its own tooltip.
  overrideWhileMasked(item, activity, "richTooltip", () => (item as { richTooltip?(): unknown }).richTooltip?.());
}

/**
 * Hides an item's dice, charges, capacity and spells, and its true name in its effects. Its activities are named `use`.
 */
export function maskItemMechanics(item: Item5e, use: string): void {
  const { system } = item;
  masked.add(system);
  item.name = shownNameOf(item);
  const labels: { properties?: { abbr: string }[] } = read(item, "labels") ?? {};
  const properties = labels.properties?.filter(({ abbr }) => abbr !== "mgc");
  Object.assign(labels, { damages: [], toHit: "", modifier: "", properties });
  // Without a limit, dnd5e still shows the weight of the contents, which is no secret.
  const weight = { value: Infinity, units: system.weight?.units };
  if ("capacity" in system) Object.assign(system, { capacity: { count: null, volume: { value: null }, weight } });
  overrideWhileMasked(item, system, "getFavoriteData", () => ({
    img: item.img,
    title: item.name,
    subtitle: read(system, "type.label"),
    quantity: system.quantity,
  }));
  for (const activity of magicActivitiesOf(item)) maskActivity(activity, use);
  for (const effect of item.effects) maskEffectAs(effect, item);
}

export interface SheetContext {
  info?: unknown[];
  itemContext?: Record<string, object>;
}

/** Gives an effect the shown name and image of its item, and hides its source. */
export function maskEffectAs(effect: Effect5e, item: Item5e | undefined): void {
  if (!item) return;
  Object.assign(effect, { name: item.name, img: item.img, description: "" });
  Object.defineProperty(effect, "sourceName", { get: () => effect.name, configurable: true });
}

/** Shows an effect as just its condition, or as `name` if it has none. */
export function maskEffect(effect: Effect5e, name: string): void {
  const status = Object.values(CONFIG.statusEffects).find(({ id }) => effect.statuses.has(id));
  const img = status?.img ?? iconPath("unknown-magic");
  Object.assign(effect, { name: game.i18n.localize(status?.name ?? name), img, description: "", origin: null });
}
