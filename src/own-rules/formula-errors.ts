// Checks the formulas that a GM types, for the reader and for the form.
import { isRollValue } from "../dnd5e/roll-data";
import { type Field, MAX_TEXT_LENGTH } from "../foundry/fields";
import { formulaError, replaceValues, valuePathsIn } from "../foundry/formula";
import { t } from "../foundry/text";
import type { CounterData } from "./format";
import { factAt, factsInFormula, itemPathsIn, usesTarget, usesTargetData } from "./formulas";
import type { EffectScope } from "./scope";
import { fitsTrigger, type Given } from "./vocabulary";

/** Returns true if the text in a number field is meant as a formula, and not as a number or a mistake. */
export const isFormula = (value: unknown): value is string =>
  typeof value === "string" && /[@*/(×]|d\d|\d\s*[-+−]/i.test(value);

/** Returns an error message if a formula is invalid, or uses a fact that the trigger does not give. */
export function ruleFormulaError(formula: string, gives: Given[], { fixed = false } = {}): string | undefined {
  if (formula.length > MAX_TEXT_LENGTH) return formulaError(formula);
  const misfit = factsInFormula(formula).find((fact) => !fitsTrigger(fact, gives));
  if (misfit) return t("formula.misfit", { value: `@${misfit.id}` });
  return formulaError(
    replaceValues(formula, (path) => factAt(path) && 1),
    { fixed },
  );
}

/** Returns an error message if a formula uses a value that does not exist. This is only checked when a rule is saved, so that a stored rule keeps running. */
export function rollValueError(formula: string, gives: Given[]): string | undefined {
  const [fromItem] = itemPathsIn(formula);
  if (fromItem && !gives.includes("item")) return t("formula.noItem", { value: `@${fromItem}` });
  const unknown = valuePathsIn(formula).find((path) => !factAt(path) && !isRollValue(path.replace(/^target\./, "")));
  return unknown && t("formula.notANumber", { value: `@${unknown}` });
}

/** A roll would show the target's roll data to its roller, so an effect that changes one can only use facts. */
export const lacksTargetFor = (formula: string, { values, isAtOnce }: EffectScope): boolean =>
  usesTargetData(formula) && (!values.includes("target") || !!isAtOnce);

export function effectFormulaError(
  field: Field,
  formula: string,
  { values, isAtOnce }: EffectScope,
): string | undefined {
  if (field.type === "formula" && !formula && !field.initial && !field.required) return undefined;
  return ruleFormulaError(formula, values, { fixed: field.type === "formula" ? field.fixed : isAtOnce });
}

export function conditionFormulaError(formula: string, gives: Given[]): string | undefined {
  if (usesTarget(formula) && !gives.includes("target")) return t("formula.misfit", { value: "@target" });
  return ruleFormulaError(formula, gives, { fixed: true });
}

/** A limit and a distance can only use what is known of the creature at any time. */
export function settingFormulaError(formula: string): string | undefined {
  return rollValueError(formula, []) ?? conditionFormulaError(formula, []);
}

/** A counter's maximum and start can only use its creature's own values, and no counter. */
export function counterFormulaError(formula: string, per: CounterData["per"]): string | undefined {
  const value = valuePathsIn(formula).find((path) => per === "party" || /^(counter|target)\./.test(path));
  return value ? t("formula.misfit", { value: `@${value}` }) : ruleFormulaError(formula, [], { fixed: true });
}
