// Fills in and evaluates the formulas in rules. A formula can use dnd5e's roll data and any fact that is a number.
import * as s from "../foundry/schema";
import { announce } from "../core/cards/announcement";
import { ruleName } from "../core/rules/rule";
import { type Actor5e, isTarget, type Target } from "../dnd5e/documents";
import { spellLevelOf } from "../dnd5e/spell-use";
import { type Dice, evaluateWith, hasDice, parseFormula, replaceValues, valuePathsIn } from "../foundry/formula";
import { read } from "../foundry/lookup";
import { gmIds } from "../foundry/messages";
import type { Changes } from "../foundry/module";
import { Refusal } from "../foundry/notify";
import { t } from "../foundry/text";
import { tokenOf } from "../game/grid/tokens";
import { maximumOf } from "../game/rolls/dice-values";
import type { Amount } from "./format";
import { type Fact, findFact, type Occasion, type Planning } from "./vocabulary";

/** The keys are the values' paths with colons for dots, because these are stored in flags. */
export const capturedValuesSchema = s.record(s.number());
export type CapturedValues = s.Infer<typeof capturedValuesSchema>;

/** This is the most dice that Foundry rolls in one term. */
const MAX_DICE = 999;

const isItemPath = (path: string): boolean => /^(item\.|mod$|scaling(\.|$))/.test(path);

export function factAt(path: string): Fact | undefined {
  const fact = isItemPath(path) ? undefined : findFact(path);
  return fact?.type === "number" ? fact : undefined;
}

export const factsInFormula = (formula: string): Fact[] => valuePathsIn(formula).flatMap((path) => factAt(path) ?? []);

/** Returns the paths of the values that a formula takes from the item that was used. */
export const itemPathsIn = (formula: string): string[] => valuePathsIn(formula).filter(isItemPath);

export const usesTarget = (formula: string): boolean => formula.includes("@target");

/** Returns true if a formula uses the target's roll data, as opposed to a fact about the target. */
export const usesTargetData = (formula: string): boolean =>
  valuePathsIn(formula).some((path) => path.startsWith("target.") && !factAt(path));

export const variesByTarget = (formula: string): boolean =>
  usesTarget(formula) ||
  factsInFormula(formula).some(({ isPerTarget, needs }) => isPerTarget || needs?.includes("target"));

/** A fact about the creatures is read again on the GM's client. One about the event itself cannot be. */
const isCaptured = ({ isCount, isCaptured: isEarly, needs = [] }: Fact): boolean =>
  !!isCount || !!isEarly || needs.some((need) => need !== "event" && need !== "target");

const keyOf = (path: string, target?: Actor5e | null): string =>
  path.replaceAll(".", ":") + (target ? ` ${(target.token ?? target).id}` : "");

/** Reads the values that only the client where a rule triggers can know. An item may also be used up soon after. */
export function captureValues(formulas: string[], occasion: Occasion, rule: string): CapturedValues | undefined {
  const paths = new Set(formulas.flatMap(valuePathsIn));
  if (!paths.size) return undefined;
  const { item, activity, targets = [] } = occasion;
  const values: [string, unknown][] = [];
  for (const path of paths) {
    const fact = factAt(path);
    if (item && path === "item.level") values.push([keyOf(path), spellLevelOf(item) ?? 0]);
    else if (item && isItemPath(path))
      values.push([keyOf(path), Number(read((activity ?? item).getRollData(), path) ?? 0)]);
    if (!fact || !isCaptured(fact)) continue;
    values.push([keyOf(path), fact.read({ target: targets[0], ...occasion }, rule)]);
    for (const target of fact.isPerTarget ? targets.slice(1) : [])
      values.push([keyOf(path, target.actor), fact.read({ ...occasion, target }, rule)]);
  }
  const known = values.filter((entry): entry is [string, number] => Number.isFinite(entry[1]));
  return known.length ? Object.fromEntries(known) : undefined;
}

/** A formula has no result, for example because it divides by 0. The GM is told, as only they can fix the rule. */
export class BadFormula extends Refusal {
  constructor(rule: string, formula: string) {
    super(t("own.badFormula", { formula, rule: ruleName(rule) }));
  }
}

/** A formula uses a fact that cannot be known now, such as the margin of a roll that has no DC. */
export class UnknownValue extends Refusal {
  constructor(rule: string, path: string) {
    super(t("own.unknownValue", { value: `@${path}`, rule: ruleName(rule) }));
  }
}

