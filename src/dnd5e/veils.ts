// Hiding things from one user by changing that client's prepared data, which every sheet, tooltip and token draws from.
// Nothing that is stored changes.
import { iconPath } from "../foundry/module";
import { itemsOf, type Actor5e, type Item5e } from "./documents";
import type { Effect5e } from "./effects";
import { magicActivitiesOf } from "./magic-items";
import { wrap } from "./wrap";

function after<Self>(path: string, prepared: (document: Self) => void): void {
  wrap<Self, () => unknown>(path, function (wrapped, ...args) {
    const result = wrapped(...args);
    if (game.user && !game.user.isGM) prepared(this);
    return result;
  });
}

/** Calls back on players' clients, perhaps more than once for one preparation. */
export function watchPreparation(item: (item: Item5e) => void, effect: (effect: Effect5e) => void): void {
  after("CONFIG.Item.documentClass.prototype.prepareDerivedData", item);
  after("CONFIG.Item.documentClass.prototype.prepareFinalAttributes", item);
  after("CONFIG.ActiveEffect.documentClass.prototype.prepareDerivedData", effect);
}

export function veilDescriptions(item: Item5e, veil: (html: string) => string): void {
  const { description = {} } = item.system as { description?: Record<string, string> };
  for (const key of ["value", "chat"]) if (description[key]) description[key] = veil(description[key]);
}

/**
 * Leaves an item's activities only their kind, or only `name` where even that would tell. Keeps its dice off the sheets,
 * its spells out of the spellbook and its true name out of its effects.
 */
export function veilWorkings(item: Item5e, name?: string): void {
  Object.assign((item as { labels?: object }).labels ?? {}, { damages: [], toHit: "", modifier: "" });
  for (const activity of magicActivitiesOf(item)) {
    const { title = item.name, img = item.img } = (activity as { metadata?: Record<string, string> }).metadata ?? {};
    Object.assign(activity, name ? { name, img: item.img } : { name: game.i18n.localize(title), img });
    if (activity.spell) Object.assign(activity.spell, { spellbook: false });
  }
  for (const effect of item.effects) veilEffectAs(effect, item);
}

export interface SheetContext {
  info?: unknown[];
  itemContext?: Record<string, object>;
}

/** The system shows an unidentified item's bonuses, DCs and charges, on its own sheet and in its holder's inventory. */
export function veilFigures(document: unknown, context: SheetContext, isVeiled: (item: Item5e) => boolean): void {
  if (document instanceof Actor) {
    for (const { id } of itemsOf(document as Actor5e).filter(isVeiled))
      Object.assign(context.itemContext?.[id ?? ""] ?? {}, { toHit: null, save: {}, uses: {}, activities: [] });
  } else if (document instanceof Item && isVeiled(document as Item5e)) context.info = [];
}

/** Gives an effect the name and picture of its item, in place of its own and of the source that it would name. */
export function veilEffectAs(effect: Effect5e, item: Item5e | undefined): void {
  if (!item) return;
  Object.assign(effect, { name: item.name, img: item.img, description: "" });
  Object.defineProperty(effect, "sourceName", { get: () => effect.name, configurable: true });
}

/** Leaves an effect no more than its condition, or `name` if it brings none. */
export function veilEffect(effect: Effect5e, name: string): void {
  const status = Object.values(CONFIG.statusEffects).find(({ id }) => effect.statuses.has(id));
  const img = status?.img ?? iconPath("unknown-magic");
  Object.assign(effect, { name: game.i18n.localize(status?.name ?? name), img, description: "", origin: null });
}
