import type { Topic } from "../../rulebook/rule";

export const initiative: Topic = { id: "initiative", rules: [] };
