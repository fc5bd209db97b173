import { isDisguised } from "../../../dnd5e/disguise";
import type { Item5e } from "../../../dnd5e/documents";
import { descriptionEditors, featureRows, isMagic, isUnidentified } from "../../../dnd5e/magic-items";
import { type Actions, bindActions, dataOf, isChecked, valueOf } from "../../../foundry/actions";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import type { Sheet } from "../../../game/events/renders";
import { holderOf } from "../checks";
import { addDescriptionPanel } from "../findings";
import { hidesCurse, MENTIONS_CURSE } from "./curses";
import { draftProperties, studyOf } from "./learning";
import { options, studyTime } from "./options";
import { hasMore, type Property, propertyDC, TIERS } from "./properties";
import { studiedFlag, studyFlag } from "./record";
import { hasStudied, isWorthStudy, studyItem } from "./study";

const studyTemplate = template("lore/study");
const listTemplate = template("lore/properties");

let edits: foundry.utils.Semaphore | undefined;

/** The sheets on which the GM has expanded the property editor. */
const unfolded = new WeakSet<object>();

function editing(item: Item5e): Actions {
  const edit = (change: (all: Property[]) => Property[] | Promise<Property[]>, identifies = false): Promise<void> =>
    (edits ??= new foundry.utils.Semaphore(1)).add(async () => {
      const record = await studyOf(item);
      const properties = await change(record.properties);
      const isDone = identifies && !hasMore(properties);
      await item.update({
        ...studyFlag.change(item, { ...record, properties }),
        ...(isDone && { "system.identified": true }),
      });
    });
  const isRow = (control: HTMLElement, index: number): boolean => dataOf(control, "index") === String(index);
  const set = (control: HTMLElement, changes: Partial<Property>): Promise<void> =>
    edit(
      (all) => all.map((property, index) => (isRow(control, index) ? { ...property, ...changes } : property)),
      changes.known,
    );
  return {
    text: (control) => set(control, { text: valueOf(control).trim() }),
    tier(control) {
      const tier = TIERS.find((tier) => tier === valueOf(control));
      return tier && set(control, { tier });
    },
    known: (control) => set(control, { known: isChecked(control) }),
    remove: (control) => edit((all) => all.filter((_, index) => !isRow(control, index))),
    add: () => edit((all) => [...all, { tier: "unique", text: "" }]),
    redraft: () =>
      edit(async (all) =>
        (await draftProperties(item)).map((property) => ({
          ...property,
          known: all.some(({ text, known }) => known && text === property.text),
        })),
      ),
  };
}

async function renderPropertyList(sheet: Sheet<Item5e>, panel: HTMLElement): Promise<void> {
  const item = sheet.document;
  const tiers = Object.fromEntries(TIERS.map((tier) => [tier, t(`identify-items.tiers.${tier}`)]));
  const properties = (await studyOf(item)).properties.map((property) => {
    const dc = propertyDC(property.tier, item.system.rarity, options());
    return { ...property, dc: Number.isFinite(dc) && dc };
  });
  const list = bindActions(listTemplate({ tiers, properties, open: unfolded.has(sheet) }), editing(item));
  list.addEventListener("toggle", () => unfolded[list.hasAttribute("open") ? "add" : "delete"](sheet));
  panel.append(list);
}

export async function renderStudyPanel(sheet: Sheet<Item5e>, element: HTMLElement): Promise<void> {
  const item = sheet.document;
  const { isGM } = game.user;
  if (!isGM && hidesCurse(item)) {
    const named = featureRows(element).filter((row) => MENTIONS_CURSE.test(row.textContent ?? ""));
    for (const part of [...descriptionEditors(element), ...named]) part.remove();
  }
  if (isDisguised(item)) return;
  const record = studyFlag.get(item);
  const actor = holderOf(item);
  const unidentified = isUnidentified(item);
  const mayEdit = isGM && !item.pack && (unidentified || isMagic(item));
  const mayStudy = !!actor && item.isOwner && isWorthStudy(item);
  const known =
    record?.properties.filter(({ known, tier, text }) => known && text && (unidentified || tier === "curse")) ?? [];
  if (!mayEdit && !mayStudy && !known.length) return;
  const view = {
    isGM,
    mayStudy,
    time: studyTime(),
    tried: mayStudy && hasStudied(actor, item),
    more: unidentified && record?.studied,
    known: known.map(({ text, tier }) => ({ text, curse: tier === "curse" })),
  };
  const panel = studyTemplate(view);
  addDescriptionPanel(element, panel, {
    study: (_button, event) => studyItem(item, event),
    async allow() {
      const others = studiedFlag.get(actor)?.filter((key) => key !== record?.key);
      if (actor) await studiedFlag.set(actor, others);
    },
  });
  if (mayEdit) await renderPropertyList(sheet, panel);
}
