// Names for a list of items, of which the unidentified ones often share one.
import { itemOf, type Item5e } from "../../../dnd5e/documents";
import { read } from "../../../foundry/lookup";
import { t } from "../../../foundry/text";

/** Only what its holder can see in the inventory. */
function described(item: Item5e): string {
  const container = itemOf(item.actor, item.system.container)?.name;
  const marks = [
    read(item, "system.type.label"),
    item.system.equipped && t("identify-items.equipped"),
    container && t("identify-items.inside", { container }),
  ].filter(Boolean);
  return marks.length ? `${item.name} (${marks.join(", ")})` : item.name;
}

/** Each label differs. Items that look the same in every way are numbered in the order of the inventory. */
export function labelled(items: Item5e[]): { item: Item5e; label: string }[] {
  const inventory = items.toSorted((a, b) => a.sort - b.sort);
  return items.map((item) => {
    const namesakes = inventory.filter(({ name }) => name === item.name);
    if (namesakes.length === 1) return { item, label: item.name };
    const label = described(item);
    const twins = namesakes.filter((other) => described(other) === label);
    if (twins.length === 1) return { item, label };
    return { item, label: `${label}, ${t("identify-items.nth", { number: twins.indexOf(item) + 1 })}` };
  });
}
