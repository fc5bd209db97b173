// Foundry's settings window saves every checkbox in it, so those of the sets must follow what is ticked elsewhere.
import { listen } from "../foundry/hooks";
import { MODULE_ID } from "../foundry/module";
import { Place } from "../foundry/places";
import { openWindows } from "../foundry/window";
import { readConfiguration, watchConfiguration } from "../rulebook/storage";

const BOX = `input[name^="${MODULE_ID}."]`;
const BOXES = new Place("settingsBoxes", BOX);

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

export function followSetsInSettings(): void {
  listen("renderSettingsConfig", (_app, element) => {
    if (game.user.can("SETTINGS_MODIFY")) BOXES.find(element);
  });
  watchConfiguration(() => openWindows(foundry.applications.settings.SettingsConfig).forEach(showStoredSets));
}
