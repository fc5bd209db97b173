// Changing what actors and items derive from their stored data, which itself stays as it is.
import { read } from "../foundry/lookup";
import type { Actor5e, Item5e, ItemData } from "./documents";
import { wrap } from "./wrap";

declare module "./documents" {
  interface CreatureData {
    resources?: { legact?: { max: number; value: number }; lair?: { value: boolean } };
  }
}

/** Call once, from a rule's `init`. `adjust` runs whenever the system has prepared an actor. */
export function afterActorPrepared(adjust: (actor: Actor5e) => void): void {
  const SystemActor = CONFIG.Actor.documentClass as unknown as new () => { prepareDerivedData(): void };
  class HouseRulesActor extends SystemActor {
    override prepareDerivedData(): void {
      super.prepareDerivedData();
      adjust(this as unknown as Actor5e);
    }
  }
  CONFIG.Actor.documentClass = HouseRulesActor as never;
}

/** The hit points that are stored, whatever has been derived from them. */
export function storedHitPoints(actor: Actor5e): { value: number; max: number } {
  return read(actor._source, "system.attributes.hp") as { value: number; max: number };
}

/** An item's data as it is stored, before effects and rules change it. */
export const storedData = (item: Item5e): Omit<ItemData, "properties"> & { properties?: string[] } =>
  item._source.system as never;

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

/** Prepares again, on this client, the items whose stored data matches, and whoever carries them. */
export function prepareItemsAgain(matches: (data: { type?: string; flags?: unknown }) => boolean): void {
  if (!game.ready) return;
  const carries = (actor: Actor5e | null): boolean => !!actor?.items.some(matches);
  const changedItems = (token: object): object[] => (read(token, "_source.delta.items") ?? []) as object[];
  // A token's own actor is made on first use, so only those that matter are touched.
  const tokens = game.scenes.contents
    .flatMap((scene) => scene.tokens.contents)
    .filter((token) => !token.actorLink && (carries(token.baseActor ?? null) || changedItems(token).some(matches)));
  const documents = [
    ...game.items.filter(matches),
    ...game.actors.filter(carries),
    ...tokens.map(({ actor }) => actor),
  ];
  for (const document of documents) document?.reset();
}

/** Prepares every loaded actor and item again. */
export function prepareEverythingAgain(): void {
  const unlinked = game.scenes.contents.flatMap(({ tokens }) => tokens.filter((token) => !token.actorLink));
  const loaded = game.packs.filter((pack) => pack.documentName === "Item").flatMap((pack) => pack.contents as Item5e[]);
  for (const document of [...game.actors, ...game.items, ...loaded, ...unlinked.map((token) => token.actor)])
    document?.reset();
}
