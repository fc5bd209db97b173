// Keeps what a veiled item does out of a player's sheets, dialogs, cards and macros. It runs once for all three rules.
import { addToUsageDialog } from "../../dnd5e/consumables";
import { veilMacro } from "../../dnd5e/item-macros";
import { itemOfCard } from "../../dnd5e/messages";
import { removeSaveDC } from "../../dnd5e/sheets";
import { headWithItem, isRolledWithVeiled, veiledItemBehind, veilUsage } from "../../dnd5e/unidentified-dialogs";
import {
  hideRecharge,
  isTellingFilter,
  itemCardDetails,
  itemReminders,
  veilContributions,
  veilInventory,
  veilItemSheet,
  veilSheetContext,
} from "../../dnd5e/unidentified-sheets";
import { isVeiled } from "../../dnd5e/veils";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { cardDrawn } from "../../play/cards/card";
import { beforeUse } from "../../play/moments/activities";
import { beforeCreate } from "../../play/moments/documents";
import {
  activityChoiceDrawn,
  actorConfigDrawn,
  actorSheetDrawn,
  itemSheetDrawn,
  rollDialogDrawn,
  usageDialogDrawn,
} from "../../play/moments/renders";
import { itemFiltered, itemMenuOpened, sheetPrepared } from "../../play/moments/sheet-context";
import { Source, type Listens } from "../../rulebook/moment";

const unknownUseTemplate = template("lore/unknown-use");

function veilSheets(on: Listens): void {
  on(sheetPrepared, veilSheetContext);
  on(actorSheetDrawn, (_sheet, element) => veilInventory(element));
  on(itemSheetDrawn, ({ document }, element) => {
    veilInventory(element);
    if (!isVeiled(document)) return;
    veilItemSheet(element);
    removeSaveDC(element);
  });
  on(actorConfigDrawn, (_dialog, element) => veilContributions(element));
  on(itemMenuOpened, (item, entries) => {
    if (isVeiled(item)) hideRecharge(entries);
  });
  on(itemFiltered, (item, filters, exclude) => {
    if (isVeiled(item) && isTellingFilter(filters)) exclude();
  });
}

function veilDialogs(on: Listens): void {
  on(beforeUse, ({ activity, usage, dialog }) => {
    if (veiledItemBehind(activity.item)) veilUsage(activity, usage, dialog);
  });
  on(activityChoiceDrawn, (dialog, element) => {
    const item = veiledItemBehind(dialog.item);
    if (item && item !== dialog.item) headWithItem(element, item);
  });
  on(usageDialogDrawn, ({ activity }, element) => {
    const item = veiledItemBehind(activity.item);
    if (!item) return;
    if (activity.item.type === "spell") headWithItem(element, item, t("lore.use"));
    addToUsageDialog(element, mark(unknownUseTemplate()));
  });
  on(rollDialogDrawn, (dialog, element) => {
    if (!dialog.config.hookNames.includes("damage") || !isRolledWithVeiled(dialog)) return;
    // A rule's note on damage may quote its dice. Another listener of the same hook adds the notes, perhaps later.
    void Promise.resolve().then(() => element.querySelector(".hr-reasons")?.remove());
  });
}

function veilCards(on: Listens): void {
  on(cardDrawn, (message, card) => {
    const details = itemCardDetails(card);
    const item = details.length ? itemOfCard(message) : undefined;
    if (item && isVeiled(item)) for (const part of details) part.remove();
    for (const line of itemReminders(card, () => message.getAssociatedActor())) line.remove();
  });
}

export const unidentifiedViews = new Source((on) => {
  veilSheets(on);
  veilDialogs(on);
  veilCards(on);
  on(beforeCreate("Macro"), veilMacro);
});
