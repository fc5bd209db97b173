import type { Topic } from "../../rulebook/rule";

export const rulings: Topic = { id: "rulings", rules: [] };
