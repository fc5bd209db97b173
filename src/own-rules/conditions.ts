// Tests a rule's conditions with dnd5e's own filter. A fact is only read when a condition uses it.
import { passesFilter } from "../dnd5e/filter";
import { factsIn, partsOf, type Condition } from "./format";
import { facts, type FactValue, type Occasion } from "./vocabulary";

export interface ConditionResult {
  isMet: boolean;
  found: Record<string, FactValue | undefined>;
}

export function tryCondition(condition: Condition, occasion: Occasion, rule: string): ConditionResult {
  const found = Object.fromEntries(factsIn(condition).map((id) => [id, facts.get(id)?.read(occasion, rule)]));
  if (!Object.values(found).includes(undefined))
    return { found, isMet: passesFilter(foundry.utils.expandObject(found), condition) };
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

export const isCount = (condition: Condition): boolean => someFact(condition, (id) => facts.get(id)?.isCount);

export const asksAboutTarget = (condition: Condition): boolean =>
  someFact(condition, (id) => facts.get(id)?.needs?.includes("target"));
