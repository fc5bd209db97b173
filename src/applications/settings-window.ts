// Foundry's settings window saves every checkbox, so the sets' checkboxes must follow changes made elsewhere.
import { undecidedConflicts } from "../core/rules/runner";
import { readConfiguration, watchConfiguration } from "../core/settings/storage";
import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import { showFailure } from "../foundry/notify";
import { openWindows } from "../foundry/open-windows";
import { openPicker } from "./open";

const BOX = `input[name^="${MODULE_ID}."]`;
const BOXES = new MountPoint("settingsBoxes", BOX);

/** An unsaved change to a checkbox is kept, unless that same set was changed elsewhere. */
function showStoredSets({ element }: { element: HTMLElement }): void {
  const { sets } = readConfiguration();
  for (const box of element.querySelectorAll<HTMLInputElement>(BOX)) {
    const stored = sets[box.name.slice(MODULE_ID.length + 1)];
    if (stored === undefined || stored === box.defaultChecked) continue;
    box.defaultChecked = stored;
    box.checked = stored;
  }
}

/** The undecided conflicts from just before the window was saved. */
let beforeSaving: string[] | undefined;

const noteConflicts = (): void => void (beforeSaving = undecidedConflicts());

/** The settings window cannot show a conflict, so the picker opens if saving has created one. */
function showNewConflicts(): void {
  const known = beforeSaving;
  beforeSaving = undefined;
  if (known && undecidedConflicts().some((key) => !known.includes(key))) openPicker().catch(showFailure);
}

export function followSetsInSettings(): void {
  listen("renderSettingsConfig", (app, element) => {
    if (game.user.can("SETTINGS_MODIFY")) BOXES.find(element);
    if (!game.user.isGM) return;
    element.addEventListener("submit", noteConflicts, { capture: true });
    if (app instanceof EventTarget) app.addEventListener("close", showNewConflicts);
  });
  watchConfiguration(() => openWindows(foundry.applications.settings.SettingsConfig).forEach(showStoredSets));
}
