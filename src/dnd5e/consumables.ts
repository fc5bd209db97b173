import { MountPoint } from "../foundry/mount-points";
import type { Activity, Item5e } from "./documents";

declare module "./rolls" {
  interface RollOptions {
    types?: string[];
  }
}

declare module "./documents" {
  interface ItemData {
    /** On a spell that an item casts, this is the item's activity. */
    linkedActivity?: Activity | null;
  }
}

export function restoresHitPoints(activity: Activity): boolean {
  const { healing } = activity as { healing?: { types: Set<string> } };
  return activity.type === "heal" && !!healing?.types.has("healing");
}

/** dnd5e has no activation type for a free interaction, so "special" stands for it. */
export type ActivationType = "action" | "bonus" | "special";

export const isBonusOrFree = ({ activation }: Activity): boolean => ["bonus", "special"].includes(activation.type);

const USAGE_FOOTER = new MountPoint("usageFooter", '[data-application-part="footer"]');

/** Adds markup to an activity's usage dialog. Its named inputs become part of the usage configuration. */
export const addToUsageDialog = (dialog: HTMLElement, part: HTMLElement): void =>
  USAGE_FOOTER.insertBefore(dialog, part);

/** Changes an activity's prepared activation type, and the labels that sheets and cards show for it. */
export function setActivation(activity: Activity, type: ActivationType, label: string): void {
  const { activation, labels } = activity as Activity & { labels?: object };
  const legacy = label.toLowerCase();
  Object.assign(activation, { type, value: null, labels: { simple: label, ritual: label, legacy } });
  Object.assign(labels ?? {}, { activation: label, ritualActivation: label, legacyActivation: legacy });
}

export const consumableType = (item: Item5e): string | undefined =>
  item.type === "consumable" ? item.system.type?.value : undefined;

const usesOfEach = ({ system }: Item5e): number => Math.max(1, Number(system.uses?.max) || 1);

/** Returns the uses left in a whole stack. dnd5e counts `spent` against the top item only. */
export const usesIn = (item: Item5e): number =>
  Math.max(0, (item.system.quantity ?? 0) * usesOfEach(item) - (item.system.uses?.spent ?? 0));

/** Returns a stack's numbers after one use, or undefined if dnd5e would delete the item. */
export function afterOneUse(item: Item5e): { quantity: number; spent: number } | undefined {
  const each = usesOfEach(item);
  const left = usesIn(item) - 1;
  if (!left && item.system.uses?.autoDestroy) return undefined;
  // An empty item with several uses is kept, so that it can be refilled.
  const quantity = left || each === 1 ? Math.ceil(left / each) : 1;
  return { quantity, spent: quantity * each - left };
}
