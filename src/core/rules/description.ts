import type { TextData } from "../../foundry/text";
import type { OptionSpecs, OptionValues } from "./options";
import type { Rule, RuleId } from "./rule";

/** Returns values for the placeholders in a rule's strings. Its options are filled in automatically. */
type Describe<Specs extends OptionSpecs> = (options: OptionValues<Specs>, variant: string | null) => TextData;

export const describeRule = <Specs extends OptionSpecs>(
  rule: Rule<Specs>,
  describe: Describe<Specs>,
): [RuleId, Describe<OptionSpecs>] => [rule.id, describe as Describe<OptionSpecs>];

/** Options that the picker shows as a table. Each row has the keys of its options, in the order of the columns. */
export interface OptionGrid {
  columns: string[];
  rows: Record<string, string[]>;
}
