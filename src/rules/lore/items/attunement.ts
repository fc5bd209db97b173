// Attunement is one of the properties to identify. Until it is known, players may try to attune to any masked item.
import type { On } from "../../../core/rules/rule";
import { consumableType } from "../../../dnd5e/consumables";
import { itemAt, type Item5e } from "../../../dnd5e/documents";
import { attunementOf, isAttuned } from "../../../dnd5e/magic-items";
import { isMasked } from "../../../dnd5e/masks";
import { maskedItemsOf, showAttuneButton, showAttuneEntry } from "../../../dnd5e/unidentified-sheets";
import { read } from "../../../foundry/lookup";
import { notify } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { beforeUpdate } from "../../../game/events/documents";
import { itemMenuOpened, sheetPrepared } from "../../../game/events/sheet-context";
import { studyFlag } from "./record";

/** Nobody expects to attune to these consumables, so they only get the button if they do need attunement. */
const USED_UP = ["ammo", "food", "poison", "potion", "scroll"];

/** This matches loosely, because the GM may have reworded the property. */
const isAttunementKnown = (item: Item5e): boolean =>
  !!studyFlag.get(item)?.properties.some(({ known, text }) => known && /attun/i.test(text));

function mayBeTried(item: Item5e): boolean {
  const attunement = attunementOf(item);
  if (attunement === undefined || !isMasked(item) || isAttuned(item)) return false;
  return attunement ? !isAttunementKnown(item) : !USED_UP.includes(consumableType(item) ?? "");
}

export function hideAttunement(on: On): void {
  on(sheetPrepared, (document, context) => {
    for (const item of maskedItemsOf(document).filter(mayBeTried))
      showAttuneButton(item, context, t("identify-items.tryAttuning"));
  });
  on(itemMenuOpened, (item, entries) => {
    if (mayBeTried(item) && item.isOwner) showAttuneEntry(entries);
  });
  on(beforeUpdate("Item"), (document, { changes, cancel }) => {
    const item = read(changes, "system.attuned") === true && itemAt(document.uuid);
    if (!item || !isMasked(item) || attunementOf(item)) return;
    notify("info", t("identify-items.noAttunement", { item: item.name }));
    cancel();
  });
}