export const reportBadFormula = (rule: string, { message }: BadFormula): Promise<unknown> =>
  announce(rule, message, { whisper: gmIds() });

export type FormulaContext = Pick<Planning, "rule" | "actor" | "targets" | "tokens" | "values" | "near"> &
  Partial<Pick<Planning, "consequence">>;

/** Returns the context in which these formulas are evaluated on the client where a rule triggers. */
export function formulaContextOf(occasion: Occasion, rule: string, formulas: string[]): FormulaContext {
  const { actor, near, target } = occasion;
  const tokens = target ? [target] : (occasion.targets ?? []);
  const targets = tokens.map((token) => token.actor).filter(isTarget);
  return { rule, actor, near, tokens, targets, values: captureValues(formulas, occasion, rule) };
}

/** Returns what facts can know on the GM's client. */
export function occasionIn(
  { actor, near, consequence, tokens, targets }: FormulaContext,
  targetActor = targets[0],
): Occasion {
  const target = tokens?.find((token) => token.actor === targetActor) ?? tokenOf(targetActor);
  return { actor, near, consequence, target, targetActor };
}

/** Replaces the facts and the item's values in a formula with numbers. Roll data is left to Foundry. */
export function fillFormula(context: FormulaContext, formula: string, target = context.targets[0]): string {
  const { rule, values = {} } = context;
  return replaceValues(formula, (path) => {
    const fact = factAt(path);
    const captured = values[keyOf(path, target)] ?? values[keyOf(path)];
    if (!fact) return captured;
    const value = isCaptured(fact) ? captured : fact.read(occasionIn(context, target), rule);
    if (typeof value !== "number" || !Number.isFinite(value)) throw new UnknownValue(rule, path);
    return Number(value.toFixed(6));
  });
}

/** Returns true if a formula's result would tell players something that is hidden from them. */
export const revealsSecret = (context: FormulaContext, formula: string): boolean =>
  factsInFormula(formula).some(({ isSecret }) =>
    [undefined, ...context.targets].some((target) => isSecret?.(occasionIn(context, target))),
  );

const rollDataOf = ({ actor, targets }: FormulaContext, formula: string, target = targets[0]): Changes =>
  formula.includes("@") ? { ...actor.getRollData(), target: target?.getRollData() } : {};

export function lowestResult(context: FormulaContext, formula: string, target?: Target): number {
  const filled = fillFormula(context, formula, target);
  const lowestOf = ({ count }: Dice): number => (count < 0 || count > MAX_DICE ? NaN : count);
  try {
    const terms = parseFormula(filled, rollDataOf(context, filled, target));
    const results = [evaluateWith(terms, lowestOf), evaluateWith(terms, maximumOf)];
    if (results.every(Number.isFinite)) return Math.min(...results);
  } catch {
    // Foundry throws for 0 / 0.
  }
  throw new BadFormula(context.rule, formula);
}

/** Returns a number, or the result of a formula without dice. It is undefined if the formula has no result. */
export function amountIn(amount: Amount | undefined, occasion: Occasion, rule: string): number | undefined {
  if (typeof amount !== "string") return amount;
  try {
    return lowestResult(formulaContextOf(occasion, rule, [amount]), amount);
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

/** Fills in a formula for an effect that changes a roll. If it has facts and no dice, the roll shows just the number. */
export function formulaForRoll(context: FormulaContext, formula: string): string {
  const filled = fillFormula(context, formula);
  const isNumber = factsInFormula(formula).length > 0 && !hasDice(parseFormula(filled, rollDataOf(context, filled)));
  return isNumber ? String(Number(lowestResult(context, formula).toFixed(6))) : filled;
}

export async function rollFormula(
  context: FormulaContext,
  formula: string,
  target?: Target,
): Promise<{ total: number; hasDice: boolean }> {
  lowestResult(context, formula, target);
  const filled = fillFormula(context, formula, target);
  // This runs in the request queue, so it must not wait for a user to type in a die.
  const roll = await Roll.create(filled, rollDataOf(context, filled, target)).evaluate({ allowInteractive: false });
  if (!Number.isFinite(roll.total)) throw new BadFormula(context.rule, formula);
  return { total: Math.trunc(roll.total), hasDice: !roll.isDeterministic };
}
