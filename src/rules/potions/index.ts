import type { Topic } from "../../core/rules/rule";
import { maximumPotions } from "./maximum-potions";
import { potionAction } from "./potion-action";
import { buyPotion, openMarket, potionMarket } from "./potion-market";

export const potions: Topic = {
  id: "potions",
  rules: [potionAction, maximumPotions, potionMarket],
  api: {
    /** For a GM: rolls the stock of a new potion market and posts its card. */
    openMarket,
    /** Buys a "healing", "greater" or "superior" potion for a character from the open market. */
    buyPotion,
  },
};
