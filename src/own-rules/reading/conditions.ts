// Reads a rule's conditions.
import { normalizeFormula } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { COMPARISONS, type Condition, GROUP_OPERATORS, LIMITS, LIST_COMPARISONS, partsOf } from "../format";
import { conditionFormulaError, isFormula } from "../formula-errors";
import { type Fact, findFact, fitsTrigger, type Given } from "../vocabulary";
import { arrayAt, choiceAt, formulaAt, misfit, objectAt, quote, switchAt, textAt, wrong } from "./values";

/** A condition may compare with any number, not only a whole one. */
function numberAt(value: unknown, where: string): number {
  const number = typeof value === "string" && value.trim() ? Number(normalizeFormula(value)) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : wrong(where, value, t("own.reader.aNumber"));
}

function factValue(fact: Fact, value: unknown, where: string, gives: Given[]): unknown {
  if (fact.type === "boolean") return switchAt(value, where);
  if (fact.type === "number")
    return isFormula(value)
      ? formulaAt(value, where, (formula) => conditionFormulaError(formula, gives))
      : numberAt(value, where);
  if (fact.choices) return choiceAt(value, where, fact.choices());
  const text = textAt(value, where, LIMITS.name);
  // Normalizing can make the text longer, and the stored value must pass validation again.
  return textAt(fact.normalize?.(text) || text, where, LIMITS.name);
}

function readComparison(k: unknown, o: unknown, v: unknown, where: string, gives: Given[]): Condition {
  const fact = (typeof k === "string" && findFact(k)) || refuse("own.reader.noFact", { where, fact: quote(k) });
  if (!fitsTrigger(fact, gives)) misfit(where, fact.id);
  const known = COMPARISONS[fact.type];
  const given = o === undefined || o === "_" ? (fact.type === "list" ? "has" : "exact") : o;
  const comparison =
    known.find((one) => one === given) ??
    wrong(`${where}.o`, o, t("config.expected.choice", { choices: known.join(", ") }));
  const readOne = (one: unknown): unknown => factValue(fact, one, `${where}.v (${fact.id})`, gives);
  const value = LIST_COMPARISONS.includes(comparison)
    ? arrayAt(v, `${where}.v`, LIMITS.items).map(readOne)
    : readOne(v);
  return { k: fact.id, ...(comparison !== "exact" && { o: comparison }), v: value };
}

function readCondition(value: unknown, where: string, gives: Given[], depth: number): Condition {
  if (depth > LIMITS.depth) refuse("own.reader.tooDeep", { where, most: LIMITS.depth });
  const { k, o, v } = objectAt(value, where, ["k", "o", "v"]);
  if (o === "NOT") return { o, v: readCondition(v, `${where}.v`, gives, depth + 1) };
  const group = GROUP_OPERATORS.find((name) => name === o);
  return group
    ? { o: group, v: readConditions(v, `${where}.v`, gives, depth + 1) }
    : readComparison(k, o, v, where, gives);
}

const comparisonsIn = (condition: Condition): Condition[] =>
  condition.k ? [condition] : partsOf(condition).flatMap(comparisonsIn);

export function readConditions(value: unknown, where: string, gives: Given[], depth = 1): Condition[] {
  // As in dnd5e's own filters, a single condition can be written without the array.
  const given = arrayAt(foundry.utils.getType(value) === "Object" ? [value] : value, where, LIMITS.conditions);
  const conditions = given.map((one, index) => readCondition(one, `${where}[${index}]`, gives, depth));
  if (conditions.flatMap(comparisonsIn).length > LIMITS.conditions)
    refuse("own.reader.tooMany", { where, most: LIMITS.conditions });
  return conditions;
}
