import { isOptionRelevant } from "../../core/rules/options";
import { sharedJobs } from "../../core/rules/overlaps";
import { resolveRule, type Configuration, type RuleState } from "../../core/rules/resolve";
import { ruleName, type Rule } from "../../core/rules/rule";
import { blockedRules } from "../../core/rules/runner";
import { setName, setsContaining } from "../../core/rules/sets";
import { inputOf, optionsFrom } from "../../foundry/inputs";
import { t } from "../../foundry/text";
import { choicesOf, optionLabel, summaryOf, variantText } from "../rule-text";
import { variantWithSets } from "../rule-view";
import { buttonsOf } from "./buttons";

function optionsView(rule: Rule, { variant, options, usualOptions }: RuleState): object {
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
        options: choices && optionsFrom(choices),
      });
      return { key, value, input, isFormula, rare: spec.rare, label: optionLabel(rule, key) };
    });
  const rareOptions = shown.filter(({ rare }) => rare);
  const count = rareOptions.filter(({ key, value }) => value !== usualOptions[key]).length;
  return {
    options: shown.filter(({ rare }) => !rare),
    rareOptions,
    rareLabel: count ? t("picker.rareChanged", { count }) : t("picker.rare"),
  };
}

export function ruleView(rule: Rule, configuration: Configuration): object {
  const { id, spec } = rule;
  const { sets, rules, ownSets } = configuration;
  const state = resolveRule(rule, configuration);
  const variants = spec.variants?.map((variant) => [variant, variantWithSets(rule, variant, ownSets)]);
  return {
    id,
    on: state.on,
    name: ruleName(id),
    summary: summaryOf(rule, state),
    fault: blockedRules.get(id),
    departs: state.isOverridden && Object.values(sets).includes(true),
    overridden: Object.keys(rules[id] ?? {}).some((key) => !key.startsWith("settled")),
    shared: sharedJobs(rule),
    sets: setsContaining(rule, ownSets).map((set) => ({ name: setName(set), enabled: sets[set.id] })),
    buttons: buttonsOf(rule),
    variant: state.variant,
    variants: variants && Object.fromEntries(variants),
    variantText: variantText(rule, state),
    ...optionsView(rule, state),
  };
}
