import {
  damageAfter,
  dressAsPotion,
  giveawaysOn,
  isDisguised,
  keepFromEditing,
  passOff,
} from "../../../dnd5e/disguise";
import type { Item5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { originData } from "../../../dnd5e/messages";
import { itemTab } from "../../../dnd5e/sheets";
import { bindActions, valueOf } from "../../../foundry/actions";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { addNote, linkRuleNames } from "../../../play/cards/notes";
import { afterUse, beforeItemCard } from "../../../play/moments/activities";
import { itemSheetDrawn, type Sheet } from "../../../play/moments/renders";
import { sheetPrepared } from "../../../play/moments/sheet-context";
import { defineRule, type On } from "../../../rulebook/rule";
import { holderOf } from "../checks";
import { guardIdentification, veilItems } from "../veils";
import { canBeTasted, disguiseOf, isHiddenPoison, lookFlag, tastedFlag } from "./poisons";
import { setDisguise, tastePotion } from "./taste";

const tasteTemplate = template("lore/taste");

function drawTaste({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  if (!canBeTasted(item) || !isUnidentified(item) || !item.isOwner || item.pack) return;
  const tasted = tastedFlag.get(item);
  const view = { tasted, disguise: disguiseOf(item), isGM: game.user.isGM, mayTaste: !tasted && !!holderOf(item) };
  const panel = bindActions(linkRuleNames(tasteTemplate(view)), {
    taste: () => tastePotion(item),
    disguise: (control) => setDisguise(item, valueOf(control).trim()),
  });
  itemTab(element, "description")?.prepend(mark(panel));
}

function disguise(poison: Item5e): void {
  dressAsPotion(poison);
  if (tastedFlag.get(poison) && disguiseOf(poison)) passOff(poison, disguiseOf(poison), lookFlag.get(poison));
}

function keepDisguises(on: On): void {
  veilItems(on, isHiddenPoison, disguise);
  on(sheetPrepared, (document, context, sheet) => {
    if (document instanceof Item && isDisguised(document as Item5e))
      keepFromEditing(sheet, document as Item5e, context);
  });
  on(itemSheetDrawn, ({ document }, element) => {
    if (isDisguised(document)) for (const part of giveawaysOn(element)) part.remove();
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
    for (const damage of damageAfter(activity)) await damage.rollDamage({}, {}, { data: card && originData(card) });
  });
}

export const identifyPotions = defineRule({
  id: "identify-potions",
  order: 370,
  sets: { sylvania: true },
  start(on) {
    on(itemSheetDrawn, drawTaste);
    guardIdentification(on, canBeTasted, () => t("identify-potions.consume"));
    keepDisguises(on);
    actWhenDrunk(on);
  },
});
