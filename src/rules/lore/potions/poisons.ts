import { consumableType } from "../../../dnd5e/consumables";
import { lookSchema } from "../../../dnd5e/disguise";
import type { Item5e } from "../../../dnd5e/documents";
import { isTrulyUnidentified } from "../../../dnd5e/magic-items";
import { storedData } from "../../../dnd5e/preparation";
import { Flag } from "../../../foundry/flags";
import * as s from "../../../foundry/schema";
import { t } from "../../../foundry/text";

/** The name of the potion that the GM disguises a poison as. Any potion with a disguise counts as a poison. */
export const disguiseFlag = new Flag("disguise", s.string());
export const tastedFlag = new Flag("tasted", s.boolean());
/** On a tasted poison, this is the appearance of the potion that it imitates, if one of that name was found. */
export const lookFlag = new Flag("look", lookSchema, { asText: true });

const isPotionOfPoison = (item: Item5e): boolean => item.identifier === "potion-of-poison";

export const disguiseOf = (item: Item5e): string =>
  disguiseFlag.get(item) ?? (isPotionOfPoison(item) ? t("identify-potions.healing") : "");

export const canBeTasted = (item: Item5e): boolean =>
  ["potion", "poison"].includes(consumableType(item) ?? "") && isTrulyUnidentified(item);

export const isHiddenPoison = (item: Item5e): boolean =>
  canBeTasted(item) && (storedData(item).type?.value === "poison" || isPotionOfPoison(item) || !!disguiseOf(item));
