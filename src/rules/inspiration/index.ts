import type { Topic } from "../../rulebook/rule";

export const inspiration: Topic = { id: "inspiration", rules: [] };
