// A rule and its configuration in words, for the windows that list rules.
import { listOf, t } from "../foundry/text";
import type { OptionSpec, OptionValue } from "../rulebook/options";
import { describeOverlap, overlapsOf } from "../rulebook/overlaps";
import type { Rule } from "../rulebook/rule";
import { holdersOf, setsHolding, type RuleId, type SetId } from "../rulebook/sets";

/** How a rule that runs shares its job with other modules. */
export const sharedJobs = ({ id, on }: Rule): string[] => (on ? overlapsOf(id).map(describeOverlap) : []);

export const setName = (set: SetId): string => t(`sets.${set}.name`);

export const variantName = (id: RuleId, variant: string): string => t(`${id}.variants.${variant}.name`);

/** "Roll plus maximum (Sylvania and Club)". */
export function variantWithSets(id: RuleId, variant: string): string {
  const sets = setsHolding(id).filter((set) => holdersOf(id)[set] === variant);
  return t("picker.variantOf", { variant: variantName(id, variant), sets: listOf(sets.map(setName)) });
}

export const optionLabel = (id: RuleId, key: string): string => t(`${id}.options.${key}.label`);

/** The labels of an option's choices, by value; undefined for an option that is typed or ticked. */
export function choicesOf(id: RuleId, key: string, spec: OptionSpec): Record<string, string> | undefined {
  if (spec.type === "text") return spec.suggestions?.();
  if (spec.type !== "choice") return undefined;
  return Object.fromEntries(spec.choices.map((choice) => [choice, t(`${id}.options.${key}.${choice}`)]));
}

export function optionText({ id, spec }: Rule, key: string, value: OptionValue): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  const option = spec.options?.[key];
  return (option && choicesOf(id, key, option)?.[value]) ?? String(value);
}
