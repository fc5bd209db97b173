// Buttons that other parts of the module put in the picker.
import { Moment } from "../../rulebook/moment";
import type { Rule } from "../../rulebook/rule";

export interface PickerButton {
  /** For `data-button`, by which tests and styles find it. */
  id: string;
  /** A Font Awesome name, such as "fa-pen". */
  icon: string;
  label: string;
  run(): unknown;
}

type Add = (button: PickerButton) => void;

/** Beside the search box. */
export const pickerButtons = new Moment<[add: Add]>();

/** On a rule's row. */
export const ruleButtons = new Moment<[rule: Rule, add: Add]>();

/** Those of a rule's row or, with no rule, the picker's own. */
export function buttonsOf(rule?: Rule): PickerButton[] {
  const buttons: PickerButton[] = [];
  const add: Add = (button) => buttons.push(button);
  if (rule) ruleButtons.emit(rule, add);
  else pickerButtons.emit(add);
  return buttons;
}
