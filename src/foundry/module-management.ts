// Foundry's Manage Modules window stores the enabled modules in a world setting, and then offers to reload.
import { listen } from "./hooks";
import { MODULE_ID, type Changes } from "./module";
import { foreignSetting } from "./settings";

const SETTING = "moduleConfiguration";
const RELOAD_BUTTONS = "#reload-world-confirm button";

export const isModuleSetting = (namespace: string, key: string): boolean => namespace === "core" && key === SETTING;

export const enablesModule = (modules: unknown): boolean => !!(modules as Changes | null | undefined)?.[MODULE_ID];

export const isModuleEnabled = (): boolean => enablesModule(foreignSetting("core", SETTING));

/** Disables Foundry's reload prompt, which may appear before the setting is saved, until `work` has finished. */
export async function holdOffReload<Result>(work: () => Promise<Result>): Promise<Result> {
  const disableButtons = (disabled: boolean): void =>
    document.querySelectorAll(RELOAD_BUTTONS).forEach((button) => button.toggleAttribute("disabled", disabled));
  const askBeforeLeaving = (event: Event): void => event.preventDefault();
  const stopListening = listen("renderDialogV2", () => disableButtons(true));
  disableButtons(true);
  window.addEventListener("beforeunload", askBeforeLeaving);
  try {
    return await work();
  } finally {
    window.removeEventListener("beforeunload", askBeforeLeaving);
    stopListening();
    disableButtons(false);
  }
}
