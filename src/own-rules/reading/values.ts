// Reads the single values in a rule that someone has written. An error quotes the value that is wrong.
import { shortened } from "../../core/settings/validation";
import {
  describeExpected,
  type Field,
  isValid,
  type Labels,
  parseTypedValue,
  type ValueOf,
} from "../../foundry/fields";
import { normalizeFormula } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { listOf, t } from "../../foundry/text";
import { labelsFromStrings } from "../choices";
import type { Amount } from "../format";
import { isFormula } from "../formula-errors";

export function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "[…]" : "{…}";
  return shortened(String(value));
}

export const wrong = (where: string, value: unknown, expected: string): never =>
  refuse(value === undefined ? "own.reader.missing" : "own.reader.wrong", { where, expected, value: quote(value) });

export const misfit = (where: string, word: unknown): never =>
  refuse("own.reader.misfit", { where, word: quote(word) });

export function objectAt(value: unknown, where: string, keys: string[]): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    return wrong(where, value, t("config.expected.object"));
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined && inner !== null);
  const unknown = given.find(([key]) => !keys.includes(key));
  if (unknown) refuse("config.unknownKey", { where, key: quote(unknown[0]), known: listOf(keys) });
  return Object.fromEntries(given);
}

export function arrayAt(value: unknown, where: string, most: number): unknown[] {
  if (!Array.isArray(value)) return wrong(where, value, t("own.reader.aList"));
  if (value.length > most) refuse("own.reader.tooMany", { where, most });
  return value;
}

export function valueAt<Of extends Field>(given: unknown, where: string, field: Of): ValueOf<Of> {
  const value = parseTypedValue(field, given);
  return isValid(field, value) ? (value as ValueOf<Of>) : wrong(where, given, describeExpected(field, value));
}

export const textAt = (value: unknown, where: string, max: number, { mayBeEmpty = false } = {}): string =>
  valueAt(value, where, { type: "text", initial: "", max, required: !mayBeEmpty });

export const switchAt = (value: unknown, where: string): boolean =>
  valueAt(value, where, { type: "boolean", initial: true });

export const choiceAt = (value: unknown, where: string, choices: Labels): string =>
  valueAt(value, where, { type: "choice", initial: "", choices: () => choices });

/** `strings` names the group of strings that has the labels, which are accepted too. */
export const oneOfAt = <Value extends string>(
  value: unknown,
  where: string,
  strings: string,
  values: readonly Value[],
): Value => choiceAt(value, where, labelsFromStrings(strings, values)()) as Value;

export function formulaAt(value: unknown, where: string, errorIn: (formula: string) => string | undefined): string {
  const formula = ["string", "number"].includes(typeof value) ? normalizeFormula(String(value)) : "?";
  const fault = errorIn(formula);
  return fault ? wrong(where, value, t("config.expected.formula", { fault })) : formula;
}

/** Reads a number in a field's range, or a formula for one. */
export const amountAt = (
  value: unknown,
  where: string,
  field: Field & { type: "number" },
  errorIn: (formula: string) => string | undefined,
): Amount => (isFormula(value) ? formulaAt(value, where, errorIn) : valueAt(value, where, field));

/** Reads an object's optional keys, each with its own function. Keys that were left out stay out. */
export function optionalAt<Readers extends Record<string, (value: unknown, where: string) => unknown>>(
  given: Record<string, unknown>,
  prefix: string,
  readers: Readers,
): { [Key in keyof Readers]?: ReturnType<Readers[Key]> } {
  const entries = Object.entries(readers).flatMap(([key, read]) =>
    key in given ? [[key, read(given[key], prefix + key)]] : [],
  );
  return Object.fromEntries(entries);
}

export function requireUnique(ids: string[]): void {
  const twice = ids.find((id, index) => ids.indexOf(id) < index);
  if (twice) refuse("own.reader.twice", { id: twice });
}
