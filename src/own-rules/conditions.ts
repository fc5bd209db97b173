// Tests a rule's conditions with dnd5e's own filter. A fact is only read when a condition uses it.
import { passesFilter } from "../dnd5e/filter";
import { type Clause, type Condition, partsOf, type RuleChoice } from "./format";
import { amountIn, factsInFormula, usesTarget } from "./formulas";
import { everyEffect, type FactValue, findFact, formulasIn, type Occasion } from "./vocabulary";

export interface ConditionResult {
  isMet: boolean;
  found: Record<string, FactValue | undefined>;
}

/** Returns the formulas that a condition compares with. */
export const formulasOfCondition = (condition: Condition): string[] => {
  const { k, v } = condition;
  if (!k) return partsOf(condition).flatMap(formulasOfCondition);
  return typeof v === "string" && findFact(k)?.type === "number" ? [v] : [];
};

/** Returns the ids of the facts that a condition reads, including those in its formulas. */
export function factsIn(condition: Condition): string[] {
  if (!condition.k) return partsOf(condition).flatMap(factsIn);
  return [
    condition.k,
    ...formulasOfCondition(condition)
      .flatMap(factsInFormula)
      .map(({ id }) => id),
  ];
}

/** Returns the condition with the result of each formula, or undefined if one has none. */
function withResults(condition: Condition, occasion: Occasion, rule: string): Condition | undefined {
  const [formula] = formulasOfCondition(condition);
  if (formula === undefined) return condition;
  if (condition.k) {
    const v = usesTarget(formula) && !occasion.target ? undefined : amountIn(formula, occasion, rule);
    return v === undefined ? undefined : { ...condition, v };
  }
  const parts = partsOf(condition).map((part) => withResults(part, occasion, rule));
  return parts.includes(undefined) ? undefined : { ...condition, v: Array.isArray(condition.v) ? parts : parts[0] };
}

export function tryCondition(condition: Condition, occasion: Occasion, rule: string): ConditionResult {
  const found = Object.fromEntries(factsIn(condition).map((id) => [id, findFact(id)?.read(occasion, rule)]));
  const filter = !Object.values(found).includes(undefined) && withResults(condition, occasion, rule);
  if (filter) return { found, isMet: passesFilter(foundry.utils.expandObject(found), filter) };
  // A condition on an unknown fact is never met, even if it is negated. Another branch of an "OR" can still be met.
  const choices = condition.o === "OR" ? partsOf(condition) : [];
  return { found, isMet: choices.some((choice) => tryCondition(choice, occasion, rule).isMet) };
}

export interface UnmetCondition extends ConditionResult {
  condition: Condition;
}

export function firstUnmet(conditions: Condition[], occasion: Occasion, rule: string): UnmetCondition | undefined {
  for (const condition of conditions) {
    const result = tryCondition(condition, occasion, rule);
    if (!result.isMet) return { ...result, condition };
  }
  return undefined;
}

const someFact = (condition: Condition, test: (id: string) => unknown): boolean => factsIn(condition).some(test);

export const isCount = (condition: Condition): boolean => someFact(condition, (id) => findFact(id)?.isCount);

export const asksAboutTarget = (condition: Condition): boolean =>
  someFact(condition, (id) => findFact(id)?.isPerTarget || findFact(id)?.needs?.includes("target")) ||
  formulasOfCondition(condition).some(usesTarget);

/** Returns true if a condition can only be tested once the user has made the rule's choice. */
export const asksAboutChoice = (condition: Condition, choice: RuleChoice | undefined): boolean =>
  !!choice && someFact(condition, (id) => id.startsWith(choice.type === "feature" ? "item." : "choice."));

export const formulasOfClause = ({ if: conditions = [], then, else: otherwise }: Partial<Clause>): string[] => [
  ...conditions.flatMap(formulasOfCondition),
  ...formulasIn(everyEffect(then, otherwise)),
];

/** Returns the ids of the facts that a rule's conditions and formulas read. */
export const factsOfClause = (clause: Partial<Clause>): string[] => [
  ...(clause.if ?? []).flatMap(factsIn),
  ...formulasOfClause(clause)
    .flatMap(factsInFormula)
    .map(({ id }) => id),
];

/** Returns true if the rule needs to know how often, or when, its other conditions were met. */
export const countsTriggers = (clause: Clause): boolean => factsOfClause(clause).some((id) => findFact(id)?.isCount);

/** Returns true if the rule needs to know how often, or when, it really happened. */
export const countsUses = (clause: Clause): boolean =>
  !!clause.limit || factsOfClause(clause).includes("minutes.sinceHappened");
