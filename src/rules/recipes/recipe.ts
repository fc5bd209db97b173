import type { Hindrance } from "../../dnd5e/hindrances";
import type { Field, FieldValue } from "../../foundry/fields";
import type { Amount, Condition, RuleData } from "../../own-rules/format";

// A recipe is data that adds own rules to the world, or sets options of built-in rules. In its strings, "{key}" stands
// for one of its numbers, or else for its string `recipes.<id>.<key>`.

export type RecipeRule = Omit<RuleData, "id" | "name" | "text">;

export interface RecipeResult {
  /** The number of faces of the table's die that give this result. The default is 1. */
  weight?: number;
  /** A result with statuses or hindrances comes with an Active Effect of its name. */
  statuses?: string[];
  hindrances?: Hindrance[];
}

export interface Recipe {
  icon: string;
  numbers?: Record<string, Field & { type: "number" }>;
  /** The rule `main` has the recipe's name and text. A rule comes after those whose counters and statuses it uses. */
  rules?: Record<string, RecipeRule>;
  /** Options by the id of a built-in rule, which is switched on. */
  options?: Record<string, Record<string, FieldValue>>;
  /** If that rule was off, these options are set too, so that switching it on changes nothing else. */
  ifOff?: Recipe["options"];
  /** The results of the recipe's roll table, by key. The rules name that table as "{table}". */
  results?: Record<string, RecipeResult>;
  /** The GM must pick something in the form before the rule can be saved. */
  needsForm?: boolean;
}

export const numberField = (initial: number, min: number, max: number): Field & { type: "number" } => ({
  type: "number",
  initial,
  min,
  max,
});

export const is = (k: string, v: unknown = true): Condition => ({ k, v });
export const has = (k: string, v: string): Condition => ({ k, o: "has", v });
export const atLeast = (k: string, v: Amount): Condition => ({ k, o: "gte", v });
export const atMost = (k: string, v: Amount): Condition => ({ k, o: "lte", v });
export const not = (v: Condition): Condition => ({ o: "NOT", v });
