// Hiding things from one user by changing that client's prepared data, which every sheet, tooltip and token draws from.
// Nothing that is stored changes.
import { MODULE_ID } from "../foundry/module";
import type { Item5e } from "./documents";
import { deedsOf } from "./magic-items";
import { wrap } from "./wrap";

export type Effect5e = ActiveEffect.Implementation;

function after<Self>(path: string, prepared: (document: Self) => void): void {
  wrap<Self, () => unknown>(path, function (wrapped) {
    const result = wrapped();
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

/** Prepares every loaded actor and item again. */
export function prepareAgain(): void {
  const unlinked = game.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => !token.actorLink));
  const loaded = game.packs.filter((pack) => pack.documentName === "Item").flatMap((pack) => pack.contents as Item5e[]);
  for (const document of [...game.actors, ...game.items, ...loaded, ...unlinked.map((token) => token.actor)])
    document?.reset();
}

export function veilDescriptions(item: Item5e, veil: (html: string) => string): void {
  const { description = {} } = item.system as { description?: Record<string, string> };
  for (const key of ["value", "chat"]) if (description[key]) description[key] = veil(description[key]);
}

/** Gives an item's activities its own name and picture, and keeps their spells out of the spellbook. */
export function veilActivities(item: Item5e): void {
  for (const deed of deedsOf(item)) {
    Object.assign(deed, { name: item.name, img: item.img });
    if (deed.spell) Object.assign(deed.spell, { spellbook: false });
  }
}

export function dressAsPotion(item: Item5e): void {
  const label = foundry.utils.getProperty(CONFIG.DND5E, "consumableTypes.potion.label");
  Object.assign(item.system.type ?? {}, { label });
  item.img = "icons/consumables/potions/potion-tube-corked-red.webp";
}

/** Leaves an effect no more than its condition, or `name` if it brings none. */
export function veilEffect(effect: Effect5e, name: string): void {
  const status = Object.values(CONFIG.statusEffects).find(({ id }) => effect.statuses.has(id));
  const img = status?.img ?? `modules/${MODULE_ID}/icons/unknown-magic.svg`;
  Object.assign(effect, { name: game.i18n.localize(status?.name ?? name), img, description: "", origin: null });
}
