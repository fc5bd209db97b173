import type { Field, FieldValue, Labels, ValueOf } from "../../foundry/fields";

/** A setting of a rule. The label of a choice is the string `<rule>.options.<option>.<choice>`. */
export type OptionSpec = Field & {
  /** The variants in which the option has an effect. The default is all of them. */
  variants?: readonly string[];
  /** Returns false if the rule's other options make this one irrelevant. */
  shown?(options: Record<string, FieldValue>): boolean;
  /** The picker collapses options that few tables change. */
  rare?: boolean;
  suggestions?(): Labels;
};

export type OptionSpecs = Record<string, OptionSpec>;

export type OptionValues<Specs extends OptionSpecs> = { [Key in keyof Specs]: ValueOf<Specs[Key]> };

export const isOptionRelevant = (
  spec: OptionSpec,
  variant: string | null,
  options: Record<string, FieldValue>,
): boolean => (spec.variants?.includes(variant ?? "") ?? true) && (spec.shown?.(options) ?? true);
