import type { Topic } from "../../rulebook/rule";
import { bloodied } from "./bloodied";
import { criticalHits } from "./critical-hits";
import { exhaustingCritical, makeCritical } from "./exhausting-critical";
import { explodingDamage } from "./exploding-damage";
import { setMinions } from "./minions/mark";
import { minions } from "./minions/rule";
import { declareNonLethal, withdrawNonLethal } from "./non-lethal/declaring";
import { nonLethal } from "./non-lethal/rule";

export const damage: Topic = {
  id: "damage",
  rules: [criticalHits, explodingDamage, exhaustingCritical, nonLethal, bloodied, minions],
  api: { makeCritical, declareNonLethal, withdrawNonLethal, setMinions },
};
