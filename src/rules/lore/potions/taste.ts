import { Consequence } from "../../../core/consequences/consequence";
import { defineRequest } from "../../../core/requests";
import { findPotion, type Look, lookOf } from "../../../dnd5e/disguise";
import type { Item5e } from "../../../dnd5e/documents";
import { shownNameOf, trueNameOf } from "../../../dnd5e/magic-items";
import { update } from "../../../foundry/flags";
import { refuse } from "../../../foundry/notify";
import { t } from "../../../foundry/text";
import { nameOf } from "../../../game/creatures/names";
import { aboutItem, itemSchema, requireHeld } from "../checks";
import { planFindingsCard } from "../findings";
import { canBeTasted, disguiseFlag, disguiseOf, isHiddenPoison, lookFlag, tastedFlag } from "./poisons";

async function lookFor(poison: Item5e, disguise: string): Promise<Look | undefined> {
  const model = disguise ? await findPotion(disguise, poison) : undefined;
  return model && lookOf(model);
}

export async function setDisguise(item: Item5e, disguise: string): Promise<void> {
  const look = tastedFlag.get(item) ? await lookFor(item, disguise) : undefined;
  await update(item, { ...disguiseFlag.change(item, disguise), ...lookFlag.change(item, look) });
}

const taste = defineRequest({
  name: "tastePotion",
  rule: "identify-potions",
  schema: itemSchema,
  async run(data, sender) {
    const { item, actor } = requireHeld(sender, data.item);
    if (!canBeTasted(item)) refuse("identify-potions.nothingToTaste");
    const consequence = new Consequence("identify-potions", { name: "taste", by: sender });
    const isPoison = isHiddenPoison(item);
    const potion = isPoison ? disguiseOf(item) : trueNameOf(item);
    if (isPoison) consequence.setFlag(item, tastedFlag, true).setFlag(item, lookFlag, await lookFor(item, potion));
    else consequence.update(item, { "system.identified": true });
    const textData = { name: nameOf(actor, "owners"), item: shownNameOf(item), potion };
    const truth = t(potion ? "identify-potions.truth" : "identify-potions.truthOfPoison", { item: trueNameOf(item) });
    planFindingsCard(consequence, actor, {
      text: t(potion ? "identify-potions.tastes" : "identify-potions.tastesNothing", textData),
      secret: isPoison ? truth : "",
    });
    await consequence.commit();
  },
});

export const tastePotion = async (item: Item5e): Promise<void> => taste(aboutItem(item));
