// Changing what actors and items derive from their stored data, which itself stays as it is.
import { read } from "../foundry/lookup";
import { logError } from "../foundry/notify";
import { activitiesOf, type Actor5e, type Item5e, type ItemData } from "./documents";
import { wrap } from "./wrap";

declare module "./documents" {
  interface CreatureData {
    resources?: { legact?: { max: number; value: number }; lair?: { value: boolean } };
  }
}

/** The unlinked tokens whose actor exists. Foundry makes it on first use, and asking for it is such a use. */
const tokensWithActors = new WeakSet<object>();

/** Call once, at `init`. `adjust` runs whenever the system has prepared an actor. */
export function afterActorPrepared(adjust: (actor: Actor5e) => void): void {
  wrap<Actor5e, () => void>("CONFIG.Actor.documentClass.prototype.prepareDerivedData", function (wrapped) {
    wrapped();
    if (this.token) tokensWithActors.add(this.token);
    adjust(this);
  });
}

/** The hit points that are stored, whatever has been derived from them. */
export function storedHitPoints(actor: Actor5e): { value: number; max: number } {
  return read(actor._source, "system.attributes.hp") as { value: number; max: number };
}

type StoredItemData = Omit<ItemData, "properties"> & { properties?: string[] };

/** An item's data as it is stored, before effects and rules change it. */
export const storedData = (item: Item5e): StoredItemData => item._source.system as StoredItemData;

export const EQUIPMENT_PREPARATION = "CONFIG.Item.dataModels.equipment.prototype.prepareBaseData";

/** Lets `alter` change a piece of equipment before its enchantments apply, and before its wearer's AC is worked out. */
export function whenEquipmentPrepared(alter: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(EQUIPMENT_PREPARATION, function (wrapped) {
    wrapped();
    alter(this.parent);
  });
}

export const CONSUMABLE_PREPARATION = "CONFIG.Item.dataModels.consumable.prototype.prepareFinalData";

/** Runs `adjust` whenever a consumable's activities have been prepared. The stored item never learns of it. */
export function whenConsumablePrepared(adjust: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(CONSUMABLE_PREPARATION, function (wrapped, ...args) {
    wrapped(...args);
    adjust(this.parent);
  });
}

/** The actors that this client has prepared. Any other will be prepared by the rules of the day when it is first used. */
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

/** Each once, for all the rules that are switched together. */
function prepareAgain(documents: (Actor5e | Item5e)[]): void {
  if (!stale.size) Promise.resolve().then(resetStale).catch(logError);
  for (const document of documents) stale.add(document);
}

/** Resolves once the documents that the rules being switched now ask for have been prepared again. */
export const whenPreparedAgain = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/** Prepares again, on this client, the actors that match. */
export function prepareActorsAgain(matches: (actor: Actor5e) => boolean): void {
  if (game.ready) prepareAgain(preparedActors().filter(matches));
}

function unownedItems(): Item5e[] {
  const loaded = game.packs.filter(({ documentName }) => documentName === "Item").flatMap((pack) => [...pack.values()]);
  return [...game.items, ...loaded] as Item5e[];
}

/** For a change that can be made to prepared data as it stands, which costs far less than preparing its actor again. */
export const preparedItems = (): Item5e[] =>
  game.ready ? [...unownedItems(), ...preparedActors().flatMap(({ items }) => items.contents as Item5e[])] : [];

/** Call after changing a cost in place: a prepared item has copied the label of its first activity. */
export function copyActivationLabel(item: Item5e): void {
  const [activity] = activitiesOf(item);
  for (const path of ["labels", "labels.activations.0"]) {
    const copy = Object(read(item, path)) as object;
    for (const key of ["activation", "ritualActivation"])
      if (key in copy) Object.assign(copy, { [key]: read(activity, `labels.${key}`) });
  }
}

/** Prepares again, on this client, the items that match, and whoever carries them. */
export function prepareItemsAgain(matches: (item: Item5e) => boolean): void {
  if (!game.ready) return;
  prepareAgain(unownedItems().filter(matches));
  prepareActorsAgain((actor) => (actor.items.contents as Item5e[]).some(matches));
}
