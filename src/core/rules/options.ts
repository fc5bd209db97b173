import type { Field, FieldValue, Labels, ValueOf } from "../../foundry/fields";

/** Something about a rule that the GM can change. The label of a choice is the string `<rule>.options.<option>.<choice>`. */
export type OptionSpec = Field & {
  /** The variants in which it has an effect. By default it has one in all. */
  variants?: readonly string[];
  /** Whether it has an effect, given the rule's other options. */
  shown?(options: Record<string, FieldValue>): boolean;
  /** Few tables change it, so the picker folds it away. */
  rare?: boolean;
  /** The values that the picker offers for a text option. */
  suggestions?(): Labels;
};

export type OptionSpecs = Record<string, OptionSpec>;

export type OptionValues<Specs extends OptionSpecs> = { [Key in keyof Specs]: ValueOf<Specs[Key]> };

/** Whether an option has an effect in a rule as it is configured. */
export const isOptionRelevant = (
  spec: OptionSpec,
  variant: string | null,
  options: Record<string, FieldValue>,
): boolean => (spec.variants?.includes(variant ?? "") ?? true) && (spec.shown?.(options) ?? true);
