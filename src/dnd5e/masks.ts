// Hiding things from one user by changing that client's prepared data, which every sheet, tooltip and token draws from.
// Nothing that is stored changes.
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

/** Calls back on players' clients, perhaps more than once for one preparation. */
export function watchItemPreparation(item: (item: Item5e) => void, effect: (effect: Effect5e) => void): void {
  after("CONFIG.Item.documentClass.prototype.prepareDerivedData", item);
  after("CONFIG.Item.documentClass.prototype.prepareFinalAttributes", item);
  after("CONFIG.ActiveEffect.documentClass.prototype.prepareDerivedData", effect);
}

export function maskDescriptions(item: Item5e, mask: (html: string) => string): void {
  const { description = {} } = item.system as { description?: Record<string, string> };
  for (const key of ["value", "chat"]) if (description[key]) description[key] = mask(description[key]);
}

/** Stands in for a number that a player may not see. */
export const UNKNOWN = "?";

/** By an item's system data, which is made anew whenever the item is. */
const masked = new WeakSet<object>();

/** Whether this client hides what the item is, even if it shows it as another that is identified. */
export const hasMask = (item: Item5e): boolean => masked.has(item.system);

/** Whether this client shows the item as unidentified, and hides what it does. */
export const isMasked = (item: Item5e): boolean => hasMask(item) && isUnidentified(item);

/** Has one object's method answer with `answer` while the item is veiled. */
function answerWhileMasked(item: Item5e, holder: object, method: string, answer: () => unknown): void {
  const original: unknown = read(Object.getPrototypeOf(holder), method);
  if (typeof original !== "function") return;
  const value = async (...args: unknown[]): Promise<unknown> =>
    isMasked(item) ? answer() : original.apply(holder, args);
  Object.defineProperty(holder, method, { value, configurable: true });
}

/** A weapon plainly attacks. The kind of any other activity would tell what it does. */
function maskActivity(activity: MagicActivity, name: string): void {
  const { item } = activity;
  const isPlain = item.type === "weapon" && activity.type === "attack";
  const kind: { title?: string; img?: string } = (isPlain && read(activity, "metadata")) || {};
  const { title = name, img = item.img } = kind;
  Object.assign(activity, { name: game.i18n.localize(title), img });
  Object.assign(activity.spell ?? {}, { spellbook: false });
  Object.assign(activity.activation ?? {}, { condition: "" });
  Object.assign(read(activity, "description") ?? {}, { chatFlavor: "", value: "" });
  answerWhileMasked(item, activity, "getFavoriteData", () => ({ img, title: activity.name }));
  // dnd5e 6 gives an activity a tooltip of its own.
  answerWhileMasked(item, activity, "richTooltip", () => (item as { richTooltip?(): unknown }).richTooltip?.());
}

/**
 * Gives an item's activities the name `use`. Keeps its dice, charges and capacity off the sheets, its spells out of the
 * spellbook and its true name out of its effects.
 */
export function maskWorkings(item: Item5e, use: string): void {
  const { system } = item;
  masked.add(system);
  item.name = shownNameOf(item);
  const labels: { properties?: { abbr: string }[] } = read(item, "labels") ?? {};
  const properties = labels.properties?.filter(({ abbr }) => abbr !== "mgc");
  Object.assign(labels, { damages: [], toHit: "", modifier: "", properties });
  // With no limit the system still adds up the contents' weight, which anyone can see.
  const weight = { value: Infinity, units: system.weight?.units };
  if ("capacity" in system) Object.assign(system, { capacity: { count: null, volume: { value: null }, weight } });
  answerWhileMasked(item, system, "getFavoriteData", () => ({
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

/** Gives an effect the name and picture of its item, in place of its own and of the source that it would name. */
export function maskEffectAs(effect: Effect5e, item: Item5e | undefined): void {
  if (!item) return;
  Object.assign(effect, { name: item.name, img: item.img, description: "" });
  Object.defineProperty(effect, "sourceName", { get: () => effect.name, configurable: true });
}

/** Leaves an effect no more than its condition, or `name` if it brings none. */
export function maskEffect(effect: Effect5e, name: string): void {
  const status = Object.values(CONFIG.statusEffects).find(({ id }) => effect.statuses.has(id));
  const img = status?.img ?? iconPath("unknown-magic");
  Object.assign(effect, { name: game.i18n.localize(status?.name ?? name), img, description: "", origin: null });
}
