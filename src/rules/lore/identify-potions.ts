import { consumableType } from "../../dnd5e/consumables";
import type { Item5e } from "../../dnd5e/documents";
import { isUnidentified, trueNameOf } from "../../dnd5e/magic-items";
import { itemTab } from "../../dnd5e/sheets";
import { dressAsPotion } from "../../dnd5e/veils";
import { bindActions, valueOf } from "../../foundry/actions";
import { Flag } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { mark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { itemSheetDrawn, type Sheet } from "../../play/moments/renders";
import { linkRuleNames } from "../../play/cards/notes";
import { defineRequest } from "../../play/requests/request";
import { holderOf, requireHeld } from "./checks";
import { tell } from "./findings";
import { guardIdentification, itemPrepared, veilWith } from "./veils";
import * as s from "../../foundry/schema";

/** What the GM says that a poison passes for. A potion that has one counts as a poison. */
const disguiseFlag = new Flag("disguise", s.string());
const tastedFlag = new Flag("tasted", s.boolean());

const tasteTemplate = template("lore/taste");

const isPotionOfPoison = (item: Item5e): boolean => item.identifier === "potion-of-poison";

const disguiseOf = (item: Item5e): string =>
  disguiseFlag.get(item) ?? (isPotionOfPoison(item) ? t("identify-potions.healing") : "");

const isPoison = (item: Item5e): boolean =>
  consumableType(item) === "poison" || isPotionOfPoison(item) || !!disguiseOf(item);

const canBeTasted = (item: Item5e): boolean =>
  ["potion", "poison"].includes(consumableType(item) ?? "") && isUnidentified(item);

const taste = defineRequest<{ item: string }>({
  name: "tastePotion",
  rule: "identify-potions",
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!canBeTasted(item)) refuse("identify-potions.nothingToTaste");
    const [name, poison] = [item.name, isPoison(item)];
    const potion = poison ? disguiseOf(item) : trueNameOf(item);
    await (poison ? tastedFlag.set(item, true) : item.update({ "system.identified": true }));
    await tell(actor, {
      rule: "identify-potions",
      text: t(potion ? "identify-potions.tastes" : "identify-potions.tastesNothing", {
        name: actor.name,
        item: name,
        potion,
      }),
      secret: poison ? t("identify-potions.truth", { item: trueNameOf(item) }) : "",
    });
  },
});

export const tastePotion = (item: Item5e): Promise<void> => taste({ item: item.uuid ?? "" });

function drawTaste({ document: item }: Sheet<Item5e>, element: HTMLElement): void {
  if (!canBeTasted(item) || !item.isOwner || item.pack) return;
  const [tasted, disguise, { isGM }] = [tastedFlag.get(item), disguiseOf(item), game.user];
  const view = { tasted, disguise, isGM, mayTaste: !tasted && !!holderOf(item) };
  const panel = bindActions(linkRuleNames(tasteTemplate(view)), {
    taste: () => tastePotion(item),
    disguise: (control) => disguiseFlag.set(item, valueOf(control).trim()),
  });
  itemTab(element, "description")?.prepend(mark(panel));
}

export const identifyPotions = defineRule({
  id: "identify-potions",
  order: 370,
  sets: { sylvania: true },
  start(on) {
    on(itemSheetDrawn, drawTaste);
    guardIdentification(on, canBeTasted);
    veilWith(on, itemPrepared, (item) => {
      if (canBeTasted(item) && isPoison(item)) dressAsPotion(item);
    });
  },
});
