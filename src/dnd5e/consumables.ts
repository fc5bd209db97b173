// Potions and other consumables: what they do, and what using them costs.
import { allCreatures } from "./death";
import type { Activity, Item5e } from "./documents";
import { wrap } from "./wrap";

declare module "./documents" {
  interface ItemData {
    /** On a spell that an item casts: the item's activity. */
    linkedActivity?: Activity | null;
  }
}

export const PREPARE_CONSUMABLE = "CONFIG.Item.dataModels.consumable.prototype.prepareFinalData";

/** Runs `adjust` whenever a consumable's activities have been prepared. The stored item never learns of it. */
export function whenConsumablePrepared(adjust: (item: Item5e) => void): void {
  wrap<{ parent: Item5e }, () => void>(PREPARE_CONSUMABLE, function (wrapped, ...args) {
    wrapped(...args);
    adjust(this.parent);
  });
}

/** Prepares every consumable again, for when what `adjust` does has changed. */
export function prepareConsumables(): void {
  if (!game.ready) return;
  for (const actor of allCreatures()) if (actor.items.some(({ type }) => type === "consumable")) actor.reset();
  for (const item of game.items) if (item.type === "consumable") item.reset();
}

export const activitiesOf = (item: Item5e): Activity[] => item.system.activities?.contents ?? [];

export function restoresHitPoints(activity: Activity): boolean {
  const { healing } = activity as { healing?: { types: Set<string> } };
  return activity.type === "heal" && !!healing?.types.has("healing");
}

/** Changes the prepared cost of an activity, with the words in which sheets and cards show it. */
export function setActivation(activity: Activity, type: "action" | "bonus", label: string): void {
  const { activation, labels } = activity as Activity & { labels?: object };
  const legacy = label.toLowerCase();
  Object.assign(activation, { type, value: null, labels: { simple: label, ritual: label, legacy } });
  Object.assign(labels ?? {}, { activation: label, ritualActivation: label, legacyActivation: legacy });
}
