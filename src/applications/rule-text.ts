// Builds a rule's description, with this table's options filled into its strings.
import type { RuleState } from "../core/rules/resolve";
import type { Rule, RuleId } from "../core/rules/rule";
import { labelsOfChoices, type FieldValue } from "../foundry/fields";
import { hasString, t, type TextData } from "../foundry/text";
import { DESCRIPTIONS } from "../rules/descriptions";

type Setting = Pick<RuleState, "options" | "variant">;

export const variantName = (id: RuleId, variant: string): string => t(`${id}.variants.${variant}.name`);

/** Many rules have the option `appliesTo`, and they share its strings. */
const stringGroupOf = ({ id }: Rule, key: string): string => (key === "appliesTo" ? "shared" : id);

export const optionLabel = (rule: Rule, key: string): string => t(`${stringGroupOf(rule, key)}.options.${key}.label`);

/** Returns the labels of an option's choices, or undefined if it is not a choice. */
export function choicesOf(rule: Rule, key: string): Record<string, string> | undefined {
  const spec = rule.optionSpecs[key];
  if (spec?.type === "text") return spec.suggestions?.();
  if (spec?.type !== "choice") return undefined;
  return Object.fromEntries(
    Object.keys(labelsOfChoices(spec)).map((choice) => [
      choice,
      t(`${stringGroupOf(rule, key)}.options.${key}.${choice}`),
    ]),
  );
}

export function optionText(rule: Rule, key: string, value: FieldValue): string {
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  return choicesOf(rule, key)?.[String(value)] ?? String(value);
}

export const settingLabel = (rule: Rule, option: string | undefined): string =>
  option ? optionLabel(rule, option) : t("picker.variant");

/** Formats an option's value or, without an option, a variant. */
export function settingText(rule: Rule, option: string | undefined, value: FieldValue): string {
  if (option) return optionText(rule, option, value) || t("picker.empty");
  return rule.spec.variants?.includes(String(value)) ? variantName(rule.id, String(value)) : String(value);
}

/** Returns the values for the placeholders in a rule's strings. */
export function textDataOf(rule: Rule, { options, variant }: Setting = rule): TextData {
  const shown = Object.entries(options).map(([key, value]) => [key, optionText(rule, key, value)]);
  return { ...Object.fromEntries(shown), ...DESCRIPTIONS.get(rule.id)?.(options, variant) };
}

/** Returns the lines of one part of a rule's description. A line whose placeholder is empty is dropped. */
export function linesOf(
  rule: Rule,
  part: "summary" | "details" | "howTo" | "forGM" | "ours",
  setting: Setting = rule,
): string[] {
  const { id, spec } = rule;
  const own: Record<string, string | undefined> | undefined = spec.text?.describe(setting.options);
  const text = own || !hasString(`${id}.${part}`) ? own?.[part] : t(`${id}.${part}`, textDataOf(rule, setting));
  return (text ?? "")
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
}

export const summaryOf = (rule: Rule, setting: Setting = rule): string => linesOf(rule, "summary", setting).join(" ");

export const variantText = (rule: Rule, setting: Setting = rule): string =>
  setting.variant ? t(`${rule.id}.variants.${setting.variant}.text`, textDataOf(rule, setting)) : "";
