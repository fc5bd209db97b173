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

export type Period = (typeof PERIODS)[number];

/** A number, or a formula for one. */
export type Amount = number | string;

/** A limit says how often a rule's "then" can happen for one creature. */
export interface Limit {
  times: Amount;
  per: Period;
}

/** Says who counts as nearby. */
export interface Near {
  feet: Amount;
  of?: "self" | "target";
}

export const CHOICE_TYPES = ["number", "list", "feature"] as const;

/** What a rule's button asks for. */
export interface RuleChoice {
  type: (typeof CHOICE_TYPES)[number];
  label?: string;
  min?: number;
  max?: number;
  options?: string[];
}

export const COUNTER_HOLDERS = ["creature", "party"] as const;
export const COUNTER_ACCESS = ["edit", "view", "hidden"] as const;

export interface CounterData {
  id: string;
  name: string;
  max?: Amount;
  start?: Amount;
  per?: (typeof COUNTER_HOLDERS)[number];
  resets?: Period;
  /** What players can do with the counter. */
  players?: (typeof COUNTER_ACCESS)[number];
}

export interface StatusData {
  id: string;
  name: string;
  icon?: string;
}

/** Any rule can declare a counter or a status, and every rule can use it. */
export interface Declarations {
  counters?: CounterData[];
  statuses?: StatusData[];
}

export interface Clause {
  when: string | string[];
  /** The creature's player decides each time whether the rule happens. */
  optional?: boolean;
  /** A trigger that fires for many creatures at once only applies to the first that meets the conditions. */
  together?: boolean;
  choice?: RuleChoice;
  near?: Near;
  if?: Condition[];
  limit?: Limit;
  then?: EffectData[];
  else?: EffectData[];
}

export interface RuleData extends Partial<Clause>, Declarations {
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
  triggers: 10,
  declarations: 10,
  number: 10_000,
  depth: 4,
  times: 100,
  name: 80,
  text: 2000,
};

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

export const LIMIT_TIMES = { type: "number", initial: 1, min: 1, max: LIMITS.times } as const satisfies Field;

export const DEFAULT_NEAR: Near = { feet: 5 };
export const NEAR_FEET = { type: "number", initial: 5, min: 1, max: 1000 } as const satisfies Field;
export const COUNTER_AMOUNT = { type: "number", initial: 0, min: 0, max: LIMITS.number } as const satisfies Field;
export const CHOICE_BOUND = {
  type: "number",
  initial: 0,
  min: -LIMITS.number,
  max: LIMITS.number,
} as const satisfies Field;

/** Returns the lowest and the highest number that a choice accepts. A list's options count from 1. */
export const rangeOfChoice = ({ type, options = [], min = 0, max = LIMITS.number }: RuleChoice): [number, number] =>
  type === "list" ? [1, options.length] : [min, max];
