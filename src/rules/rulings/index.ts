import type { Topic } from "../../core/rules/rule";
import { creatureFrom } from "../../game/creatures/arguments";
import { healingSpirit } from "./healing-spirit";
import { protectionFromEvilAndGood } from "./protection-from-evil-and-good";
import { shieldMaster } from "./shield-master/rule";
import { shove } from "./shield-master/shove";
import { viciousMockery } from "./vicious-mockery";

export const rulings: Topic = {
  id: "rulings",
  rules: [shieldMaster, healingSpirit, protectionFromEvilAndGood, viciousMockery],
  api: {
    shieldShove: async (actor: unknown) => shove(creatureFrom(actor)),
  },
};
