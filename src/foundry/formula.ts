// Reading and rewriting the terms of a roll that has not been rolled yet.
import { t } from "./text";

export type Term = foundry.dice.terms.RollTerm;

/** A group of like dice, such as 4d6kh3. */
export interface Dice {
  count: number;
  faces: number;
  modifiers: string[];
}

/** A term whose count or faces may be a formula of their own. */
export type DiceTerm = Term & { _number: number | Roll; _faces: number | Roll; modifiers: string[] };

export const parseFormula = (formula: string, data: object = {}): Term[] => Roll.create(formula, data as never).terms;

export const formulaOf = (terms: Term[]): string => terms.map((term) => term.formula).join("");

export const isDice = (term: Term): term is DiceTerm => term instanceof foundry.dice.terms.Die;

export const operatorOf = (term: Term): string | undefined => (term as { operator?: string }).operator;

export const operator = (symbol: string): Term => new foundry.dice.terms.OperatorTerm({ operator: symbol });

export const numeric = (number: number, flavor?: string): Term =>
  new foundry.dice.terms.NumericTerm({ number, options: flavor ? { flavor } : {} });

/** The terms as a formula in which each group of dice, however deep in brackets, is replaced. */
export function rewriteDice(terms: Term[], replace: (dice: DiceTerm) => string): string {
  const inner = (formula: string): string => rewriteDice(parseFormula(formula), replace);
  const expression = (term: Term): string => {
    const nested = term as Partial<{ term: string; fn: string; terms: string[]; modifiers: string[] }>;
    if (isDice(term)) return replace(term);
    if (term.isDeterministic) return term.expression;
    if (nested.fn) return `${nested.fn}(${nested.terms?.map(inner).join(", ")})`;
    if (nested.terms) return `{${nested.terms.map(inner).join(", ")}}${nested.modifiers?.join("") ?? ""}`;
    return term instanceof foundry.dice.terms.ParentheticalTerm ? `(${inner(term.term ?? "")})` : term.expression;
  };
  return terms.map((term) => expression(term) + (term.flavor ? `[${term.flavor}]` : "")).join("");
}

/** The value of the terms when each group of dice counts as `worth` says. So does one that gives a count or faces. */
export function valueWith(terms: Term[], worth: (dice: Dice) => number): number {
  const formula = rewriteDice(terms, (term) => String(worth(readDice(term, worth))));
  return Roll.create(formula).evaluateSync({ strict: false }).total ?? 0;
}

export function readDice(term: DiceTerm, worth: (dice: Dice) => number): Dice {
  const read = (part: number | Roll): number => (typeof part === "number" ? part : valueWith(part.terms, worth));
  // Foundry may leave modifiers run together, as in "r1kh3".
  const modifiers = term.modifiers.flatMap((text) => text.toLowerCase().match(MODIFIER) ?? []);
  return { count: read(term._number), faces: read(term._faces), modifiers };
}

const MODIFIER = /(?:adv|dis|min|max|even|odd|[kd][hl]|c[sf]|df|sf|ms|rr|xo|[kdrx])[\d<>=]*/g;

export const hasDice = (terms: Term[]): boolean => terms.some((term) => !term.isDeterministic);

const MAX_FORMULA_LENGTH = 100;
const MAX_DICE = 100;
const MAX_FACES = 1000;

/** Foundry works a formula's sums out as JavaScript, so nothing but dice, numbers, @values and these gets that far. */
const FORMULA_WORD =
  /\s+|@[a-z][\w.]*|(?:floor|ceil|round|abs|min|max)(?=\()|\d*d(?:\d+(?:(?:kh|kl|min|max|rr|r|x)[<>=]*\d*)*|(?=[(@]))|\d+(?:\.\d+)?|\[[a-z ]+\]|[-+*/(),]/gi;

/** Where a creature's roll data keeps its numbers. A misspelt one would count as 0, and nobody would notice. */
const VALUES =
  /^@(target\.)?(prof|mod|scaling|(abilities|attributes|classes|currency|details|item|resources|scale|skills|spells|tools)\..+)$/;

/** A formula as people type it, with a real minus sign, a leading plus or a capital D, as Foundry reads it. */
export const tidyFormula = (typed: string): string =>
  typed
    .replaceAll(/[−–—]/g, "-")
    .replaceAll("×", "*")
    .replaceAll(/(?<![\w@.])(\d*)D(?=\d)/g, "$1d")
    .trim()
    .replace(/^\+\s*/, "");

/** What is wrong with a formula that someone has typed, in words; undefined if nothing is. */
export function formulaError(typed: string, { fixed = false } = {}): string | undefined {
  const formula = tidyFormula(typed);
  if (!formula) return t("formula.empty");
  if (formula.length > MAX_FORMULA_LENGTH) return t("formula.tooLong", { max: MAX_FORMULA_LENGTH });
  const stray = formula.replaceAll(FORMULA_WORD, " ").trim();
  if (stray) return t("formula.stray", { part: /\S*/.exec(formula.slice(formula.indexOf(stray[0] ?? "")))?.[0] });
  const unknown = formula.match(/@[\w.]+/g)?.find((value) => !VALUES.test(value));
  if (unknown) return t("formula.unknownValue", { value: unknown });
  if (/[-+*/(,]\s*($|[*/),])|^[*/),]|[\w)]\s+[\w(@]/.test(formula)) return t("formula.unreadable");
  try {
    const terms = parseFormula(formula.replaceAll(/@[\w.]+/g, "1"));
    if (fixed && hasDice(terms)) return t("formula.noDice");
    const dice: Dice[] = [];
    const most = valueWith(terms, (group) => {
      dice.push(group);
      return group.count * group.faces;
    });
    if (dice.some(({ count, faces }) => count > MAX_DICE || faces > MAX_FACES))
      return t("formula.tooMany", { dice: MAX_DICE, faces: MAX_FACES });
    return Number.isFinite(most) && !dice.some(neverEnds) ? undefined : t("formula.unreadable");
  } catch {
    return t("formula.unreadable");
  }
}

/** A die with no faces, or one that is rolled again whatever it shows. */
function neverEnds({ faces, modifiers }: Dice): boolean {
  return faces < 1 || modifiers.some((text) => /^(x|rr)/.test(text) && (faces === 1 || /[<>]/.test(text)));
}

/** "+2", "−1d4" or "+1d6 + 3", with its @values filled in. */
export function signedFormula(formula: string, data: object): string {
  const filled = Roll.replaceFormulaData(formula, { ...data }, { missing: "0" }).trim();
  return filled.startsWith("-") ? `−${filled.slice(1).trim()}` : `+${filled}`;
}
