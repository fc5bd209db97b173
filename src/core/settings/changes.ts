// Validates changes to the configuration from the picker, a macro or a file, and applies them to a copy.
import { parseTypedValue, describeExpected, isValid, type FieldValue } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import type { OptionSpec, OptionSpecs } from "../rules/options";
import type { Configuration, Override } from "../rules/resolve";
import { findRule, type Rule, type RuleId } from "../rules/rule";
import { allSets, type SetId } from "../rules/sets";
import { entriesOf, shortened, unknownKey, wrongValue } from "./validation";

/** A null value removes an override. */
export interface ConfigurationChanges {
  sets?: Partial<Record<SetId, boolean>>;
  rules?: Partial<Record<RuleId, RuleChanges | null>>;
}

export interface RuleChanges {
  on?: boolean | null;
  variant?: string | null;
  options?: Record<string, FieldValue | null> | null;
  settled?: string | null;
  settledOptions?: Record<string, FieldValue | null> | null;
}

/** Returns a copy of `target` with the validated changes applied. */
function changed(target: object, changes: [string, unknown][], specs: OptionSpecs, where: string): object {
  const next = new Map(Object.entries(target));
  for (const [key, given] of changes) {
    const spec = (Object.hasOwn(specs, key) && specs[key]) || unknownKey(key, where, Object.keys(specs));
    const value = parseTypedValue(spec, given);
    if (given === null) next.delete(key);
    else if (isValid(spec, value)) next.set(key, value);
    else wrongValue(`${where}.${key}`, given, describeExpected(spec, value));
  }
  return Object.fromEntries(next);
}

const SWITCH: OptionSpec = { type: "boolean", initial: false };

export const OPTION_PARTS = ["options", "settledOptions"] as const;

/** Returns the override with `changes` applied. `where` names their location in error messages. */
export function changedOverride(rule: Rule, override: Override, changes: unknown, where = rule.id): Override {
  const { variants } = rule.spec;
  const variant: OptionSpec = { type: "choice", initial: "", choices: variants ?? [] };
  const specs = { on: SWITCH, ...(variants && { variant, settled: variant }) };
  const given = new Map(entriesOf(changes, where, [...Object.keys(specs), ...OPTION_PARTS]));
  const simple = [...given].filter(([key]) => key in specs);
  const next: Override = changed(override, simple, specs, where);
  for (const part of OPTION_PARTS) {
    const [values = {}, at] = [given.get(part), `${where}.${part}`];
    const result = values === null ? {} : changed(override[part] ?? {}, entriesOf(values, at), rule.optionSpecs, at);
    if (Object.keys(result).length) next[part] = { ...result };
    else Reflect.deleteProperty(next, part);
  }
  return next;
}

export const unknownRule = (id: string): never => refuse("config.unknownRule", { id: shortened(id) });

/** Returns the configuration with `changes` applied, or refuses with the first error in them. */
export function applyChanges(current: Configuration, changes: unknown): Configuration {
  const sets = { ...current.sets };
  const known = allSets(current.ownSets).map(({ id }) => id);
  const rules = new Map(Object.entries(current.rules));
  for (const [section, values] of entriesOf(changes, t("config.top"), ["sets", "rules"])) {
    for (const [key, value] of entriesOf(values, section)) {
      if (section === "sets") {
        if (!known.includes(key) && !Object.hasOwn(current.sets, key)) unknownKey(key, section, known);
        sets[key] = typeof value === "boolean" ? value : wrongValue(`sets.${key}`, value, describeExpected(SWITCH));
        continue;
      }
      // A dormant rule's override can be removed even though the rule does not exist.
      if (value === null && rules.delete(key)) continue;
      const rule = findRule(key) ?? unknownRule(key);
      const override = value === null ? {} : changedOverride(rule, rules.get(key) ?? {}, value);
      if (Object.keys(override).length) rules.set(key, override);
      else rules.delete(key);
    }
  }
  return { ...current, sets, rules: Object.fromEntries(rules) };
}
