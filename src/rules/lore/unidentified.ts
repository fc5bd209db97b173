import { cardRendered } from "../../core/cards/card";
import { Subscription, type SharedListener } from "../../core/events";
import { addToUsageDialog } from "../../dnd5e/consumables";
import { maskMacro } from "../../dnd5e/item-macros";
import { isMasked } from "../../dnd5e/masks";
import { itemOfCard } from "../../dnd5e/messages";
import { removeSaveDC } from "../../dnd5e/sheets";
import { setDialogHeader, isRolledWithMasked, maskedSourceOf, maskUsage } from "../../dnd5e/unidentified-dialogs";
import {
  hideRecharge,
  isRevealingFilter,
  itemCardDetails,
  itemReminders,
  maskContributions,
  maskInventory,
  maskItemSheet,
  maskSheetContext,
} from "../../dnd5e/unidentified-sheets";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { beforeUse } from "../../game/events/activities";
import { beforeCreate } from "../../game/events/documents";
import {
  activityChoiceRendered,
  actorConfigRendered,
  actorSheetRendered,
  itemSheetRendered,
  rollDialogRendered,
  usageDialogRendered,
} from "../../game/events/renders";
import { itemFiltered, itemMenuOpened, sheetPrepared } from "../../game/events/sheet-context";

const unknownUseTemplate = template("lore/unknown-use");

function maskSheets(on: SharedListener): void {
  on(sheetPrepared, maskSheetContext);
  on(actorSheetRendered, (_sheet, element) => maskInventory(element));
  on(itemSheetRendered, ({ document }, element) => {
    maskInventory(element);
    if (!isMasked(document)) return;
    maskItemSheet(element);
    removeSaveDC(element);
  });
  on(actorConfigRendered, (_dialog, element) => maskContributions(element));
  on(itemMenuOpened, (item, entries) => {
    if (isMasked(item)) hideRecharge(entries);
  });
  on(itemFiltered, (item, filters, exclude) => {
    if (isMasked(item) && isRevealingFilter(filters)) exclude();
  });
}

function maskDialogs(on: SharedListener): void {
  on(beforeUse, ({ activity, usage, dialog }) => {
    if (maskedSourceOf(activity.item)) maskUsage(activity, usage, dialog);
  });
  on(activityChoiceRendered, (dialog, element) => {
    const item = maskedSourceOf(dialog.item);
    if (item && item !== dialog.item) setDialogHeader(element, item);
  });
  on(usageDialogRendered, ({ activity }, element) => {
    const item = maskedSourceOf(activity.item);
    if (!item) return;
    if (activity.item.type === "spell") setDialogHeader(element, item, t("lore.use"));
    addToUsageDialog(element, markAsAdded(unknownUseTemplate()));
  });
  on(rollDialogRendered, (dialog, element) => {
    if (!dialog.config.hookNames.includes("damage") || !isRolledWithMasked(dialog)) return;
    // A rule's note may name the damage dice. Another listener of this hook adds the notes, and may run later.
    void Promise.resolve().then(() => element.querySelector(".hr-reasons")?.remove());
  });
}

function maskCards(on: SharedListener): void {
  on(cardRendered.only("usage", "other"), (message, card) => {
    const details = itemCardDetails(card);
    const item = details.length ? itemOfCard(message) : undefined;
    if (item && isMasked(item)) for (const part of details) part.remove();
    for (const line of itemReminders(card, () => message.getAssociatedActor())) line.remove();
  });
}

/** Hides what a masked item does on sheets, dialogs, cards and macros. The three identification rules share it. */
export const unidentifiedViews = new Subscription((on) => {
  maskSheets(on);
  maskDialogs(on);
  maskCards(on);
  on(beforeCreate("Macro"), maskMacro);
});
