// Enabled sets and the GM's overrides give each rule's state. Plain values in and out.
import { tidyFormula } from "../foundry/formula";
import * as s from "../foundry/schema";
import { fits, type OptionValue } from "./options";
import type { Rule, RuleId } from "./rule";
import { holdingOf, optionValuesSchema, setsHolding, type RuleSet, type SetId } from "./sets";

export const overrideSchema = s.object({
  on: s.optional(s.boolean()),
  /** Holds whatever the sets say. */
  variant: s.optional(s.string()),
  /** The GM's choice in a clash. It holds only while the enabled sets clash over that variant. */
  settled: s.optional(s.string()),
  options: s.optional(optionValuesSchema),
});

export type Override = s.Infer<typeof overrideSchema>;

export interface Configuration {
  sets: Record<SetId, boolean>;
  /** An id that nobody provides stays here, dormant. */
  rules: Record<RuleId, Override>;
  ownSets: RuleSet[];
  /** The table's own rules as they are stored. Whoever compiles them checks them. */
  ownRules: unknown[];
}

export interface RuleState {
  on: boolean;
  /** Whether it would be on with no override. */
  held: boolean;
  variant: string | null;
  /** The variants of the enabled sets, when they differ. */
  clash: string[];
  options: Record<string, OptionValue>;
  /** The options as the sets, or the rule itself, have them. */
  usualOptions: Record<string, OptionValue>;
  /** Whether the GM has made it other than the enabled sets have it. */
  departs: boolean;
}

function optionsOf(rule: Rule, ...sources: (Override["options"] | undefined)[]): RuleState["options"] {
  const values = Object.entries(rule.optionSpecs).map(([key, spec]) => {
    const given = sources.map((source) => source?.[key]).find((value) => value !== undefined && fits(spec, value));
    const value = given ?? spec.initial;
    return [key, spec.type === "formula" ? tidyFormula(String(value)) : value] as const;
  });
  return Object.fromEntries(values);
}

export function resolve(rule: Rule, { sets, rules, ownSets }: Configuration): RuleState {
  const override = rules[rule.id] ?? {};
  const variants = rule.spec.variants ?? [];
  const holdings = setsHolding(rule, ownSets).flatMap((set) => (sets[set.id] && holdingOf(set, rule)) || []);
  const offered = [...new Set(holdings.flatMap(({ variant }) => variants.filter((known) => known === variant)))];
  const clash = offered.length > 1 ? offered : [];
  const usualVariant = clash.find((one) => one === override.settled) ?? offered[0] ?? variants[0] ?? null;
  const variant = variants.find((one) => one === override.variant) ?? usualVariant;
  const fromSet = holdings.find((holding) => (holding.variant ?? variant) === variant)?.options;
  const held = holdings.length > 0 || !!rule.spec.startsOn;
  const on = override.on ?? held;
  const options = optionsOf(rule, override.options, fromSet);
  const usualOptions = optionsOf(rule, fromSet);
  const departs = on !== held || variant !== usualVariant || JSON.stringify(options) !== JSON.stringify(usualOptions);
  return { on, held, variant, clash, options, usualOptions, departs };
}
