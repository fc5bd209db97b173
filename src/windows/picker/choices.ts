// What each control on a rule's row changes. A choice that agrees with the sets goes back to following them.
import { dataOf, isChecked, valueOf } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import type { RuleChanges } from "../../rulebook/changes";
import { faultIn, type OptionValue } from "../../rulebook/options";
import { resolve } from "../../rulebook/resolve";
import { findRule, type Rule } from "../../rulebook/rule";
import { stateOf } from "../../rulebook/runner";
import { readConfiguration } from "../../rulebook/storage";
import { optionLabel } from "../../rulebook/wording";

export function chooseSwitch(control: HTMLElement, rule: Rule): RuleChanges {
  return { on: isChecked(control) === stateOf(rule).held ? null : isChecked(control) };
}

/** A side taken in a clash lasts only as long as the clash. */
export function chooseVariant(control: HTMLElement, rule: Rule): RuleChanges {
  const chosen = valueOf(control);
  const { clash, variant: usual } = resolve(rule, { ...readConfiguration(), rules: {} });
  if (clash.includes(chosen)) return { variant: null, settled: chosen };
  return { variant: chosen === usual && !clash.length ? null : chosen, settled: null };
}

function optionValue(control: HTMLElement): OptionValue | null {
  if (control.matches('[type="checkbox"]')) return isChecked(control);
  if (!control.matches('[type="number"]')) return valueOf(control);
  return valueOf(control) === "" ? null : Number(valueOf(control));
}

function formulaFaultOf(control: HTMLElement): string | undefined {
  const spec = findRule(dataOf(control, "rule"))?.optionSpecs[dataOf(control, "option")];
  return spec?.type === "formula" ? faultIn(spec, valueOf(control)) : undefined;
}

export function chooseOption(control: HTMLElement, rule: Rule): RuleChanges {
  const key = dataOf(control, "option");
  const fault = formulaFaultOf(control);
  if (fault) refuse("picker.wrongFormula", { label: optionLabel(rule, key), fault });
  const value = optionValue(control);
  return { options: { [key]: value === stateOf(rule).usualOptions[key] ? null : value } };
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
