// Turns the controls on a rule's row into configuration changes.
import { findRule, type Rule } from "../../core/rules/rule";
import { stateOf } from "../../core/rules/runner";
import type { RuleChanges } from "../../core/settings/changes";
import { dataOf, isChecked, valueOf } from "../../foundry/actions";
import { formulaErrorIn, type FieldValue } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { optionLabel } from "../rule-text";

/** Setting a switch back to what the sets say removes the override. */
export function chooseSwitch(control: HTMLElement, rule: Rule): RuleChanges {
  return { on: isChecked(control) === stateOf(rule).isOnByDefault ? null : isChecked(control) };
}

/** Choosing one side of a conflict only lasts as long as that conflict. */
export function chooseVariant(control: HTMLElement, rule: Rule): RuleChanges {
  const chosen = valueOf(control);
  return pickSide(rule, undefined, chosen) ?? { variant: chosen, settled: null };
}

function optionValue(control: HTMLElement): FieldValue | null {
  if (control.matches('[type="checkbox"]')) return isChecked(control);
  if (!control.matches('[type="number"]')) return valueOf(control);
  return valueOf(control) === "" ? null : Number(valueOf(control));
}

function formulaErrorOf(control: HTMLElement): string | undefined {
  const spec = findRule(dataOf(control, "rule"))?.optionSpecs[dataOf(control, "option")];
  return spec && formulaErrorIn(spec, valueOf(control));
}

export function chooseOption(control: HTMLElement, rule: Rule): RuleChanges {
  const key = dataOf(control, "option");
  const error = formulaErrorOf(control);
  if (error) refuse("picker.wrongFormula", { label: optionLabel(rule, key), fault: error });
  return { options: { [key]: optionValue(control) } };
}

/** The GM's choices in conflicts are kept, because they say which set to go back to. */
export const backToSets = (_button: HTMLElement, { spec }: Rule): RuleChanges => ({
  on: null,
  options: null,
  ...(spec.variants && { variant: null }),
});

/** A browser fires no change event when the same value is typed again, but that should still create an override. */
export function reportRetyping(field: HTMLInputElement): void {
  let isTyped = false;
  field.addEventListener("input", () => (isTyped = true));
  field.addEventListener("change", () => (isTyped = false));
  const finish = (): void => {
    if (isTyped && field.value === field.defaultValue) field.dispatchEvent(new Event("change", { bubbles: true }));
  };
  field.addEventListener("focusout", finish);
  field.addEventListener("keydown", ({ key }) => key === "Enter" && finish());
}

/** Shows a formula's error under its field. */
export function checkFormula(field: HTMLElement): void {
  const error = formulaErrorOf(field);
  field.setAttribute("aria-invalid", String(!!error));
  field
    .closest("[data-option]")
    ?.querySelector(".hr-fault")
    ?.replaceChildren(error ?? "");
}

/** Returns the change that chooses one side of a conflict, or undefined if the value is not a side of one. */
export function pickSide(rule: Rule, option: string | undefined, picked: string): RuleChanges | undefined {
  const conflict = stateOf(rule).conflicts.find((each) => each.option === option);
  const side = conflict?.sides.find(({ value }) => String(value) === picked);
  if (!side) return undefined;
  if (!option) return { variant: null, settled: picked };
  return { options: { [option]: null }, settledOptions: { [option]: side.value } };
}

export const chooseSide = (radio: HTMLElement, rule: Rule): RuleChanges =>
  pickSide(rule, dataOf(radio, "clash-option") || undefined, valueOf(radio)) ?? {};

/** Switches on a variant or an option that a search has found, with the rule and the variant that it needs. */
export function choosePart(button: HTMLElement, rule: Rule): RuleChanges {
  const { on, variant: now } = stateOf(rule);
  const key = dataOf(button, "part-option");
  const spec = rule.optionSpecs[key];
  const variant =
    dataOf(button, "part-variant") || (spec?.variants?.includes(now ?? "") ? undefined : spec?.variants?.[0]);
  return {
    ...(!on && { on: true }),
    ...(variant && { variant, settled: null }),
    ...(spec?.type === "boolean" && { options: { [key]: true } }),
  };
}
