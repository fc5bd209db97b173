import { isDice, operatorOf, parseFormula, readDice, type Term } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { termGroupsOf } from "../../game/events/damage-roll";
import { constantOdds, combine, diceOdds, mapTotals, type Odds } from "./odds";

/** Foundry's parenthetical, function and pool terms keep their inner formulas in these members. */
type Nesting = Partial<{ term: string; fn: string; terms: string[]; modifiers: string[] }>;

const ROUNDINGS: Record<string, ((total: number) => number) | undefined> = { floor: Math.floor, ceil: Math.ceil };

const PICKS: Record<string, ((x: number, y: number) => number) | undefined> = {
  max: Math.max,
  min: Math.min,
  kh: Math.max,
  kl: Math.min,
};

const unsupported = (term: Term): never => refuse("chart.beyondReach", { part: term.formula });

function termOdds(term: Term): Odds {
  if (term instanceof foundry.dice.terms.NumericTerm) return constantOdds(term.number);
  if (isDice(term)) return diceOdds(readDice(term, () => unsupported(term))) ?? unsupported(term);
  const { term: bracket, fn, terms, modifiers } = term as Nesting;
  if (term instanceof foundry.dice.terms.ParentheticalTerm) return formulaOdds(bracket ?? "");
  const [first, ...others] = terms?.map(formulaOdds) ?? [];
  const name = fn ?? modifiers?.join("").replace(/^(k[hl])1$/, "$1") ?? "";
  const rounding = ROUNDINGS[name];
  const pick = PICKS[name];
  if (first && rounding) return mapTotals(first, rounding);
  if (first && pick) return others.reduce((best, other) => combine(best, other, pick), first);
  return unsupported(term);
}

function productOdds(terms: Term[]): Odds {
  let odds = constantOdds(1);
  let divides = false;
  for (const term of terms) {
    const sign = operatorOf(term);
    if (sign === "*" || sign === "/") divides = sign === "/";
    else odds = combine(odds, termOdds(term), (x, y) => (divides ? x / y : x * y));
  }
  return odds;
}

export function formulaOdds(formula: string): Odds {
  return termGroupsOf(parseFormula(formula)).reduce(
    (sum, { terms, negative }) => combine(sum, productOdds(terms), (x, y) => (negative ? x - y : x + y)),
    constantOdds(0),
  );
}
