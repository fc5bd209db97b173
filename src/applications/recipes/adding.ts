import { isSame } from "../../core/consequences/writes/kind";
import type { RuleState } from "../../core/rules/resolve";
import { findRule, ruleName } from "../../core/rules/rule";
import { stateOf } from "../../core/rules/runner";
import { configure } from "../../core/settings/configure";
import { readConfiguration } from "../../core/settings/storage";
import { conditionIcon } from "../../dnd5e/statuses";
import { effectChanges } from "../../foundry/effect-changes";
import { describeExpected, isValid, parseTypedValue } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { confirm } from "../../foundry/open-windows";
import { findTable } from "../../foundry/roll-tables";
import { listOf, paragraph, t } from "../../foundry/text";
import type { RuleData } from "../../own-rules/format";
import { readRule } from "../../own-rules/reader";
import { deleteRule, ownRuleData, saveRules } from "../../own-rules/storage";
import { mechanicsOf } from "../rule-form/draft";
import {
  filled,
  numbersIn,
  recipeString,
  recipeWithId,
  ruleIdOf,
  rulesOfRecipe,
  usualNumbersOf,
  type Numbers,
} from "./filling";

// Adds a recipe to the world, and removes it again.

const RESULT_ICON = "icons/svg/aura.svg";

const ruleStateOf = (id: string): RuleState | undefined => {
  const rule = findRule(id);
  return rule && stateOf(rule);
};

/** Returns the numbers with which the world has a recipe, or undefined if it does not have it. */
export function numbersInUse(id: string): Numbers | undefined {
  const { rules = {}, options = {} } = recipeWithId(id);
  const saved = Object.fromEntries(Object.keys(rules).map((key) => [key, ownRuleData(ruleIdOf(id, key))]));
  const set = Object.fromEntries(Object.keys(options).map((rule) => [rule, ruleStateOf(rule)?.options]));
  const numbers = { ...usualNumbersOf(id), ...numbersIn(rules, saved), ...numbersIn(options, set) };
  const isSet = Object.entries(filled(id, options, numbers)).every(
    ([rule, values]) =>
      ruleStateOf(rule)?.on &&
      Object.entries(values).every(([key, value]) => value === set[rule]?.[key]) &&
      Object.entries(values).some(([key, value]) => value !== findRule(rule)?.optionSpecs[key]?.initial),
  );
  return isSet && (saved.main || !("main" in rules)) ? numbers : undefined;
}

/** A table or an item that already has the name is kept, because the GM may have changed it. */
async function createTable(id: string): Promise<void> {
  const entries = Object.entries(recipeWithId(id).results ?? {}).map(([key, result]) => ({
    ...result,
    name: recipeString(id, `results.${key}.name`),
    description: paragraph(recipeString(id, `results.${key}.text`)),
  }));
  if (!entries.length) return;
  const name = recipeString(id, "table");
  const effects = entries.flatMap(({ weight: _weight, hindrances, statuses, ...text }) =>
    hindrances || statuses
      ? {
          ...text,
          statuses,
          img: conditionIcon(statuses?.[0] ?? "") ?? RESULT_ICON,
          transfer: false,
          ...effectChanges(Object.assign({}, ...(hindrances ?? []))),
        }
      : [],
  );
  if (effects.length && !game.items.getName(name)) await Item.create({ name, type: "feat", effects } as never);
  let faces = 0;
  const results = entries.map(({ weight = 1, name: result, description }) => ({
    weight,
    description,
    name: result,
    range: [faces + 1, (faces += weight)],
  }));
  if (!findTable(name)) await RollTable.create({ name, results, formula: `1d${faces}` } as never);
}

/** A rule that the GM has written may have the same id as one of the recipe's. */
async function mayReplace(id: string, rules: RuleData[]): Promise<boolean> {
  const before = numbersInUse(id);
  const unchanged = before ? rulesOfRecipe(id, before).map((rule) => mechanicsOf(readRule(rule))) : [];
  const names = rules.flatMap((rule) => {
    const stored = ownRuleData(rule.id) as RuleData | undefined;
    return stored && !unchanged.includes(mechanicsOf(stored)) ? ruleName(rule.id) : [];
  });
  return !names.length || confirm(recipeString(id, "name"), t("recipe.replaceSure", { names: listOf(names) }));
}

export async function addRecipe(id: string, given: Record<string, unknown>): Promise<void> {
  const { numbers: fields = {}, options = {}, ifOff = {} } = recipeWithId(id);
  const numbers: Numbers = {};
  for (const [key, field] of Object.entries(fields)) {
    const value = parseTypedValue(field, given[key]);
    if (!isValid(field, value))
      refuse("recipe.wrongNumber", { label: recipeString(id, `numbers.${key}`), expected: describeExpected(field) });
    numbers[key] = Number(value);
  }
  const rules = rulesOfRecipe(id, numbers);
  if (!(await mayReplace(id, rules))) return;
  await createTable(id);
  if (rules.length) await saveRules(rules);
  for (const [rule, values] of Object.entries(filled(id, options, numbers))) {
    const changes = ruleStateOf(rule)?.on ? { options: values } : { on: true, options: { ...ifOff[rule], ...values } };
    await configure({ rules: { [rule]: changes } });
  }
}

/** The recipe's roll table stays in the world. */
export async function removeRecipe(id: string): Promise<void> {
  const { rules = {}, options = {}, ifOff = {} } = recipeWithId(id);
  if (!(await confirm(t("recipe.remove"), t("recipe.removeSure", { name: recipeString(id, "name") })))) return;
  for (const rule of Object.keys(rules)
    .map((key) => ruleIdOf(id, key))
    .reverse())
    if (ownRuleData(rule)) await deleteRule(rule);
  for (const [rule, values] of Object.entries(options)) {
    const others = Object.entries(readConfiguration().rules[rule]?.options ?? {}).filter(([key]) => !(key in values));
    const wasOff = isSame(Object.fromEntries(others), ifOff[rule] ?? {});
    const cleared = Object.fromEntries(Object.keys(values).map((key) => [key, null]));
    await configure({ rules: { [rule]: wasOff ? null : { options: cleared } } });
  }
}
