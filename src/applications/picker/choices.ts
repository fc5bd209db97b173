// What each control on a rule's row changes. A variant or option that the GM enters is theirs, whatever the sets say.
import { findRule, type Rule } from "../../core/rules/rule";
import { stateOf } from "../../core/rules/runner";
import { optionLabel } from "../../core/rules/text";
import type { RuleChanges } from "../../core/settings/changes";
import { dataOf, isChecked, valueOf } from "../../foundry/actions";
import { formulaErrorIn, type FieldValue } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { pickSide } from "./conflicts";

/** A switch that is put back as the sets have it follows them again. */
export function chooseSwitch(control: HTMLElement, rule: Rule): RuleChanges {
  return { on: isChecked(control) === stateOf(rule).held ? null : isChecked(control) };
}

/** A side taken in a clash lasts only as long as the clash. */
export function chooseVariant(control: HTMLElement, rule: Rule): RuleChanges {
  const chosen = valueOf(control);
  return pickSide(rule, undefined, chosen) ?? { variant: chosen, settled: null };
}

function optionValue(control: HTMLElement): FieldValue | null {
  if (control.matches('[type="checkbox"]')) return isChecked(control);
  if (!control.matches('[type="number"]')) return valueOf(control);
  return valueOf(control) === "" ? null : Number(valueOf(control));
}

function formulaFaultOf(control: HTMLElement): string | undefined {
  const spec = findRule(dataOf(control, "rule"))?.optionSpecs[dataOf(control, "option")];
  return spec && formulaErrorIn(spec, valueOf(control));
}

export function chooseOption(control: HTMLElement, rule: Rule): RuleChanges {
  const key = dataOf(control, "option");
  const fault = formulaFaultOf(control);
  if (fault) refuse("picker.wrongFormula", { label: optionLabel(rule, key), fault });
  return { options: { [key]: optionValue(control) } };
}

/** The GM's picks in clashes stay, as they say which of the sets to go back to. */
export const backToSets = (_button: HTMLElement, { spec }: Rule): RuleChanges => ({
  on: null,
  options: null,
  ...(spec.variants && { variant: null }),
});

/** A browser reports no change when a value is typed over itself, but the GM has chosen it all the same. */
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

/** Says under a formula's field what is wrong with what it holds. */
export function checkFormula(field: HTMLElement): void {
  const fault = formulaFaultOf(field);
  field.setAttribute("aria-invalid", String(!!fault));
  field
    .closest("[data-option]")
    ?.querySelector(".hr-fault")
    ?.replaceChildren(fault ?? "");
}
