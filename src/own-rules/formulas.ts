import { announce } from "../core/cards/announcement";
import { ruleName } from "../core/rules/rule";
import type { Creature, Target } from "../dnd5e/documents";
import { isRollValue } from "../dnd5e/roll-data";
import { spellLevelOf } from "../dnd5e/spell-use";
import { evaluateWith } from "../foundry/formula";
import { read } from "../foundry/lookup";
import { gmIds } from "../foundry/messages";
import type { Changes } from "../foundry/module";
import { Refusal } from "../foundry/notify";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { maximumOf } from "../game/rolls/dice-values";
import type { Given, Occasion } from "./vocabulary";

export const itemValuesSchema = s.record(s.number());

export type ItemValues = s.Infer<typeof itemValuesSchema>;

const ITEM_VALUE = /(?<=@)(?:item\.[\w.]+|mod\b|scaling(?:\.\w+)?)/g;

/** Returns the paths of the values that a formula takes from the item that was used. */
export const itemPathsIn = (formula: string): string[] => formula.match(ITEM_VALUE) ?? [];

/** These values are captured early, because the item may be used up before the GM's client evaluates the formula. */
export function itemValuesFor(
  formulas: string[],
  { item, activity }: Pick<Occasion, "item" | "activity">,
): ItemValues | undefined {
  const paths = formulas.flatMap(itemPathsIn);
  if (!item || !paths.length) return undefined;
  const data = (activity ?? item).getRollData();
  const valueAt = (path: string): number =>
    path === "item.level" ? (spellLevelOf(item) ?? 0) : Number(read(data, path) ?? 0);
  return Object.fromEntries(paths.map((path) => [path, valueAt(path)]).filter(([, value]) => Number.isFinite(value)));
}

export const withItemValues = (formula: string, values: ItemValues = {}): string =>
  formula.replaceAll(/@([\w.]+)/g, (reference, path: string) => String(values[path] ?? reference));

/** A formula has no result, for example because it divides by 0. The GM is told, as only they can fix the rule. */
export class BadFormula extends Refusal {
  constructor(rule: string, formula: string) {
    super(t("own.badFormula", { formula, rule: ruleName(rule) }));
  }
}

export const reportBadFormula = (rule: string, { message }: BadFormula): Promise<unknown> =>
  announce(rule, message, { whisper: gmIds() });

interface FormulaContext {
  rule: string;
  actor: Creature;
  targets: Target[];
  itemValues?: ItemValues;
}

function createRoll(
  { actor, targets, itemValues }: FormulaContext,
  formula: string,
  target = targets[0],
): Roll<Changes> {
  return Roll.create(withItemValues(formula, itemValues), { ...actor.getRollData(), target: target?.getRollData() });
}

export function lowestResult(context: FormulaContext, formula: string, target?: Target): number {
  try {
    const { terms } = createRoll(context, formula, target);
    const results = [evaluateWith(terms, ({ count }) => count), evaluateWith(terms, maximumOf)];
    if (results.every(Number.isFinite)) return Math.min(...results);
  } catch {
    // Foundry throws for 0 / 0.
  }
  throw new BadFormula(context.rule, formula);
}

export async function rollFormula(
  context: FormulaContext,
  formula: string,
  target?: Target,
): Promise<{ total: number; hasDice: boolean }> {
  lowestResult(context, formula, target);
  // This runs in the request queue, so it must not wait for a user to type in a die.
  const roll = await createRoll(context, formula, target).evaluate({ allowInteractive: false });
  if (!Number.isFinite(roll.total)) throw new BadFormula(context.rule, formula);
  return { total: Math.trunc(roll.total), hasDice: !roll.isDeterministic };
}

/**
 * Returns an error message if a formula uses a value that does not exist. This is only checked when a rule is saved, so
 * that a stored rule keeps running.
 */
export function rollValueError(formula: string, gives: Given[]): string | undefined {
  const [fromItem] = itemPathsIn(formula);
  if (fromItem && !gives.includes("item")) return t("formula.noItem", { value: `@${fromItem}` });
  const unknown = formula.match(/@[\w.]+/g)?.find((value) => !isRollValue(value.replace(/^@(target\.)?/, "")));
  return unknown && t("formula.notANumber", { value: unknown });
}
