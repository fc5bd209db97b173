import type { Topic } from "../../rulebook/rule";
import { criticalHits } from "./critical-hits";
import { explodingDamage } from "./exploding-damage";

export const damage: Topic = { id: "damage", rules: [criticalHits, explodingDamage] };
