// Whether an unidentified item needs attunement is one of its properties. Until it is found, any item can be tried.
import { consumableType } from "../../../dnd5e/consumables";
import { itemAt, type Item5e } from "../../../dnd5e/documents";
import { attunementOf, isAttuned } from "../../../dnd5e/magic-items";
import { offerAttuneButton, offerAttuneEntry, veiledItemsOf } from "../../../dnd5e/unidentified-sheets";
import { isVeiled } from "../../../dnd5e/veils";
import { read } from "../../../foundry/lookup";
import { notify } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { beforeUpdate } from "../../../play/moments/documents";
import { itemMenuOpened, sheetPrepared } from "../../../play/moments/sheet-context";
import type { On } from "../../../rulebook/rule";
import { recordFlag } from "./record";

/** Nobody expects to attune to these, so they are offered only if they do need it. */
const USED_UP = ["ammo", "food", "poison", "potion", "scroll"];

/** The GM may have reworded the property. */
const isAttunementKnown = (item: Item5e): boolean =>
  !!recordFlag.get(item)?.properties.some(({ known, text }) => known && /attun/i.test(text));

function mayBeTried(item: Item5e): boolean {
  const attunement = attunementOf(item);
  if (attunement === undefined || !isVeiled(item) || isAttuned(item)) return false;
  return attunement ? !isAttunementKnown(item) : !USED_UP.includes(consumableType(item) ?? "");
}

export function hideAttunement(on: On): void {
  on(sheetPrepared, (document, context) => {
    for (const item of veiledItemsOf(document).filter(mayBeTried))
      offerAttuneButton(item, context, t("identify-items.tryAttuning"));
  });
  on(itemMenuOpened, (item, entries) => {
    if (mayBeTried(item) && item.isOwner) offerAttuneEntry(entries);
  });
  on(beforeUpdate("Item"), (document, { changes, cancel }) => {
    const item = itemAt(document.uuid);
    if (!item || read(changes, "system.attuned") !== true || !isVeiled(item) || attunementOf(item)) return;
    notify("info", t("identify-items.noAttunement", { item: item.name }));
    cancel();
  });
}
