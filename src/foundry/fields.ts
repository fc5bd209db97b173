import { formulaError, normalizeFormula } from "./formula";
import { dataField, type DataField } from "./schema";
import { t } from "./text";

export type FieldValue = boolean | number | string;

export type Labels = Record<string, string>;

/** A value that a GM enters. A Foundry DataField is created from it, which validates the value and renders its input. */
export type Field = { label?: string; required?: boolean } & (
  | { type: "boolean"; initial: boolean }
  | { type: "number"; initial: number; min: number; max: number; step?: number }
  | { type: "choice"; initial: string; choices: readonly string[] | (() => Labels) }
  /** A formula may be blank only if its initial value is blank. With `fixed`, it may not contain dice. */
  | { type: "formula"; initial: string; fixed?: boolean }
  /** An "item" or "document" field holds the name of that document. */
  | { type: "text" | "item" | "document"; initial: string; max?: number }
);

export type ValueOf<Of> = Of extends { type: "boolean" }
  ? boolean
  : Of extends { type: "number" }
    ? number
    : Of extends { initial: string }
      ? string
      : FieldValue;

export const MAX_TEXT_LENGTH = 500;

export const labelsOfChoices = ({ choices }: Field & { type: "choice" }): Labels =>
  typeof choices === "function" ? choices() : Object.fromEntries(choices.map((value) => [value, value]));

/** Returns an error message if a formula field's value is invalid. */
export function formulaErrorIn(field: Field, formula: string): string | undefined {
  const mayBeBlank = !field.initial && !field.required;
  return field.type !== "formula" || (mayBeBlank && !formula.trim()) ? undefined : formulaError(formula, field);
}

function createDataField(field: Field): DataField {
  if (field.type === "boolean") return dataField("Boolean", (value) => typeof value === "boolean");
  if (field.type === "number") {
    const { min, max, step = 1 } = field;
    const isInRange = (value: number): boolean => value >= min && value <= max && Number.isInteger(value / step);
    return dataField("Number", (value) => typeof value === "number" && isInRange(value), { min, max, step });
  }
  const isAllowed = (text: string): boolean => {
    if (field.type === "choice") return Object.hasOwn(labelsOfChoices(field), text);
    return field.type === "formula" ? !formulaErrorIn(field, text) : text.length <= (field.max ?? MAX_TEXT_LENGTH);
  };
  const blank = !field.required && (field.type === "formula" ? !field.initial : field.type !== "choice");
  return dataField("String", (value) => typeof value === "string" && isAllowed(value), { blank });
}

const dataFields = new WeakMap<Field, DataField>();

export function dataFieldOf(field: Field): DataField {
  const known = dataFields.get(field) ?? createDataField(field);
  dataFields.set(field, known);
  return known;
}

export const isValid = (field: Field, value: unknown): value is FieldValue =>
  !dataFieldOf(field).validate(value, { strict: false });

/** Accepts a value as people type it: a number in quotes, a formula without quotes, or a choice's label in any case. */
export function parseTypedValue(field: Field, given: unknown): unknown {
  if (field.type === "formula" && typeof given === "number") return String(given);
  if (typeof given !== "string") return given;
  const text = given.replaceAll("\r\n", "\n").trim();
  if (field.type === "number") return text ? Number(normalizeFormula(text)) : given;
  if (field.type !== "choice") return text;
  const choices = Object.entries(labelsOfChoices(field));
  const isTyped = (name: string): boolean => name.toLowerCase() === text.toLowerCase();
  return (choices.find(([value]) => isTyped(value)) ?? choices.find(([, label]) => isTyped(label)))?.[0] ?? given;
}

/** Describes the values that a field accepts, such as "a number from 1 to 6". */
export function describeExpected(field: Field, value?: unknown): string {
  if (field.type === "boolean") return t("config.expected.boolean");
  if (field.type === "number")
    return t("config.expected.number", { min: field.min, max: field.max, step: field.step ?? 1 });
  if (field.type === "choice")
    return t("config.expected.choice", { choices: Object.keys(labelsOfChoices(field)).join(", ") });
  if (field.type !== "formula") return t("config.expected.text", { max: field.max ?? MAX_TEXT_LENGTH });
  return t("config.expected.formula", { fault: formulaErrorIn(field, typeof value === "string" ? value : "?") });
}
