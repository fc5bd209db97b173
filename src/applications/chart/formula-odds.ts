// The odds of whatever formula the rules have made of a roll.
import { isDice, operatorOf, parseFormula, readDice, type Term } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { damageTermsOf } from "../../game/events/damage-roll";
import { certainly, combine, diceOdds, mapTotals, type Odds } from "./odds";

/** The members of Foundry's terms that hold other formulas: a bracket, a function and a pool. */
type Nesting = Partial<{ term: string; fn: string; terms: string[]; modifiers: string[] }>;

const ROUNDINGS: Record<string, ((total: number) => number) | undefined> = { floor: Math.floor, ceil: Math.ceil };

const PICKS: Record<string, ((x: number, y: number) => number) | undefined> = {
  max: Math.max,
  min: Math.min,
  kh: Math.max,
  kl: Math.min,
};

const beyondReach = (term: Term): never => refuse("chart.beyondReach", { part: term.formula });

function termOdds(term: Term): Odds {
  if (term instanceof foundry.dice.terms.NumericTerm) return certainly(term.number);
  if (isDice(term)) return diceOdds(readDice(term, () => beyondReach(term))) ?? beyondReach(term);
  const { term: bracket, fn, terms, modifiers } = term as Nesting;
  if (term instanceof foundry.dice.terms.ParentheticalTerm) return formulaOdds(bracket ?? "");
  const [first, ...others] = terms?.map(formulaOdds) ?? [];
  const name = fn ?? modifiers?.join("").replace(/^(k[hl])1$/, "$1") ?? "";
  const rounding = ROUNDINGS[name];
  const pick = PICKS[name];
  if (first && rounding) return mapTotals(first, rounding);
  if (first && pick) return others.reduce((best, other) => combine(best, other, pick), first);
  return beyondReach(term);
}

function productOdds(terms: Term[]): Odds {
  let odds = certainly(1);
  let divides = false;
  for (const term of terms) {
    const sign = operatorOf(term);
    if (sign === "*" || sign === "/") divides = sign === "/";
    else odds = combine(odds, termOdds(term), (x, y) => (divides ? x / y : x * y));
  }
  return odds;
}

/** Refuses a formula whose odds it cannot work out. */
export function formulaOdds(formula: string): Odds {
  return damageTermsOf(parseFormula(formula)).reduce(
    (sum, { terms, negative }) => combine(sum, productOdds(terms), (x, y) => (negative ? x - y : x + y)),
    certainly(0),
  );
}
