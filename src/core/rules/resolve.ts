// Works out each rule's state from the enabled sets and the GM's overrides.
import { isValid, type FieldValue } from "../../foundry/fields";
import { normalizeFormula } from "../../foundry/formula";
import * as s from "../../foundry/schema";
import { isOptionRelevant } from "./options";
import type { Rule, RuleId } from "./rule";
import { optionValuesSchema, setEntryOf, setsContaining, type RuleSet, type SetId } from "./sets";

export const overrideSchema = s.object({
  on: s.optional(s.boolean()),
  /** The variant and the options override every set. */
  variant: s.optional(s.string()),
  options: s.optional(optionValuesSchema),
  /** The GM's choices in conflicts between sets. Each applies only while that conflict exists. */
  settled: s.optional(s.string()),
  settledOptions: s.optional(optionValuesSchema),
});

export type Override = s.Infer<typeof overrideSchema>;

export interface Configuration {
  sets: Record<SetId, boolean>;
  /** An override for a rule that no active module provides is kept, and called dormant. */
  rules: Record<RuleId, Override>;
  ownSets: RuleSet[];
  /** The table's own rules as stored. They are validated when they are compiled. */
  ownRules: unknown[];
}

/** The enabled sets disagree about one of a rule's options or, if `option` is undefined, about its variant. */
export interface Conflict {
  option?: string;
  /** Each value with the sets that use it. A default value that no set names has an empty list. */
  sides: { value: FieldValue; sets: RuleSet[] }[];
  value: FieldValue;
  isDecided: boolean;
}

export interface RuleState {
  on: boolean;
  /** True if the rule would be on without the GM's override. */
  isOnByDefault: boolean;
  variant: string | null;
  conflicts: Conflict[];
  options: Record<string, FieldValue>;
  /** The options without the GM's overrides. */
  usualOptions: Record<string, FieldValue>;
  /** True if the GM's overrides make the rule differ from the enabled sets. */
  isOverridden: boolean;
}

interface Sources<Value> {
  option?: string;
  fromSets: { set: RuleSet; value: Value }[];
  fallback: Value;
  settled: unknown;
  forced: Value | undefined;
}

interface Decision<Value> {
  value: Value;
  /** The value without the GM's override. */
  usual: Value;
  conflict?: Conflict;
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
  return { value, usual, conflict: { option, sides, value, isDecided: (forced ?? picked) !== undefined } };
}

/** Drops invalid values, and normalizes formulas so that they can be compared. */
function validOptions(rule: Rule, given: Override["options"] = {}): RuleState["options"] {
  const values = Object.entries(rule.optionSpecs).flatMap(([key, spec]) => {
    const value = given[key];
    if (value === undefined || !isValid(spec, value)) return [];
    return [[key, spec.type === "formula" ? normalizeFormula(String(value)) : value] as const];
  });
  return Object.fromEntries(values);
}

/** A rule as one enabled set configures it. An option that the set does not mention has its default value. */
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
): Pick<RuleState, "options" | "usualOptions" | "conflicts"> {
  const forced = validOptions(rule, override.options);
  const settled = validOptions(rule, override.settledOptions);
  // Until the GM chooses, the options come from the first set that uses this variant.
  const first = versions.find((version) => (version.variant ?? variant) === variant)?.options ?? initialOptions(rule);
  const unpicked = { ...first, ...forced };
  const state = { options: { ...unpicked }, usualOptions: { ...first }, conflicts: [] as Conflict[] };
  for (const [option, spec] of Object.entries(rule.optionSpecs)) {
    if (!isOptionRelevant(spec, variant, state.options)) continue;
    const fromSets = versions
      .filter((version) => isOptionRelevant(spec, version.variant ?? variant, version.options))
      .map(({ set, options }) => ({ set, value: options[option] ?? spec.initial }));
    // An option that only became relevant through an earlier choice starts from the sets that use it.
    const fallback = (isOptionRelevant(spec, variant, unpicked) ? undefined : fromSets[0]?.value) ?? first[option];
    const { value, usual, conflict } = decide({
      option,
      fromSets,
      fallback: fallback ?? spec.initial,
      settled: settled[option],
      forced: forced[option],
    });
    state.options[option] = value;
    state.usualOptions[option] = usual;
    if (conflict) state.conflicts.push(conflict);
  }
  return state;
}

const initialOptions = ({ optionSpecs }: Rule): RuleState["options"] =>
  Object.fromEntries(Object.entries(optionSpecs).map(([key, { initial }]) => [key, initial]));

const enabledSetsWith = (rule: Rule, { sets, ownSets }: Configuration): RuleSet[] =>
  setsContaining(rule, ownSets).filter(({ id }) => sets[id]);

const isOnWithoutOverride = (rule: Rule, configuration: Configuration): boolean =>
  !!rule.spec.startsOn || enabledSetsWith(rule, configuration).length > 0;

/** This is much quicker than `resolveRule`, which also works out every option. */
export const isSwitchedOn = (rule: Rule, configuration: Configuration): boolean =>
  configuration.rules[rule.id]?.on ?? isOnWithoutOverride(rule, configuration);

export function resolveRule(rule: Rule, configuration: Configuration): RuleState {
  const override = configuration.rules[rule.id] ?? {};
  const versions = enabledSetsWith(rule, configuration).map((set) => {
    const { variant, options } = setEntryOf(set, rule) ?? {};
    return { set, variant, options: { ...initialOptions(rule), ...validOptions(rule, options) } };
  });
  const decision = decideVariant(rule, versions, override);
  const variant = decision?.value ?? null;
  const { options, usualOptions, conflicts } = decideOptions(rule, versions, override, variant);
  if (decision?.conflict) conflicts.unshift(decision.conflict);
  const isOnByDefault = isOnWithoutOverride(rule, configuration);
  const on = override.on ?? isOnByDefault;
  const isOverridden =
    on !== isOnByDefault ||
    decision?.value !== decision?.usual ||
    JSON.stringify(options) !== JSON.stringify(usualOptions);
  return { on, isOnByDefault, variant, conflicts, options, usualOptions, isOverridden };
}
