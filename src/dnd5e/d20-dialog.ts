// The system's dialog for a d20 test. Its markup is no API, so any part may be missing.
import { Place } from "../foundry/places";
import type { RollDialog } from "./rolls";

const BUTTONS = new Place("rollButtons", '[data-application-part="buttons"]');
const FIELDS = new Place("rollFields", '[data-application-part="configuration"]');

const buttonsOf = (dialog: HTMLElement): HTMLElement | null => BUTTONS.find(dialog);

export const addAboveButtons = (dialog: HTMLElement, element: HTMLElement): void => BUTTONS.putBefore(dialog, element);

/** The attack mode that the dialog shows now. */
export const attackModeIn = ({ config }: RollDialog, dialog: HTMLElement): string | undefined =>
  dialog.querySelector<HTMLSelectElement>('[name="attackMode"]')?.value ?? config.attackMode;

/** Makes another button the default: 1 is advantage, 0 normal and -1 disadvantage. */
export function preselect(dialog: HTMLElement, mode: number): void {
  const wanted = ["disadvantage", "normal", "advantage"][mode + 1];
  for (const button of buttonsOf(dialog)?.querySelectorAll("button") ?? []) {
    const isWanted = button.dataset.action === wanted;
    if (isWanted && !button.hasAttribute("autofocus")) button.focus();
    button.toggleAttribute("autofocus", isWanted);
  }
}

/** Where a field goes among a roll dialog's own. */
export const rollDialogFields = (dialog: HTMLElement): HTMLElement => FIELDS.holder(dialog);

/** Submits the dialog with the button that it suggests. */
export function submitAsSuggested(dialog: HTMLElement): void {
  const button = (selector: string): HTMLElement | null | undefined => buttonsOf(dialog)?.querySelector(selector);
  (button("[autofocus]") ?? button('[data-action="normal"]'))?.click();
}
