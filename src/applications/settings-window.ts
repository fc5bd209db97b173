// The sets' checkboxes in Foundry's settings window. It saves every checkbox, so they must follow what is ticked elsewhere.
import { readConfiguration, watchConfiguration } from "../core/settings/storage";
import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { MountPoint } from "../foundry/mount-points";
import { showFailure } from "../foundry/notify";
import { openWindows } from "../foundry/open-windows";
import { openPicker } from "./open";
import { undecidedConflicts } from "./picker/conflicts";

const BOX = `input[name^="${MODULE_ID}."]`;
const BOXES = new MountPoint("settingsBoxes", BOX);

/** A tick that the GM has not saved yet stays, unless that very set has changed. */
function showStoredSets({ element }: { element: HTMLElement }): void {
  const { sets } = readConfiguration();
  for (const box of element.querySelectorAll<HTMLInputElement>(BOX)) {
    const stored = sets[box.name.slice(MODULE_ID.length + 1)];
    if (stored === undefined || stored === box.defaultChecked) continue;
    box.defaultChecked = stored;
    box.checked = stored;
  }
}

/** The undecided clashes when the window was last saved. */
let beforeSaving: string[] | undefined;

const noteConflicts = (): void => void (beforeSaving = undecidedConflicts());

/** That window cannot show a clash, so the picker opens if saving it has brought one. */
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
