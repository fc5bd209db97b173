import type { OptionSpecs, OptionValues } from "../../rulebook/options";
import { findRule, type RuleId } from "../../rulebook/rule";

/** A rule's options as this table has them, for the files that its definition imports. */
export const optionsOf =
  <Specs extends OptionSpecs>(id: RuleId) =>
  (): OptionValues<Specs> =>
    findRule(id)?.options as OptionValues<Specs>;
