import { OWN_PREFIX } from "../../core/settings/own-ids";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import type { RuleData } from "../../own-rules/format";
import { RECIPES } from "../../rules/recipes";
import type { Recipe } from "../../rules/recipes/recipe";

// Fills a recipe's placeholders with the table's numbers, and reads those numbers back from what it has added.

export type Numbers = Record<string, number>;

const PLACEHOLDER = /\{([\w.]+)\}/g;

/** A note fills these in itself, when it is shown. */
const NOTE_PLACEHOLDERS = { self: "{self}", target: "{target}" };

export const recipeWithId = (id: string): Recipe => RECIPES[id] ?? refuse("request.gone");

export const usualNumbersOf = (id: string): Numbers =>
  Object.fromEntries(Object.entries(recipeWithId(id).numbers ?? {}).map(([key, { initial }]) => [key, initial]));

export const recipeString = (id: string, key: string, numbers = usualNumbersOf(id)): string =>
  t(`recipes.${id}.${key}`, { ...numbers, ...NOTE_PLACEHOLDERS });

export function filled<Data>(id: string, data: Data, numbers: Numbers): Data {
  const fill = (text: string): string | number =>
    (/^\{\w+\}$/.test(text) ? numbers[text.slice(1, -1)] : undefined) ??
    text.replaceAll(PLACEHOLDER, (_placeholder, key: string) => String(numbers[key] ?? recipeString(id, key, numbers)));
  return JSON.parse(JSON.stringify(data), (_key, value: unknown) => (typeof value === "string" ? fill(value) : value));
}

export const ruleIdOf = (id: string, key: string): string => `${OWN_PREFIX}${id}${key === "main" ? "" : `-${key}`}`;

export function rulesOfRecipe(id: string, numbers = usualNumbersOf(id)): RuleData[] {
  return Object.entries(recipeWithId(id).rules ?? {}).map(([key, rule]) => {
    const group = key === "main" ? "" : `rules.${key}.`;
    return {
      ...filled(id, { ...rule, name: `{${group}name}`, text: `{${group}text}` }, numbers),
      id: ruleIdOf(id, key),
    };
  });
}

/** Returns the numbers that stand in `actual` where `template` has their placeholders. */
export function numbersIn(template: unknown, actual: unknown): Numbers {
  if (typeof template === "object")
    return Object.assign(
      {},
      ...Object.entries(template ?? {}).map(([key, part]) => numbersIn(part, Object(actual)[key])),
    );
  const parts = String(template).split(PLACEHOLDER);
  const pattern = parts.map((part, index) => (index % 2 ? "(\\d+)" : part.replaceAll(/\W/g, "\\$&"))).join("");
  const found = new RegExp(`^${pattern}$`).exec(String(actual))?.slice(1) ?? [];
  return Object.fromEntries(found.map((value, index) => [parts[2 * index + 1], Number(value)]));
}

/** Returns a recipe's only rule for the form, which gives it an id when it is saved. */
export function draftOfRecipe(id: string): Omit<RuleData, "id"> {
  const [{ id: _id, ...draft } = refuse("request.gone")] = rulesOfRecipe(id);
  return draft;
}
