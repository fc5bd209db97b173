import type { Item5e } from "../../dnd5e/documents";
import { identifierOf } from "../../dnd5e/inventory";
import { knownItems, nameOfReference, referenceTo, typeIn } from "../../dnd5e/item-references";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { findLinked, linkableDocuments, linkedName, type Linked, type LinkedType } from "../../own-rules/links";

export interface Choice {
  value: string;
  label: string;
  selected?: boolean;
}

/** The kind of value that a picker stores: "type:identifier", an identifier, a name, or a linked document. */
export type Picked = "item" | "identifier" | "name" | LinkedType;

const ITEM_VALUES = {
  item: referenceTo,
  identifier: identifierOf,
  name: (item: Item5e) => identifierFrom(item.name),
};

const isLinked = (picked: Picked): picked is LinkedType => !(picked in ITEM_VALUES);

export const itemLabel = (reference: string): string => {
  const type = typeIn(reference);
  const name = nameOfReference(reference);
  return type ? t("form.itemOfType", { name, type: game.i18n.localize(`TYPES.Item.${type}`) }) : name;
};

/** A document is stored by its name, unless that name would find a different document. */
const valueOfLinked = (type: LinkedType, { uuid, name }: Linked): string =>
  findLinked(type, name)?.uuid === uuid ? name : uuid;

function itemChoices(picked: keyof typeof ITEM_VALUES): Choice[] {
  const label = ({ name, type }: Item5e): string =>
    picked === "item" ? t("form.itemOfType", { name, type: game.i18n.localize(`TYPES.Item.${type}`) }) : name;
  return [...new Map(knownItems().map((item) => [ITEM_VALUES[picked](item), label(item)]))].map(([value, text]) => ({
    value,
    label: text,
  }));
}

/** The current values are always among the choices, even if this world does not have them. */
export function pickerView(picked: Picked, chosen: string[]): { picked: Picked; as: string; choices: Choice[] } {
  const offered = isLinked(picked)
    ? linkableDocuments(picked).map((document) => ({ value: valueOfLinked(picked, document), label: document.name }))
    : itemChoices(picked);
  const values = chosen.filter(Boolean).map((value) => {
    const found = isLinked(picked) && findLinked(picked, value);
    return found ? valueOfLinked(picked, found) : value;
  });
  const missing = values
    .filter((value) => !offered.some((choice) => choice.value === value))
    .map((value) => ({ value, label: isLinked(picked) ? linkedName(picked, value) : itemLabel(value) }));
  const choices = [...offered, ...missing].sort((a, b) => a.label.localeCompare(b.label));
  return {
    picked,
    as: "text",
    choices: [
      { value: "", label: t("form.pick") },
      ...choices.map((choice) => ({ ...choice, selected: values.includes(choice.value) })),
    ],
  };
}

/** Returns the choice for a document that was dragged from the sidebar, a compendium or a sheet. */
export async function droppedChoice(picked: Picked, event: DragEvent): Promise<Choice> {
  const { uuid } = Object(foundry.applications.ux.TextEditor.implementation.getDragEventData(event));
  const dropped: unknown = typeof uuid === "string" ? await fromUuid(uuid) : undefined;
  if (!isLinked(picked)) {
    if (!(dropped instanceof Item)) refuse("form.drop.item");
    return { value: ITEM_VALUES[picked](dropped as Item5e), label: dropped.name };
  }
  const isLinkable =
    picked === "RollTable" ? dropped instanceof RollTable : linkableDocuments(picked).some((each) => each === dropped);
  const found = (isLinkable && findLinked(picked, uuid)) || refuse(`form.drop.${picked}`);
  return { value: valueOfLinked(picked, found), label: found.name };
}
