// Enabled sets and the GM's overrides give each rule's state. Plain values in and out.
import { isValid, type FieldValue } from "../../foundry/fields";
import { tidyFormula } from "../../foundry/formula";
import * as s from "../../foundry/schema";
import { isOptionRelevant } from "./options";
import type { Rule, RuleId } from "./rule";
import { optionValuesSchema, setEntryOf, setsContaining, type RuleSet, type SetId } from "./sets";

export const overrideSchema = s.object({
  on: s.optional(s.boolean()),
  /** These two hold whatever the sets say. */
  variant: s.optional(s.string()),
  options: s.optional(optionValuesSchema),
  /** The GM's picks in clashes. Each holds only while the enabled sets clash over that value. */
  settled: s.optional(s.string()),
  settledOptions: s.optional(optionValuesSchema),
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

/** The enabled sets differ in a rule's variant, or in one of its options. */
export interface Conflict {
  /** Undefined for the variant. */
  option?: string;
  /** Each value with the sets that give it. A default that is in play though no set gives it has no sets. */
  sides: { value: FieldValue; sets: RuleSet[] }[];
  /** The value in play. */
  value: FieldValue;
  /** Whether the GM has chosen that value. */
  isDecided: boolean;
}

export interface RuleState {
  on: boolean;
  /** Whether it would be on with no override. */
  held: boolean;
  variant: string | null;
  clashes: Conflict[];
  options: Record<string, FieldValue>;
  /** The options as the sets, or the rule itself, have them. */
  usualOptions: Record<string, FieldValue>;
  /** Whether the GM has made it other than the enabled sets have it. */
  departs: boolean;
}

/** What the sets and the GM say about a variant or an option. */
interface Sources<Value> {
  option?: string;
  fromSets: { set: RuleSet; value: Value }[];
  /** The value until the GM chooses. */
  fallback: Value;
  settled: unknown;
  forced: Value | undefined;
}

interface Decision<Value> {
  value: Value;
  /** The value without a choice that holds whatever the sets say. */
  usual: Value;
  clash?: Conflict;
}

function decide<Value extends FieldValue>(sources: Sources<Value>): Decision<Value> {
  const { option, fromSets, fallback, settled, forced } = sources;
  const values = [...new Set([fallback, ...fromSets.map(({ value }) => value)])];
  const picked = values.find((value) => value === settled);
  const usual = picked ?? fallback;
  const value = forced ?? usual;
  if (values.length < 2) return { value, usual };
  const sides = values.map((side) => ({
    value: side,
    sets: fromSets.filter((given) => given.value === side).map(({ set }) => set),
  }));
  return { value, usual, clash: { option, sides, value, isDecided: (forced ?? picked) !== undefined } };
}

/** Those of the values that fit the rule's options, with formulas tidied so that they can be compared. */
function validOptions(rule: Rule, given: Override["options"] = {}): RuleState["options"] {
  const values = Object.entries(rule.optionSpecs).flatMap(([key, spec]) => {
    const value = given[key];
    if (value === undefined || !isValid(spec, value)) return [];
    return [[key, spec.type === "formula" ? tidyFormula(String(value)) : value] as const];
  });
  return Object.fromEntries(values);
}

/** How an enabled set plays a rule. An option that it does not mention has its default, as when the set is alone. */
interface SetVersion {
  set: RuleSet;
  variant: string | undefined;
  options: RuleState["options"];
}

function decideVariant(rule: Rule, versions: SetVersion[], override: Override): Decision<string> | undefined {
  const known = (name: string | undefined): string | undefined => rule.spec.variants?.find((one) => one === name);
  const fromSets = versions.flatMap(({ set, variant }) => (variant && known(variant) ? { set, value: variant } : []));
  const fallback = fromSets[0]?.value ?? rule.spec.variants?.[0];
  if (fallback === undefined) return undefined;
  return decide({ fromSets, fallback, settled: override.settled, forced: known(override.variant) });
}

function decideOptions(
  rule: Rule,
  versions: SetVersion[],
  override: Override,
  variant: string | null,
): Pick<RuleState, "options" | "usualOptions" | "clashes"> {
  const forced = validOptions(rule, override.options);
  const settled = validOptions(rule, override.settledOptions);
  // Until the GM picks, the options are those of the first set that plays this variant.
  const first = versions.find((version) => (version.variant ?? variant) === variant)?.options ?? initialOptions(rule);
  const unpicked = { ...first, ...forced };
  const state = { options: { ...unpicked }, usualOptions: { ...first }, clashes: [] as Conflict[] };
  for (const [option, spec] of Object.entries(rule.optionSpecs)) {
    if (!isOptionRelevant(spec, variant, state.options)) continue;
    // A set has no say in an option that does nothing in its own version of the rule.
    const fromSets = versions
      .filter((version) => isOptionRelevant(spec, version.variant ?? variant, version.options))
      .map(({ set, options }) => ({ set, value: options[option] ?? spec.initial }));
    // An option that matters only because of an earlier pick starts from the sets that use it.
    const fallback = (isOptionRelevant(spec, variant, unpicked) ? undefined : fromSets[0]?.value) ?? first[option];
    const { value, usual, clash } = decide({
      option,
      fromSets,
      fallback: fallback ?? spec.initial,
      settled: settled[option],
      forced: forced[option],
    });
    state.options[option] = value;
    state.usualOptions[option] = usual;
    if (clash) state.clashes.push(clash);
  }
  return state;
}

const initialOptions = ({ optionSpecs }: Rule): RuleState["options"] =>
  Object.fromEntries(Object.entries(optionSpecs).map(([key, { initial }]) => [key, initial]));

export function resolveRule(rule: Rule, { sets, rules, ownSets }: Configuration): RuleState {
  const override = rules[rule.id] ?? {};
  const versions = setsContaining(rule, ownSets)
    .filter(({ id }) => sets[id])
    .map((set) => {
      const { variant, options } = setEntryOf(set, rule) ?? {};
      return { set, variant, options: { ...initialOptions(rule), ...validOptions(rule, options) } };
    });
  const decision = decideVariant(rule, versions, override);
  const variant = decision?.value ?? null;
  const { options, usualOptions, clashes } = decideOptions(rule, versions, override, variant);
  if (decision?.clash) clashes.unshift(decision.clash);
  const held = versions.length > 0 || !!rule.spec.startsOn;
  const on = override.on ?? held;
  const departs =
    on !== held || decision?.value !== decision?.usual || JSON.stringify(options) !== JSON.stringify(usualOptions);
  return { on, held, variant, clashes, options, usualOptions, departs };
}
