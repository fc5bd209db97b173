// Reads and changes dnd5e's dialog for a d20 test.
import { read } from "../foundry/lookup";
import { MountPoint } from "../foundry/mount-points";
import type { ProcessConfig, RollConfig, RollDialog } from "./rolls";

const BUTTONS = new MountPoint("rollButtons", '[data-application-part="buttons"]');
const FIELDS = new MountPoint("rollFields", '[data-application-part="configuration"]');

const buttonsOf = (dialog: HTMLElement): HTMLElement | null => BUTTONS.find(dialog);

export const addAboveButtons = (dialog: HTMLElement, element: HTMLElement): void =>
  BUTTONS.insertBefore(dialog, element);

/** Returns what the user can switch in the dialog: an attack's mode, or the ability of a skill or tool check. */
export function modeOf(config: ProcessConfig, roll?: Pick<RollConfig, "options" | "data">): string | undefined {
  if (!config.skill && !config.tool) return roll?.options?.attackMode ?? config.attackMode;
  const ability = read(roll?.data, "abilityId");
  return typeof ability === "string" ? ability : config.ability;
}

/** Returns the mode that is selected in the dialog. */
export function selectedModeOf({ config }: RollDialog, dialog: HTMLElement): string | undefined {
  const field = config.skill || config.tool ? "ability" : "attackMode";
  return dialog.querySelector<HTMLSelectElement>(`[name="${field}"]`)?.value ?? modeOf(config);
}

/** Changes the dialog's default button. The mode is 1 for advantage, 0 for normal and -1 for disadvantage. */
export function setDefaultButton(dialog: HTMLElement, mode: number): void {
  const wanted = ["disadvantage", "normal", "advantage"][mode + 1];
  for (const button of buttonsOf(dialog)?.querySelectorAll("button") ?? []) {
    const isWanted = button.dataset.action === wanted;
    if (isWanted && !button.hasAttribute("autofocus")) button.focus();
    button.toggleAttribute("autofocus", isWanted);
  }
}

export const rollDialogFields = (dialog: HTMLElement): HTMLElement => FIELDS.container(dialog);

export function submitAsSuggested(dialog: HTMLElement): void {
  const button = (selector: string): HTMLElement | null | undefined => buttonsOf(dialog)?.querySelector(selector);
  (button("[autofocus]") ?? button('[data-action="normal"]'))?.click();
}
