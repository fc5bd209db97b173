// The format of an own rule. docs/own-rules.md describes it.
import type { Audience } from "../core/rules/rule";
import { MAX_OWN_RULES } from "../core/settings/own-ids";
import type { Field } from "../foundry/fields";
import type { EffectData, Fact } from "./vocabulary";

/**
 * A condition in dnd5e's filter format: a comparison `o` of the fact `k` with the value `v`, or a group of conditions.
 */
export interface Condition {
  k?: string;
  o?: string;
  v: unknown;
}

export const PERIODS = ["turn", "fight", "short-rest", "long-rest"] as const;

/** A limit says how often a rule's "then" can happen for one creature. */
export interface Limit {
  times: number;
  per: (typeof PERIODS)[number];
}

export interface Clause {
  when: string;
  if?: Condition[];
  limit?: Limit;
  then?: EffectData[];
  else?: EffectData[];
}

export interface RuleData extends Partial<Clause> {
  id: string;
  name: string;
  text?: string;
  for?: Audience;
  /** The label of the rule's button. The default is the rule's name. */
  button?: string;
  /** For a text rule, references to the items that it is shown on. */
  items?: string[];
}

export const LIMITS = {
  rules: MAX_OWN_RULES,
  conditions: 20,
  effects: 20,
  items: 50,
  depth: 4,
  times: 100,
  name: 80,
  text: 2000,
};

export { OWN_PREFIX } from "../core/settings/own-ids";

export const GROUP_OPERATORS = ["AND", "OR", "NAND", "NOR", "XOR"];

/** The form selects the first comparison of each type by default. */
export const COMPARISONS: Record<Fact["type"], string[]> = {
  boolean: ["exact"],
  number: ["gte", "exact", "lte", "gt", "lt"],
  choice: ["exact", "in"],
  text: ["exact", "in", "icontains", "istartswith", "contains", "startswith", "endswith"],
  list: ["has", "hasany", "hasall"],
};

export const LIST_COMPARISONS = ["in", "hasany", "hasall"];

/** Returns the conditions inside a group or a negation. */
export const partsOf = ({ k, v }: Condition): Condition[] => (k ? [] : ([v].flat() as Condition[]));

export const usesTarget = (formula: string): boolean => formula.includes("@target");

export const factsIn = (condition: Condition): string[] =>
  condition.k ? [condition.k] : partsOf(condition).flatMap(factsIn);

export const LIMIT_TIMES = { type: "number", initial: 1, min: 1, max: LIMITS.times } as const satisfies Field;
