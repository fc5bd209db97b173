import type { Topic } from "../../rulebook/rule";

export const equipment: Topic = { id: "equipment", rules: [] };
