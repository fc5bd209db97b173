// The system's dialog for a d20 test. Its markup is no API, so any part may be missing.
import { read } from "../foundry/lookup";
import { MountPoint } from "../foundry/mount-points";
import type { ProcessConfig, RollConfig, RollDialog } from "./rolls";

const BUTTONS = new MountPoint("rollButtons", '[data-application-part="buttons"]');
const FIELDS = new MountPoint("rollFields", '[data-application-part="configuration"]');

const buttonsOf = (dialog: HTMLElement): HTMLElement | null => BUTTONS.find(dialog);

export const addAboveButtons = (dialog: HTMLElement, element: HTMLElement): void => BUTTONS.putBefore(dialog, element);

/**
 * What the roller can switch in a test's dialog: an attack's mode, as when a dagger is thrown, or the ability of a skill
 * or tool check. `roll` is the roll or its configuration, once there is one.
 */
export function modeOf(config: ProcessConfig, roll?: Pick<RollConfig, "options" | "data">): string | undefined {
  if (!config.skill && !config.tool) return roll?.options?.attackMode ?? config.attackMode;
  const ability = read(roll?.data, "abilityId");
  return typeof ability === "string" ? ability : config.ability;
}

/** The mode that the dialog shows now. */
export function modeIn({ config }: RollDialog, dialog: HTMLElement): string | undefined {
  const field = config.skill || config.tool ? "ability" : "attackMode";
  return dialog.querySelector<HTMLSelectElement>(`[name="${field}"]`)?.value ?? modeOf(config);
}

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
