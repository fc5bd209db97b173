import { MODULE_ID } from "../foundry/module";
import { stringKey } from "../foundry/text";
import { RulePicker } from "./picker";

export function registerWindows(): void {
  game.settings.registerMenu(MODULE_ID, "picker", {
    name: stringKey("picker.menu.name"),
    label: stringKey("picker.menu.label"),
    hint: stringKey("picker.menu.hint"),
    icon: "fa-solid fa-list-check",
    type: RulePicker,
    restricted: true,
  });
}

export const windowsApi = {
  openPicker: () => new RulePicker().open(),
};
