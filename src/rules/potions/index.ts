import type { Topic } from "../../rulebook/rule";
import { maximumPotions } from "./maximum-potions";

export const potions: Topic = { id: "potions", rules: [maximumPotions] };
