import type { Topic } from "../../rulebook/rule";

export const lore: Topic = { id: "lore", rules: [] };
