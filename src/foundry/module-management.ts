// Manage Modules stores which modules are enabled in a world setting, and asks whether to reload.
import { listen } from "./hooks";
import { MODULE_ID, type Changes } from "./module";
import { foreignSetting } from "./settings";

const SETTING = "moduleConfiguration";
const RELOAD_BUTTONS = "#reload-world-confirm button";

export const isModuleSetting = (namespace: string, key: string): boolean => namespace === "core" && key === SETTING;

/** Whether a value of that setting has this module enabled. */
export const enablesModule = (modules: unknown): boolean => !!(modules as Changes | null | undefined)?.[MODULE_ID];

export const isModuleEnabled = (): boolean => enablesModule(foreignSetting("core", SETTING));

/** Foundry may offer to reload before the setting is stored, so its prompt and the browser are both made to wait. */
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
