import type { Consequence } from "../../core/consequences/consequence";
import { isExistenceWrite } from "../../core/consequences/writes/existence";
import { countOf } from "../../core/consequences/writes/values";
import { activitiesOf, type Creature, type Item5e, itemOf, itemsOf } from "../../dnd5e/documents";
import { formsOf, originalOf } from "../../dnd5e/transformation";
import { read } from "../../foundry/lookup";

const QUANTITY = "system.quantity";

/** For these types, the quantity counts as uses if the item has no limited uses. */
const COUNTED_TYPES = ["consumable", "loot"];

/** Finds the item's limited uses, which are on the item or on one of its activities. */
function usesOf(item: Item5e): { spentPath: string; max: number } | undefined {
  const activity = activitiesOf(item).find((each) => Number(read(each, "uses.max")));
  const own = Number(item.system.uses?.max);
  if (own) return { spentPath: "system.uses.spent", max: own };
  return (
    activity && { spentPath: `system.activities.${activity.id}.uses.spent`, max: Number(read(activity, "uses.max")) }
  );
}

export const hasSpentUses = (item: Item5e): boolean => !!read(item, usesOf(item)?.spentPath ?? "system.uses.spent");

/** Returns the actual change, or undefined if the item has too few uses. */
function changeUsesOf(consequence: Consequence, item: Item5e, amount: number): number | undefined {
  const uses = usesOf(item);
  const isDeleted = consequence.writes.some(
    (write) => isExistenceWrite(write) && write.id === item.id && write.parent === item.parent?.uuid,
  );
  const quantity = isDeleted ? 0 : countOf(consequence.valueAt(item, QUANTITY) ?? 1);
  if (!uses) {
    if (!COUNTED_TYPES.includes(item.type) || quantity + amount < 0) return undefined;
    consequence.add(item, QUANTITY, amount);
    return amount;
  }
  const { spentPath, max } = uses;
  const spent = countOf(consequence.valueAt(item, spentPath));
  const isUsedUp = !!item.system.uses?.autoDestroy;
  if (amount > 0 && isUsedUp && max === 1) {
    consequence.add(item, QUANTITY, amount);
    return amount;
  }
  const left = (isUsedUp ? quantity : Math.min(quantity, 1)) * max - spent + Math.min(amount, spent);
  if (left < 0) return undefined;
  if (!isUsedUp || amount > 0) consequence.add(item, spentPath, -amount, { max });
  else if (!left) consequence.delete(item, { isMinor: !!item.actor && item.actor !== originalOf(item.actor) });
  else {
    // When one item of a stack is used up, the next one is started.
    const pieces = Math.ceil(left / max);
    consequence.add(item, QUANTITY, pieces - quantity).add(item, spentPath, pieces * max - left - spent, { max });
  }
  return Math.min(amount, spent);
}

/**
 * Changes the uses of the first matching item that has enough, as dnd5e's consumption would. The copies on a
 * transformed creature's other forms change too. Returns undefined and plans nothing if there is no such item.
 */
export function changeItemUses(
  consequence: Consequence,
  actor: Creature,
  matches: (item: Item5e) => boolean,
  amount: number,
): { item: Item5e; change: number } | undefined {
  const forms = formsOf(actor).toReversed();
  for (const item of forms.flatMap(itemsOf).filter(matches)) {
    const change = changeUsesOf(consequence, item, amount);
    if (change === undefined) continue;
    for (const copy of forms.flatMap((form) => itemOf(form, item.id) ?? []))
      if (copy !== item) changeUsesOf(consequence, copy, amount);
    return { item, change };
  }
  return undefined;
}
