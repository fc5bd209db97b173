// Checking changes to the configuration, which come from the picker, a macro or a file, and applying them to a copy.
import { refuse } from "../foundry/notify";
import { listOf, t } from "../foundry/text";
import { faultIn, fits, MAX_TEXT_LENGTH, type OptionSpec, type OptionValue } from "./options";
import type { Configuration, Override } from "./resolve";
import { findRule, type Rule, type RuleId } from "./rule";
import { allSets, type SetId } from "./sets";

/** `null` drops an override. */
export interface ConfigurationChanges {
  sets?: Partial<Record<SetId, boolean>>;
  rules?: Partial<Record<RuleId, RuleChanges | null>>;
}

export interface RuleChanges {
  on?: boolean | null;
  variant?: string | null;
  settled?: string | null;
  options?: Record<string, OptionValue | null>;
}

const MAX_QUOTED_LENGTH = 60;

function wrongValue(where: string, value: unknown, expected: string): never {
  const shown =
    typeof value === "object" && value !== null ? (Array.isArray(value) ? "[…]" : "{…}") : JSON.stringify(value);
  refuse("config.wrongValue", { where, value: String(shown).slice(0, MAX_QUOTED_LENGTH), expected });
}

function entriesOf(value: unknown, where: string): [string, unknown][] {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    wrongValue(where, value, t("config.expected.object"));
  return Object.entries(value).filter(([, inner]) => inner !== undefined);
}

const unknownKey = (key: string, where: string, known: readonly string[]): never =>
  refuse("config.unknownKey", {
    key: key.slice(0, MAX_QUOTED_LENGTH),
    where,
    known: listOf(known) || t("config.nothing"),
  });

function expectation(spec: OptionSpec, value?: unknown): string {
  if (spec.type === "formula")
    return t("config.expected.formula", { fault: faultIn(spec, typeof value === "string" ? value : "?") });
  if (spec.type === "boolean") return t("config.expected.boolean");
  if (spec.type === "text") return t("config.expected.text", { max: MAX_TEXT_LENGTH });
  if (spec.type === "choice") return t("config.expected.choice", { choices: spec.choices.join(", ") });
  return t("config.expected.number", { min: spec.min, max: spec.max, step: spec.step ?? 1 });
}

/** Returns `target` with the checked changes made, and without the keys that were set to null. */
function changed(
  target: object,
  changes: [string, unknown][],
  specs: Record<string, OptionSpec>,
  where: string,
): object {
  for (const [key, value] of changes) {
    const spec = (Object.hasOwn(specs, key) && specs[key]) || unknownKey(key, where, Object.keys(specs));
    if (value !== null && !fits(spec, value)) wrongValue(`${where}.${key}`, value, expectation(spec, value));
  }
  return Object.fromEntries(
    [...new Map([...Object.entries(target), ...changes])].filter(([, value]) => value !== null),
  );
}

const SWITCH: OptionSpec = { type: "boolean", initial: false };

function changedOverride(rule: Rule, { options = {}, ...override }: Override, changes: unknown): Override {
  const { id, spec } = rule;
  const entries = entriesOf(changes, id);
  const variant: OptionSpec = { type: "choice", initial: "", choices: spec.variants ?? [] };
  const specs = { on: SWITCH, ...(spec.variants && { variant, settled: variant }) };
  const optionChanges = entriesOf(entries.find(([key]) => key === "options")?.[1] ?? {}, `${id}.options`);
  const nextOptions = changed(options, optionChanges, rule.optionSpecs, `${id}.options`);
  const next = changed(
    override,
    entries.filter(([key]) => key !== "options"),
    specs,
    id,
  );
  return { ...next, ...(Object.keys(nextOptions).length > 0 && { options: nextOptions as Override["options"] }) };
}

/** The configuration after `changes`. Throws a refusal that names the first thing wrong with them. */
export function applyChanges(current: Configuration, changes: unknown): Configuration {
  const sets = { ...current.sets };
  const known = allSets(current.ownSets).map(({ id }) => id);
  const rules = new Map(Object.entries(current.rules));
  for (const [section, values] of entriesOf(changes, t("config.top"))) {
    if (section !== "sets" && section !== "rules") unknownKey(section, t("config.top"), ["sets", "rules"]);
    for (const [key, value] of entriesOf(values, section)) {
      if (section === "sets") {
        if (!known.includes(key) && !Object.hasOwn(current.sets, key)) unknownKey(key, section, known);
        sets[key] = typeof value === "boolean" ? value : wrongValue(`sets.${key}`, value, expectation(SWITCH));
        continue;
      }
      // A dormant rule can be dropped, though nobody provides it.
      if (value === null && rules.delete(key)) continue;
      const rule = findRule(key) ?? refuse("config.unknownRule", { id: key.slice(0, MAX_QUOTED_LENGTH) });
      const override = value === null ? {} : changedOverride(rule, rules.get(key) ?? {}, value);
      if (Object.keys(override).length) rules.set(key, override);
      else rules.delete(key);
    }
  }
  return { ...current, sets, rules: Object.fromEntries(rules) };
}
