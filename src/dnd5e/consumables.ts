// Potions and other consumables: what they do, and what using them costs.
import { MountPoint } from "../foundry/mount-points";
import type { Activity, Item5e } from "./documents";

declare module "./rolls" {
  interface RollOptions {
    /** The types of damage or healing that the roller may choose from. */
    types?: string[];
  }
}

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

/** The system has no free interaction, so that is "special". */
export type ActivationType = "action" | "bonus" | "special";

export const isQuick = ({ activation }: Activity): boolean => ["bonus", "special"].includes(activation.type);

const USAGE_FOOTER = new MountPoint("usageFooter", '[data-application-part="footer"]');

/** Puts a part into the dialog of an activity's use. Its named inputs go into the use's configuration. */
export const addToUsageDialog = (dialog: HTMLElement, part: HTMLElement): void => USAGE_FOOTER.putBefore(dialog, part);

/** Changes the prepared cost of an activity, with the words in which sheets and cards show it. */
export function setActivation(activity: Activity, type: ActivationType, label: string): void {
  const { activation, labels } = activity as Activity & { labels?: object };
  const legacy = label.toLowerCase();
  Object.assign(activation, { type, value: null, labels: { simple: label, ritual: label, legacy } });
  Object.assign(labels ?? {}, { activation: label, ritualActivation: label, legacyActivation: legacy });
}

export const consumableType = (item: Item5e): string | undefined =>
  item.type === "consumable" ? item.system.type?.value : undefined;

const usesOfEach = ({ system }: Item5e): number => Math.max(1, Number(system.uses?.max) || 1);

/** The uses left in a whole stack: the system counts `spent` against the one on top. */
export const usesIn = (item: Item5e): number =>
  Math.max(0, (item.system.quantity ?? 0) * usesOfEach(item) - (item.system.uses?.spent ?? 0));

/** A stack once one use is gone, or undefined if the system would then delete it. */
export function afterOneUse(item: Item5e): { quantity: number; spent: number } | undefined {
  const each = usesOfEach(item);
  const left = usesIn(item) - 1;
  if (!left && item.system.uses?.autoDestroy) return undefined;
  // An emptied pack of several stays, to be filled again.
  const quantity = left || each === 1 ? Math.ceil(left / each) : 1;
  return { quantity, spent: quantity * each - left };
}
