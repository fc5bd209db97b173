import type { Consequence } from "../../../core/consequences/consequence";
import type { Creature, Item5e } from "../../../dnd5e/documents";
import { isUnidentified, trueNameOf } from "../../../dnd5e/magic-items";
import { t } from "../../../foundry/text";
import { planFindingsCard } from "../findings";
import { hasMore, knowingAllButCurses, type Property } from "./properties";
import { studyFlag, type ItemRecord } from "./record";

/** An identified item shows its description, so all its properties except curses count as known. */
export async function currentRecord(item: Item5e): Promise<ItemRecord> {
  const record = await studyOf(item);
  return isUnidentified(item) ? record : { ...record, properties: knowingAllButCurses(record.properties) };
}

interface Learning {
  actor: Creature;
  item: Item5e;
  before: ItemRecord;
  after: Property[];
  /** Whether the item is identified once all but its curses are known. */
  identifies: boolean;
  text(hasLearned: boolean): string;
}

export function planLearning(
  consequence: Consequence,
  { actor, item, before, after, identifies, text }: Learning,
): void {
  const learned = after.filter(({ known }, index) => known && !before.properties[index]?.known);
  const isDone = identifies && !hasMore(after);
  const closing = isDone ? t("identify-items.identified", { item: trueNameOf(item) }) : t("identify-items.more");
  consequence.setFlag(item, studyFlag, { ...before, properties: after, studied: true });
  if (isDone) consequence.update(item, { "system.identified": true });
  planFindingsCard(consequence, actor, {
    text: text(learned.length > 0),
    list: learned.map((property) => property.text),
    closing: isUnidentified(item) ? closing : "",
    secret: after.some(({ tier, known }) => tier === "curse" && !known) ? t("identify-items.curseMissed") : "",
  });
}

/** The patterns that read a description are large, so they are loaded when an item is first drafted. */
export const draftProperties = async (item: Item5e): Promise<Property[]> =>
  (await import("./draft")).draftFromItem(item);

export async function studyOf(item: Item5e): Promise<ItemRecord> {
  return studyFlag.get(item) ?? { key: foundry.utils.randomID(), properties: await draftProperties(item) };
}
