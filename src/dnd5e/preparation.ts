// Lets rules change the prepared data of actors and items. Their stored data never changes.
import { read } from "../foundry/lookup";
import { logError } from "../foundry/notify";
import { activitiesOf, type Actor5e, type Item5e, type ItemData } from "./documents";
import { wrap } from "./wrap";

declare module "./documents" {
  interface CreatureData {
    resources?: { legact?: { max: number; value: number }; lair?: { value: boolean } };
  }
}

/** The unlinked tokens whose actor has been created. Reading `token.actor` to find out would create it. */
const tokensWithActors = new WeakSet<object>();

/** Calls `adjust` whenever dnd5e has prepared an actor. Call this once, at `init`. */
export function afterActorPrepared(adjust: (actor: Actor5e) => void): void {
  wrap<Actor5e, () => void>("CONFIG.Actor.documentClass.prototype.prepareDerivedData", function (wrapped) {
    wrapped();
    if (this.token) tokensWithActors.add(this.token);
    adjust(this);
  });
}

export function storedHitPoints(actor: Actor5e): { value: number; max: number } {
  return read(actor._source, "system.attributes.hp") as { value: number; max: number };
}

type StoredItemData = Omit<ItemData, "properties"> & { properties?: string[] };

export const storedData = (item: Item5e): StoredItemData => item._source.system as StoredItemData;

export const EQUIPMENT_PREPARATION = "CONFIG.Item.dataModels.equipment.prototype.prepareBaseData";

/** Calls `alter` before a piece of equipment's enchantments apply, and before its wearer's AC is calculated. */
export function whenEquipmentPrepared(alter: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(EQUIPMENT_PREPARATION, function (wrapped) {
    wrapped();
    alter(this.parent);
  });
}

export const CONSUMABLE_PREPARATION = "CONFIG.Item.dataModels.consumable.prototype.prepareFinalData";

/** Calls `adjust` whenever a consumable's activities have been prepared. */
export function whenConsumablePrepared(adjust: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(CONSUMABLE_PREPARATION, function (wrapped, ...args) {
    wrapped(...args);
    adjust(this.parent);
  });
}

/**
 * Returns the actors that this client has prepared. Any other actor is prepared with the current rules on first use.
 */
export function preparedActors(): Actor5e[] {
  const tokens = game.scenes.contents.flatMap((scene) => scene.tokens.filter((token) => tokensWithActors.has(token)));
  return [...game.actors, ...tokens.flatMap(({ actor, actorLink }) => (actor && !actorLink ? [actor] : []))];
}

const stale = new Set<Actor5e | Item5e>();

function resetStale(): void {
  const documents = [...stale];
  stale.clear();
  for (const document of documents) document.reset();
}

/** The documents are reset once, even if several rules are switched together. */
function queueReset(documents: (Actor5e | Item5e)[]): void {
  if (!stale.size) Promise.resolve().then(resetStale).catch(logError);
  for (const document of documents) stale.add(document);
}

/** Resolves once the documents that rules have just asked for have been prepared again. */
export const whenReset = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

export function resetActors(matches: (actor: Actor5e) => boolean): void {
  if (game.ready) queueReset(preparedActors().filter(matches));
}

function unownedItems(): Item5e[] {
  const loaded = game.packs.filter(({ documentName }) => documentName === "Item").flatMap((pack) => [...pack.values()]);
  return [...game.items, ...loaded] as Item5e[];
}

/** Changing these items' prepared data in place is much cheaper than preparing their actors again. */
export const preparedItems = (): Item5e[] =>
  game.ready ? [...unownedItems(), ...preparedActors().flatMap(({ items }) => items.contents as Item5e[])] : [];

/**
 * Call this after changing an activation in place, because a prepared item has a copy of its first activity's label.
 */
export function copyActivationLabel(item: Item5e): void {
  const [activity] = activitiesOf(item);
  for (const path of ["labels", "labels.activations.0"]) {
    const copy = Object(read(item, path)) as object;
    for (const key of ["activation", "ritualActivation"])
      if (key in copy) Object.assign(copy, { [key]: read(activity, `labels.${key}`) });
  }
}

/** Prepares the matching items, and the actors that own them, again on this client. */
export function resetItems(matches: (item: Item5e) => boolean): void {
  if (!game.ready) return;
  queueReset(unownedItems().filter(matches));
  resetActors((actor) => (actor.items.contents as Item5e[]).some(matches));
}
