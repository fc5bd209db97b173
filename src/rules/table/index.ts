import type { Topic } from "../../rulebook/rule";

export const table: Topic = { id: "table", rules: [] };
