import type { Topic } from "../../core/rules/rule";
import { maximumPotions } from "./maximum-potions";
import { potionAction } from "./potion-action";
import { buyPotion, openMarket, potionMarket } from "./potion-market";

export const potions: Topic = {
  id: "potions",
  rules: [potionAction, maximumPotions, potionMarket],
  api: {
    openMarket,
    buyPotion,
  },
};
