// Potions and other consumables: what they do, and what using them costs.
import type { Activity, Item5e } from "./documents";

declare module "./documents" {
  interface ItemData {
    /** On a spell that an item casts: the item's activity. */
    linkedActivity?: Activity | null;
  }
}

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

export const consumableType = (item: Item5e): string | undefined =>
  item.type === "consumable" ? item.system.type?.value : undefined;

/** Uses up one of a stack. */
export async function spendOne(item: Item5e): Promise<void> {
  const quantity = item.system.quantity ?? 1;
  await (quantity > 1 ? item.update({ "system.quantity": quantity - 1 }) : item.delete());
}
