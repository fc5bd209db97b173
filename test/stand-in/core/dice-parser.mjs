// Turns a formula into a flat list of terms, and does the arithmetic on such a list.
import { FunctionTerm, NumericTerm, OperatorTerm, ParentheticalTerm, PoolTerm, StringTerm } from "./dice-terms.mjs";

const BOUNDARY = String.raw`(?=[\s+\-*/%(),[]|$)`;
const NUMBER = new RegExp(String.raw`^(\d+\.?\d*|\.\d+)${BOUNDARY}`);

export function parseFormula(formula) {
  let rest = formula;
  const fail = (reason) => {
    throw new Error(`Cannot parse the formula "${formula}": ${reason}`);
  };

  const take = (pattern) => {
    const match = rest.match(pattern);
    if (match) rest = rest.slice(match[0].length);
    return match?.[0];
  };

  /** Consume a bracketed group and return its comma-separated parts. */
  function takeGroup() {
    const parts = [""];
    let depth = 0;
    do {
      const token = take(/^(\[[^\]]*\]|[^])/) ?? fail("a parenthesis is not closed");
      if (")}".includes(token)) depth--;
      if (token === "," && depth === 1) parts.push("");
      else if (depth > 0) parts[parts.length - 1] += token;
      if ("({".includes(token)) depth++;
    } while (depth > 0);
    return parts.map((part) => part.trim());
  }

  function takeSubformula() {
    const parts = takeGroup();
    return parts.length === 1 && parts[0] ? parts[0] : fail("expected one expression in parentheses");
  }

  const takeModifiers = () => take(/^[a-z0-9<>=]*/i).match(/[a-z]+[^a-z]*/gi) ?? [];

  function takeDie(number) {
    take(/^d/i);
    const faces = rest.startsWith("(") ? Roll.create(takeSubformula()) : Number(take(/^\d+/));
    return new CONFIG.Dice.terms.d({ number, faces, modifiers: takeModifiers() });
  }

  function takeOperand() {
    if (rest.startsWith("{")) return new PoolTerm({ terms: takeGroup(), modifiers: takeModifiers() });
    if (rest.startsWith("(")) {
      const term = takeSubformula();
      return /^d[\d(]/i.test(rest) ? takeDie(Roll.create(term)) : new ParentheticalTerm({ term });
    }
    if (/^\d*d[\d(]/i.test(rest)) return takeDie(Number(take(/^\d+/) ?? 1));
    const fn = take(/^[a-z_]\w*(?=\()/i);
    if (fn) {
      const call = new FunctionTerm({ fn, terms: takeGroup().filter(Boolean) });
      return /^d[\d(]/i.test(rest) ? takeDie(Roll.create(call.formula)) : call;
    }
    const number = take(NUMBER);
    if (number) return new NumericTerm({ number });
    return new StringTerm({ term: take(/^[^\s+\-*/%(),[\]]+/) ?? fail("expected a term") });
  }

  const terms = [];
  while (rest.trim()) {
    const product = terms.length ? take(/^\s*[*/%]/)?.trim() : null;
    const signs = take(/^[\s+-]*/).replace(/\s/g, "");
    if (terms.length && !product && !signs) fail("expected an operator");
    const negative = signs.replaceAll("+", "").length % 2 === 1;

    let term = takeOperand();
    const flavor = take(/^\s*\[[^\]]+\]/);
    if (flavor) term.options.flavor = flavor.trim().slice(1, -1);

    // A run of signs between two terms is one operator. Anywhere else it belongs to the term.
    const additive = terms.length && !product;
    if (terms.length) terms.push(new OperatorTerm({ operator: product ?? (negative ? "-" : "+") }));
    if (negative && !additive) {
      if (term instanceof NumericTerm) term.number *= -1;
      else term = new ParentheticalTerm({ term: `${term.formula} * -1` });
    }
    terms.push(term);
  }
  return terms;
}

/** The value of evaluated terms, with products binding tighter than sums. */
export function totalOf(terms) {
  const addends = [];
  let sign = 1;
  let product = null;
  for (const term of terms) {
    if (term.operator === "-") sign = -sign;
    else if (term.operator) product = term.operator === "+" ? product : term.operator;
    else {
      const value = sign * Number(term.total ?? 0);
      const left = product ? addends.pop() : 0;
      addends.push({ "*": left * value, "/": left / value, "%": left % value }[product] ?? value);
      [sign, product] = [1, null];
    }
  }
  return addends.reduce((sum, value) => sum + value, 0);
}
