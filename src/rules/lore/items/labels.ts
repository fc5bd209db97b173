// Names for a list of items, of which the unidentified ones often share one.
import { itemOf, type Item5e } from "../../../dnd5e/documents";
import { read } from "../../../foundry/lookup";
import { t } from "../../../foundry/text";

/** Only what its holder can see in the inventory. */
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
 * What tells an item from its namesakes comes first, as a narrow list cuts off the end. Those that look the same in
 * every way are numbered in the order of the inventory.
 */
export function labelled(items: Item5e[]): { item: Item5e; label: string }[] {
  const inventory = items.toSorted((a, b) => a.sort - b.sort);
  return items.map((item) => {
    const namesakes = inventory.filter(({ name }) => name === item.name);
    if (namesakes.length === 1) return { item, label: item.name };
    const marks = marksOf(item);
    const twins = namesakes.filter((other) => marksOf(other) === marks);
    const number = twins.length > 1 && t("identify-items.nth", { number: twins.indexOf(item) + 1 });
    const heading = [marks, number].filter(Boolean).join(" ");
    return { item, label: heading ? `${heading}: ${item.name}` : item.name };
  });
}
