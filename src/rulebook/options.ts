import { formulaFault } from "../foundry/formula";

export type OptionValue = boolean | number | string;

/** Where and how the picker shows an option. */
interface Placing {
  /** The variants that it matters to; without this, all. */
  variants?: readonly string[];
  /** Whether it matters, given the rule's other options. */
  shown?(options: Record<string, OptionValue>): boolean;
  /** Few tables change it, so it is folded away. */
  rare?: boolean;
}

/** Something about a rule that the GM can change. */
export type OptionSpec = Placing & OptionKind;

type OptionKind =
  | { type: "boolean"; initial: boolean }
  | { type: "number"; initial: number; min: number; max: number; step?: number }
  /** The label of each choice is the string `<rule>.options.<option>.<choice>`. */
  | { type: "choice"; initial: string; choices: readonly string[] }
  /** A roll formula. It may be blank only if it starts so; with `fixed` it may hold no dice. */
  | { type: "formula"; initial: string; fixed?: boolean }
  /** Any text. With `suggestions` (labels by value), the picker offers a list. */
  | { type: "text"; initial: string; suggestions?: () => Record<string, string> };

export type OptionSpecs = Record<string, OptionSpec>;

export type OptionValues<Specs extends OptionSpecs> = {
  [Key in keyof Specs]: Specs[Key] extends { type: "boolean" }
    ? boolean
    : Specs[Key] extends { type: "number" }
      ? number
      : Specs[Key] extends { initial: string }
        ? string
        : OptionValue;
};

export const MAX_TEXT_LENGTH = 500;

/** What is wrong with a formula for an option, in words. */
export function faultIn(spec: OptionSpec & { type: "formula" }, formula: string): string | undefined {
  return !spec.initial && !formula.trim() ? undefined : formulaFault(formula, spec);
}

/** Whether an option matters to a rule as it is set. */
export const matters = (spec: OptionSpec, variant: string | null, options: Record<string, OptionValue>): boolean =>
  (spec.variants?.includes(variant ?? "") ?? true) && (spec.shown?.(options) ?? true);

export function fits(spec: OptionSpec, value: unknown): value is OptionValue {
  if (spec.type === "boolean") return typeof value === "boolean";
  if (spec.type === "choice") return spec.choices.some((choice) => choice === value);
  if (spec.type === "text") return typeof value === "string" && value.length <= MAX_TEXT_LENGTH;
  if (spec.type === "formula") return typeof value === "string" && !faultIn(spec, value);
  return (
    typeof value === "number" && value >= spec.min && value <= spec.max && Number.isInteger(value / (spec.step ?? 1))
  );
}
