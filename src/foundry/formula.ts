import { t } from "./text";

export type Term = foundry.dice.terms.RollTerm;

/** A group of identical dice, such as 4d6kh3. */
export interface Dice {
  count: number;
  faces: number;
  modifiers: string[];
}

export type DiceTerm = Term & { _number: number | Roll; _faces: number | Roll; modifiers: string[]; results: object[] };

export const parseFormula = (formula: string, data: object = {}): Term[] => Roll.create(formula, data as never).terms;

export const formulaOf = (terms: Term[]): string => terms.map((term) => term.formula).join("");

export const isDice = (term: Term): term is DiceTerm => term instanceof foundry.dice.terms.Die;

export const operatorOf = (term: Term): string | undefined => (term as { operator?: string }).operator;

export const operatorTerm = (symbol: string): Term => new foundry.dice.terms.OperatorTerm({ operator: symbol });

export const numericTerm = (number: number, flavor?: string): Term =>
  new foundry.dice.terms.NumericTerm({ number, options: flavor ? { flavor } : {} });

/** Returns the formula of the terms with each dice term replaced, including those nested in brackets. */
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

/** Evaluates the terms without rolling. `valueOfDice` gives the value of each dice term. */
export function evaluateWith(terms: Term[], valueOfDice: (dice: Dice) => number): number {
  const formula = rewriteDice(terms, (term) => String(valueOfDice(readDice(term, valueOfDice))));
  return Roll.create(formula).evaluateSync({ strict: false }).total ?? 0;
}

export function readDice(term: DiceTerm, valueOfDice: (dice: Dice) => number): Dice {
  const read = (part: number | Roll): number =>
    typeof part === "number" ? part : evaluateWith(part.terms, valueOfDice);
  // Foundry may leave several modifiers in one string, as in "r1kh3".
  const modifiers = term.modifiers.flatMap((text) => text.toLowerCase().match(MODIFIER) ?? []);
  return { count: read(term._number), faces: read(term._faces), modifiers };
}

const MODIFIER = /(?:adv|dis|min|max|even|odd|[kd][hl]|c[sf]|df|sf|ms|rr|xo|[kdrx])[\d<>=]*/g;

export const hasDice = (terms: Term[]): boolean => terms.some((term) => !term.isDeterministic);

const MAX_FORMULA_LENGTH = 100;
const MAX_DICE = 100;
const MAX_FACES = 1000;

/** Foundry evaluates a formula's arithmetic as JavaScript, so only these tokens are allowed in it. */
const FORMULA_TOKEN =
  /\s+|@|(?:floor|ceil|round|abs|min|max)(?=\()|\d*d(?:\d+(?:(?:kh|kl|min|max|rr|r|x)[<>=]*\d*)*|(?=[(@]))|\d+(?:\.\d+)?|\[[a-z ]+\]|[-+*/(),]/gi;

/** A hyphen is part of a value's name if a word follows it, unless that is a die or a function. */
const VALUE = /@([a-z][\w.]*(?:-(?!d\d|\w+\()[a-z][\w.]*)*)/gi;
/** The roll data that a formula may use. Foundry would silently count a misspelt path as 0. */
const ROLL_DATA_PATH =
  /^(target\.)?(prof|mod|scaling|(abilities|attributes|classes|currency|details|item|resources|scale|skills|spells|tools)\..+)$/;

/** Returns the paths of a formula's values, without their "@". */
export const valuePathsIn = (formula: string): string[] => formula.match(VALUE)?.map((value) => value.slice(1)) ?? [];

/** A value for which `replace` returns undefined is left as it is. */
export const replaceValues = (formula: string, replace: (path: string) => string | number | undefined): string =>
  formula.replaceAll(VALUE, (value, path: string) => String(replace(path) ?? value));

/** Converts what people type, such as a typographic minus, a leading plus or a capital D, to Foundry's syntax. */
export const normalizeFormula = (typed: string): string =>
  typed
    .replaceAll(/[−–—]/g, "-")
    .replaceAll("×", "*")
    // Foundry would read the minus in "@prof-1" as part of the name.
    .replaceAll(VALUE, (value, _path, at: number, text: string) =>
      text[at + value.length] === "-" ? `${value} ` : value,
    )
    .replaceAll(/(?<![\w@.])(\d*)D(?=\d)/g, "$1d")
    .trim()
    .replace(/^\+\s*/, "");

/** Returns an error message if a typed formula is invalid. */
export function formulaError(typed: string, { fixed = false } = {}): string | undefined {
  const formula = normalizeFormula(typed);
  if (!formula) return t("formula.empty");
  if (formula.length > MAX_FORMULA_LENGTH) return t("formula.tooLong", { max: MAX_FORMULA_LENGTH });
  const invalidPart = replaceValues(formula, () => "@")
    .replaceAll(FORMULA_TOKEN, " ")
    .trim();
  if (invalidPart)
    return t("formula.stray", { part: /\S*/.exec(formula.slice(formula.indexOf(invalidPart[0] ?? "")))?.[0] });
  const unknown = valuePathsIn(formula).find((path) => !ROLL_DATA_PATH.test(path));
  if (unknown) return t("formula.unknownValue", { value: `@${unknown}` });
  if (/[-+*/(,]\s*($|[*/),])|^[*/),]|[\w)]\s+[\w(@]|@(?![a-z])/i.test(formula)) return t("formula.unreadable");
  try {
    const terms = parseFormula(replaceValues(formula, () => 1));
    if (fixed && hasDice(terms)) return t("formula.noDice");
    const dice: Dice[] = [];
    const maximum = evaluateWith(terms, (group) => {
      dice.push(group);
      return group.count * group.faces;
    });
    if (dice.some(({ count, faces }) => count > MAX_DICE || faces > MAX_FACES))
      return t("formula.tooMany", { dice: MAX_DICE, faces: MAX_FACES });
    return Number.isFinite(maximum) && !dice.some(neverEnds) ? undefined : t("formula.unreadable");
  } catch {
    return t("formula.unreadable");
  }
}

/** Returns true for a die that has no faces, or that is rolled again on every result. */
function neverEnds({ faces, modifiers }: Dice): boolean {
  return faces < 1 || modifiers.some((text) => /^(x|rr)/.test(text) && (faces === 1 || /[<>]/.test(text)));
}

/** Formats a bonus such as "+2" or "−1d4", with the actor's roll data filled in. */
export function signedFormula(formula: string, actor?: { getRollData(): object } | null): string {
  const data = formula.includes("@") && actor?.getRollData();
  const filled = (data ? Roll.replaceFormulaData(formula, { ...data }, { missing: "0" }) : formula).trim();
  return filled.startsWith("-") ? `−${filled.slice(1).trim()}` : `+${filled}`;
}

/** Evaluates a typed formula that has no dice, and rounds it down. */
export const evaluateFixed = (formula: string, data?: object): number =>
  Math.floor(evaluateWith(parseFormula(normalizeFormula(formula), data), () => 0));
