import { creatureAt } from "../../dnd5e/documents";
import type { Topic } from "../../rulebook/rule";
import { healingSpirit } from "./healing-spirit";
import { protectionFromEvilAndGood } from "./protection-from-evil-and-good";
import { shieldMaster, shove } from "./shield-master";
import { viciousMockery } from "./vicious-mockery";

export const rulings: Topic = {
  id: "rulings",
  rules: [shieldMaster, healingSpirit, protectionFromEvilAndGood, viciousMockery],
  api: {
    /** For its owner: an actor with Shield Master shoves the targeted creature as a bonus action. */
    shieldShove: (actor?: { uuid?: string }) => shove(creatureAt(actor?.uuid)),
  },
};
