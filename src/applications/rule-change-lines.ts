// Describes how the table's rules differ from those that were last announced.
import { isOptionRelevant } from "../core/rules/options";
import { findRule, type Rule } from "../core/rules/rule";
import { t } from "../foundry/text";
import "../foundry/window-resources";
import type { ActiveRule, RuleDifferences } from "./rule-changes";
import { optionLabel, settingText, summaryOf, variantName } from "./rule-text";

function differences(rule: Rule, before: ActiveRule, after: ActiveRule): string[] {
  const { variant, options } = after;
  const changed = Object.entries(rule.optionSpecs).flatMap(([key, spec]) => {
    const old = before.options[key] ?? spec.initial;
    const value = options[key] ?? spec.initial;
    if (old === value || !isOptionRelevant(spec, variant, options)) return [];
    const textData = {
      label: optionLabel(rule, key),
      from: settingText(rule, key, old),
      to: settingText(rule, key, value),
    };
    return t("ruleChanges.option", textData);
  });
  if (variant && variant !== before.variant) changed.unshift(`${variantName(rule.id, variant)}.`);
  if (after.text !== before.text) changed.unshift(summaryOf(rule));
  return changed;
}

export function changesBetween(before: ActiveRule[], after: ActiveRule[]): RuleDifferences {
  const dropped = before.filter(({ id }) => !after.some((active) => active.id === id)).map(({ name }) => name);
  const changes: RuleDifferences = { added: [], changed: [], dropped };
  for (const active of after) {
    const { id, name } = active;
    const rule = findRule(id);
    const old = before.find((other) => other.id === id);
    if (!rule) continue;
    const text = old ? differences(rule, old, active).join(" ") : summaryOf(rule);
    if (!old) changes.added.push({ id, name, text });
    else if (text) changes.changed.push({ id, name, text });
  }
  return changes;
}
