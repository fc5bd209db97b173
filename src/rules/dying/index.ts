import type { Topic } from "../../rulebook/rule";

export const dying: Topic = { id: "dying", rules: [] };
