// Rules offer optional changes to a roll as checkboxes in its dialog.
import { Subscription } from "../../core/events";
import type { RuleId } from "../../core/rules/rule";
import { addAboveButtons, selectedModeOf } from "../../dnd5e/d20-dialog";
import type { ProcessConfig } from "../../dnd5e/rolls";
import { bindActions, dataOf, isChecked } from "../../foundry/actions";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";
import { rollDialogRendered } from "../events/renders";

export interface DialogOption {
  rule: RuleId;
  label: string;
  hint: string;
  /** Returns false if the option does not apply in the mode that is selected in the dialog. */
  isOffered?(mode: string | undefined): boolean;
}

const optionsTemplate = template("table/dialog-options");
const optionsByRoll = new WeakMap<ProcessConfig, (DialogOption & { isTicked?: boolean })[]>();

/** Call this before the dialog opens. The rule must retain `dialogOptions`. */
export function addDialogOption(config: ProcessConfig, option: DialogOption): void {
  optionsByRoll.set(config, [...(optionsByRoll.get(config) ?? []), option]);
}

export const isTicked = (config: ProcessConfig, rule: RuleId): boolean =>
  !!optionsByRoll.get(config)?.some((option) => option.rule === rule && option.isTicked);

export const dialogOptions = new Subscription((on) =>
  on(rollDialogRendered, (dialog, element) => {
    const mode = selectedModeOf(dialog, element);
    const options = optionsByRoll.get(dialog.config)?.filter(({ isOffered }) => isOffered?.(mode) ?? true);
    if (!options?.length) return;
    const tick = (box: HTMLElement): void => {
      for (const option of options) if (option.rule === dataOf(box, "option")) option.isTicked = isChecked(box);
      dialog.rebuild();
    };
    addAboveButtons(element, markAsAdded(bindActions(optionsTemplate({ options }), { tick })));
  }),
);
