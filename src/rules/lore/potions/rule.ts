import { addNote } from "../../../core/cards/notes";
import { defineRule, type On } from "../../../core/rules/rule";
import {
  applyDisguise,
  damageAfterDisguise,
  isDisguised,
  lockInPlayMode,
  revealingElementsOn,
  showAsPotion,
} from "../../../dnd5e/disguise";
import type { Item5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { originData } from "../../../dnd5e/messages";
import { valueOf } from "../../../foundry/actions";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { afterUse, beforeItemCard } from "../../../game/events/activities";
import { itemSheetRendered, type Sheet } from "../../../game/events/renders";
import { sheetPrepared } from "../../../game/events/sheet-context";
import { holderOf } from "../checks";
import { addDescriptionPanel } from "../findings";
import { guardIdentification, maskItems } from "../masks";
import { canBeTasted, disguiseOf, isHiddenPoison, lookFlag, tastedFlag } from "./poisons";
import { setDisguise, tastePotion } from "./taste";

const tasteTemplate = template("lore/taste");

function renderTastePanel({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  if (!canBeTasted(item) || !isUnidentified(item) || !item.isOwner || item.pack) return;
  const tasted = tastedFlag.get(item);
  const view = { tasted, disguise: disguiseOf(item), isGM: game.user.isGM, mayTaste: !tasted && !!holderOf(item) };
  addDescriptionPanel(element, tasteTemplate(view), {
    taste: () => tastePotion(item),
    disguise: (control) => setDisguise(item, valueOf(control).trim()),
  });
}

function disguise(poison: Item5e): void {
  showAsPotion(poison);
  if (tastedFlag.get(poison) && disguiseOf(poison)) applyDisguise(poison, disguiseOf(poison), lookFlag.get(poison));
}

function keepDisguises(on: On): void {
  maskItems(on, isHiddenPoison, disguise);
  on(sheetPrepared, (document, context, sheet) => {
    if (document instanceof Item && isDisguised(document as Item5e)) lockInPlayMode(sheet, document as Item5e, context);
  });
  on(itemSheetRendered, ({ document }, element) => {
    if (isDisguised(document)) for (const part of revealingElementsOn(element)) part.remove();
  });
}

function actWhenDrunk(on: On): void {
  on(beforeItemCard, ({ item, activity, message }) => {
    if (!activity || !isHiddenPoison(item)) return;
    const text = t("identify-potions.drunk", { item: item._source.name });
    addNote(message, { rule: "identify-potions", text, secret: true });
  });
  on(afterUse, async ({ activity, card }) => {
    if (game.user.isGM || !isHiddenPoison(activity.item)) return;
    for (const damage of damageAfterDisguise(activity))
      await damage.rollDamage({}, {}, { data: card && originData(card) });
  });
}

export const identifyPotions = defineRule({
  id: "identify-potions",
  order: 370,
  sets: { sylvania: true },
  start(on) {
    on(itemSheetRendered, renderTastePanel);
    guardIdentification(on, canBeTasted, () => t("identify-potions.consume"));
    keepDisguises(on);
    actWhenDrunk(on);
  },
});
