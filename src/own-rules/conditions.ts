// Trying a rule's conditions. The system's own filter decides; a fact is worked out only when a condition asks for it.
import { passesFilter } from "../dnd5e/filter";
import { factsIn, partsOf, type Condition } from "./format";
import { facts, type FactValue, type Occasion } from "./vocabulary";

export interface ConditionResult {
  isMet: boolean;
  /** By fact. */
  found: Record<string, FactValue | undefined>;
}

export function tryCondition(condition: Condition, occasion: Occasion, rule: string): ConditionResult {
  const found = Object.fromEntries(factsIn(condition).map((id) => [id, facts.get(id)?.read(occasion, rule)]));
  if (!Object.values(found).includes(undefined))
    return { found, isMet: passesFilter(foundry.utils.expandObject(found), condition) };
  // With no token a rule about positions is skipped, whichever way round it asks, unless another choice holds.
  const choices = condition.o === "OR" ? partsOf(condition) : [];
  return { found, isMet: choices.some((choice) => tryCondition(choice, occasion, rule).isMet) };
}

/** The first condition that does not hold, with what was found. */
export interface Stop extends ConditionResult {
  condition: Condition;
}

export function firstUnmet(conditions: Condition[], occasion: Occasion, rule: string): Stop | undefined {
  for (const condition of conditions) {
    const finding = tryCondition(condition, occasion, rule);
    if (!finding.isMet) return { ...finding, condition };
  }
  return undefined;
}

const someFact = (condition: Condition, test: (id: string) => unknown): boolean => factsIn(condition).some(test);

export const isCount = (condition: Condition): boolean => someFact(condition, (id) => facts.get(id)?.isCount);

export const asksAboutTarget = (condition: Condition): boolean =>
  someFact(condition, (id) => facts.get(id)?.needs?.includes("target"));
