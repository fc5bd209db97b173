export type OptionValue = boolean | number | string;

/** Something about a rule that the GM can change. */
export type OptionSpec =
  | { type: "boolean"; initial: boolean }
  | { type: "number"; initial: number; min: number; max: number; step?: number }
  /** The label of each choice is the string `<rule>.options.<option>.<choice>`. */
  | { type: "choice"; initial: string; choices: readonly string[] }
  /** Any text. With `suggestions` (labels by value), the picker offers a list. */
  | { type: "text"; initial: string; suggestions?: () => Record<string, string> };

export type OptionSpecs = Record<string, OptionSpec>;

export type OptionValues<Specs extends OptionSpecs> = {
  [Key in keyof Specs]: Specs[Key] extends { type: "boolean" }
    ? boolean
    : Specs[Key] extends { type: "number" }
      ? number
      : string;
};

export const MAX_TEXT_LENGTH = 500;

export function fits(spec: OptionSpec, value: unknown): value is OptionValue {
  if (spec.type === "boolean") return typeof value === "boolean";
  if (spec.type === "choice") return spec.choices.some((choice) => choice === value);
  if (spec.type === "text") return typeof value === "string" && value.length <= MAX_TEXT_LENGTH;
  return (
    typeof value === "number" && value >= spec.min && value <= spec.max && Number.isInteger(value / (spec.step ?? 1))
  );
}
