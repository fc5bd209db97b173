// Enabled sets and the GM's overrides give each rule's state. Plain values in and out.
import { fits, type OptionSpecs, type OptionValue } from "./options";
import { holdersOf, SET_IDS, variantsOf, type RuleId, type SetId } from "./sets";

export interface Override {
  on?: boolean;
  variant?: string;
  options?: Record<string, OptionValue>;
}

export interface Configuration {
  sets: Record<SetId, boolean>;
  rules: Partial<Record<RuleId, Override>>;
}

export interface RuleState {
  on: boolean;
  /** Whether an enabled set holds the rule, whatever the override says. */
  held: boolean;
  variant: string | null;
  /** The variants of the enabled sets, when they differ. */
  clash: string[];
  options: Record<string, OptionValue>;
}

export function resolve(id: RuleId, specs: OptionSpecs, { sets, rules }: Configuration): RuleState {
  const override = rules[id] ?? {};
  const enabled = SET_IDS.filter((set) => sets[set] && holdersOf(id)[set]);
  const [all, offered] = [variantsOf(id), variantsOf(id, enabled)];
  const options = Object.entries(specs).map(([key, spec]) => {
    const value = override.options?.[key];
    return [key, fits(spec, value) ? value : spec.initial] as const;
  });
  return {
    on: override.on ?? enabled.length > 0,
    held: enabled.length > 0,
    variant: all.find((variant) => variant === override.variant) ?? offered[0] ?? all[0] ?? null,
    clash: offered.length > 1 ? offered : [],
    options: Object.fromEntries(options),
  };
}
