import { type Item5e, itemOf } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { read } from "../../../foundry/lookup";
import { t } from "../../../foundry/text";

/** This uses only what the holder can see in the inventory. */
function marksOf(item: Item5e): string {
  const container = itemOf(item.actor, item.system.container)?.name;
  const marks = [
    read(item, "system.type.label"),
    item.system.equipped && t("identify-items.equipped"),
    container && t("identify-items.inside", { container }),
  ];
  return marks.filter(Boolean).join(", ");
}

/**
 * Lists unidentified items first. These often share a name, so a label starts with what tells them apart, where a
 * narrow list will not cut it off. Items that look identical are numbered in inventory order.
 */
export function withUniqueLabels(items: Item5e[]): { item: Item5e; label: string }[] {
  const sorted = items.toSorted((a, b) => Number(isUnidentified(b)) - Number(isUnidentified(a)));
  const inventory = sorted.toSorted((a, b) => a.sort - b.sort);
  return sorted.map((item) => {
    const namesakes = inventory.filter(({ name }) => name === item.name);
    if (namesakes.length === 1) return { item, label: item.name };
    const marks = marksOf(item);
    const twins = namesakes.filter((other) => marksOf(other) === marks);
    const number = twins.length > 1 && t("identify-items.nth", { number: twins.indexOf(item) + 1 });
    const heading = [marks, number].filter(Boolean).join(" ");
    return { item, label: heading ? `${heading}: ${item.name}` : item.name };
  });
}
