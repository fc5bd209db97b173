import type { OptionGrid } from "../../core/rules/description";
import { isOptionRelevant } from "../../core/rules/options";
import { sharedJobs, whyBlocked } from "../../core/rules/overlap-text";
import { resolveRule, type Configuration, type RuleState } from "../../core/rules/resolve";
import { ruleName, type Rule } from "../../core/rules/rule";
import { setName, setsContaining } from "../../core/rules/sets";
import { inputOf, optionsFrom } from "../../foundry/inputs";
import { hasString, t } from "../../foundry/text";
import { OPTION_GRIDS } from "../../rules/descriptions";
import { choicesOf, optionLabel, summaryOf, variantName, variantText } from "../rule-text";
import { variantWithSets } from "../rule-view";
import { aliasesOf } from "../search";
import { buttonsOf } from "./buttons";

function gridView({ id }: Rule, { columns, rows }: OptionGrid, options: { key: string }[]): object {
  const cellOf = (key: string): object => ({
    ...options.find((option) => option.key === key),
    unit: hasString(`${id}.grid.units.${key}`) && t(`${id}.grid.units.${key}`),
  });
  return {
    columns: columns.map((column) => t(`${id}.grid.${column}`)),
    rows: Object.entries(rows).map(([row, keys]) => ({ label: t(`${id}.grid.${row}`), cells: keys.map(cellOf) })),
  };
}

/** Returns the variants and options that a search can find by themselves, also while the rule is off. */
function searchableParts(rule: Rule, state: RuleState): object[] {
  const { id, spec, optionSpecs } = rule;
  const variants = (spec.variants ?? []).map((variant) => ({
    variant,
    label: variantName(id, variant),
    words: `${variantName(id, variant)} ${aliasesOf(`${id}.variants.${variant}`)}`,
    action: !(state.on && state.variant === variant) && t("picker.part.use"),
  }));
  const options = Object.entries(spec.text ? {} : optionSpecs).flatMap(([key, { type }]) => {
    if (key === "appliesTo") return [];
    const label = optionLabel(rule, key);
    const words = [label, ...Object.values(choicesOf(rule, key) ?? {}), aliasesOf(`${id}.options.${key}`)].join(" ");
    const action = type === "boolean" && !(state.on && state.options[key]) ? "tick" : state.on ? "show" : "switchOn";
    return { key, label, words, action: t(`picker.part.${action}`) };
  });
  return [...variants, ...options];
}

function optionsView(rule: Rule, { variant, options, usualOptions }: RuleState): object {
  const grid = OPTION_GRIDS[rule.id];
  const cells = Object.values(grid?.rows ?? {}).flat();
  const shown = Object.entries(rule.optionSpecs)
    .filter(([, spec]) => isOptionRelevant(spec, variant, options))
    .map(([key, spec]) => {
      const [value, choices] = [options[key], choicesOf(rule, key)];
      const isFormula = spec.type === "formula";
      const input = inputOf(spec, {
        value,
        id: `house-rules-picker-${rule.id}-${key}`,
        classes: isFormula ? "hr-formula-option" : undefined,
        dataset: { hrAction: "option" },
        aria: cells.includes(key) ? { label: optionLabel(rule, key) } : undefined,
        options: choices && optionsFrom(choices),
      });
      return { key, value, input, isFormula, rare: spec.rare, label: optionLabel(rule, key) };
    });
  const rareOptions = shown.filter(({ rare }) => rare);
  const count = rareOptions.filter(({ key, value }) => value !== usualOptions[key]).length;
  return {
    grid: grid && gridView(rule, grid, shown),
    options: shown.filter(({ key, rare }) => !rare && !cells.includes(key)),
    rareOptions,
    rareLabel: count ? t("picker.rareChanged", { count }) : t("picker.rare"),
  };
}

export function ruleView(rule: Rule, configuration: Configuration, isSearching: boolean): object {
  const { id, spec } = rule;
  const { sets, rules, ownSets } = configuration;
  const state = resolveRule(rule, configuration);
  const variants = spec.variants?.map((variant) => [variant, variantWithSets(rule, variant, ownSets)]);
  return {
    id,
    on: state.on,
    name: ruleName(id),
    summary: summaryOf(rule, state),
    fault: whyBlocked(id),
    departs: state.isOverridden && Object.values(sets).includes(true),
    overridden: Object.keys(rules[id] ?? {}).some((key) => !key.startsWith("settled")),
    shared: sharedJobs(rule),
    sets: setsContaining(rule, ownSets).map((set) => ({ name: setName(set), enabled: sets[set.id] })),
    buttons: buttonsOf(rule),
    variant: state.variant,
    aliases: aliasesOf(id),
    parts: isSearching && searchableParts(rule, state),
    variants: variants && Object.fromEntries(variants),
    variantText: variantText(rule, state),
    ...optionsView(rule, state),
  };
}
