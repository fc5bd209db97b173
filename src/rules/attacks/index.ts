import type { Topic } from "../../rulebook/rule";

export const attacks: Topic = { id: "attacks", rules: [] };
