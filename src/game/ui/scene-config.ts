// Adds rules' checkboxes to a scene's configuration window, which saves them with its own fields.
import { GameEvent, Subscription } from "../../core/events";
import type { Flag } from "../../foundry/flags";
import { MountPoint } from "../../foundry/mount-points";
import { openWindows } from "../../foundry/open-windows";
import { markAsAdded, patchOnRerender, removeAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";

export interface SceneSwitch {
  flag: Flag<boolean>;
  label: string;
  hint: string;
}

const FOOTER = new MountPoint("sceneFooter", ".form-footer");

const switchesTemplate = template("table/scene-switches");

function renderSwitches({ id, document: scene, element: form }: foundry.applications.sheets.SceneConfig): void {
  const switches: object[] = [];
  const add = ({ flag, label, hint }: SceneSwitch): void => {
    // Rendering another part of the window must not reset a checkbox that is not saved yet.
    const shown = form.querySelector<HTMLInputElement>(`[name="${flag.path}"]`);
    switches.push({
      id: `${id}-${flag.key}`,
      name: flag.path,
      label,
      hint,
      checked: shown?.checked ?? flag.get(scene),
    });
  };
  sceneSwitches.emit(add);
  removeAdded(form);
  if (!switches.length) return;
  const fieldset = markAsAdded(switchesTemplate({ switches }));
  const tab = form.querySelector('.tab[data-tab="basics"]');
  if (tab) tab.append(fieldset);
  else FOOTER.insertBefore(form, fieldset);
}

/** Emitted when a scene's configuration is rendered. */
export const sceneSwitches: GameEvent<[add: (field: SceneSwitch) => void]> = new GameEvent(
  new Subscription(({ hook }) =>
    hook("renderSceneConfig", (form: foundry.applications.sheets.SceneConfig) => renderSwitches(form)),
  ),
);

patchOnRerender(() => openWindows(foundry.applications.sheets.SceneConfig).forEach(renderSwitches));
