// Foundry's settings window saves every checkbox in it, so those of the sets must follow what is ticked elsewhere.
import { MODULE_ID } from "../foundry/module";
import { openWindows } from "../foundry/window";
import { readConfiguration, watchConfiguration } from "../rulebook/storage";

/** A tick that the GM has not saved yet stays, unless that very set has changed. */
function showStoredSets({ element }: { element: HTMLElement }): void {
  const { sets } = readConfiguration();
  for (const box of element.querySelectorAll<HTMLInputElement>(`input[name^="${MODULE_ID}."]`)) {
    const stored = sets[box.name.slice(MODULE_ID.length + 1)];
    if (stored === undefined || stored === box.defaultChecked) continue;
    box.defaultChecked = stored;
    box.checked = stored;
  }
}

export const followSetsInSettings = (): void =>
  watchConfiguration(() => openWindows(foundry.applications.settings.SettingsConfig).forEach(showStoredSets));
