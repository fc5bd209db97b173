// The hour of study.
import { itemAt, type Creature, type Item5e } from "../../../dnd5e/documents";
import { isAttuned, isMagic, isUnidentified } from "../../../dnd5e/magic-items";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { orUndo } from "../../../foundry/undo";
import { RollPurpose } from "../../../play/requests/ask";
import { inFight } from "../../../play/combat/fights";
import { defineRequest } from "../../../play/requests/request";
import { askOnce, holderOf, requireHeld, rollAsked } from "../checks";
import { tell } from "../findings";
import { recordOf } from "./draft";
import { afterCheck, hasMore } from "./properties";
import { recordFlag, studiedFlag, type ItemRecord } from "./record";

/** Whether an item is cursed, or magic at all, must not show in whether it can be studied. */
export const isWorthStudy = (item: Item5e): boolean =>
  isUnidentified(item) || (isMagic(item) && item.type !== "consumable");

export const hasStudied = (actor: Creature | undefined, item: Item5e): boolean =>
  !!studiedFlag.get(actor)?.includes(recordFlag.get(item)?.key ?? "");

function requireFresh(actor: Creature, item: Item5e): void {
  if (hasStudied(actor, item)) refuse("identify-items.tried", { name: actor.name });
}

/** Stores a record. The item is identified once all but its curses are known. */
export async function store(item: Item5e, record: ItemRecord, { identifies = true } = {}): Promise<void> {
  const done = identifies && isUnidentified(item) && !hasMore(record.properties);
  await item.update({ ...recordFlag.change(item, record), ...(done && { "system.identified": true }) });
}

/** What an identified item's description gives away is known. */
async function currentRecord(item: Item5e): Promise<ItemRecord> {
  const record = await recordOf(item);
  if (isUnidentified(item)) return record;
  return {
    ...record,
    properties: record.properties.map((one) => (one.tier === "curse" ? one : { ...one, known: true })),
  };
}

const study = new RollPurpose<{ item: string }>({
  name: "studyItem",
  rule: "identify-items",
  async answered(data, { total }, actor) {
    const item = itemAt(data.item);
    if (!item || !actor || holderOf(item) !== actor) refuse("request.gone");
    requireFresh(actor, item);
    const [before, name, { rarity }] = [await currentRecord(item), item.name, item.system];
    const properties = afterCheck(before.properties, rarity, total);
    const learnt = properties.filter(({ known }, index) => known && !before.properties[index]?.known);
    const [tried, wasUnidentified] = [studiedFlag.get(actor), isUnidentified(item)];
    await studiedFlag.set(actor, [...(tried ?? []), before.key]);
    await orUndo(
      () => store(item, { ...before, properties, studied: true }, { identifies: rarity !== "artifact" }),
      () => studiedFlag.set(actor, tried),
    );
    const identified =
      wasUnidentified && !isUnidentified(item) ? t("identify-items.identified", { item: item.name }) : "";
    await tell(actor, {
      rule: "identify-items",
      text: t(learnt.length ? "identify-items.learns" : "identify-items.learnsNothing", {
        name: actor.name,
        item: name,
      }),
      list: learnt.map(({ text }) => text),
      closing: isUnidentified(item) ? t("identify-items.more") : identified,
      secret: properties.some(({ tier, known }) => tier === "curse" && !known) ? t("identify-items.curseMissed") : "",
    });
  },
});

const beginStudy = defineRequest<{ item: string }, string>({
  name: "studyItem",
  rule: "identify-items",
  run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!isWorthStudy(item)) refuse("identify-items.nothingToStudy");
    if (inFight(actor) && !sender.isGM) refuse("lore.inFight");
    requireFresh(actor, item);
    return askOnce(study, {
      who: actor,
      test: { kind: "skill", skill: "arc", ability: "int", config: { attunedToStudied: isAttuned(item) } },
      prompt: t("identify-items.prompt", { item: item.name }),
      data: { item: data.item },
    });
  },
});

export async function studyItem(item: Item5e, event?: Event): Promise<void> {
  await rollAsked(await beginStudy({ item: item.uuid ?? "" }), event);
}
