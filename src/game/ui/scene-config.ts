// What rules ask about a scene, in its own configuration window. The window saves the answers with its own fields.
import { GameEvent, Subscription } from "../../core/events";
import type { Flag } from "../../foundry/flags";
import { MountPoint } from "../../foundry/mount-points";
import { openWindows } from "../../foundry/open-windows";
import { markAsAdded, patchOnRerender, removeAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";

/** A checkbox for one of the scene's flags. */
export interface SceneSwitch {
  flag: Flag<boolean>;
  label: string;
  hint: string;
}

const FOOTER = new MountPoint("sceneFooter", ".form-footer");

const switchesTemplate = template("table/scene-switches");

function drawSwitches({ id, document: scene, element: form }: foundry.applications.sheets.SceneConfig): void {
  const switches: object[] = [];
  const add = ({ flag, label, hint }: SceneSwitch): void => {
    // A render of some other part of the window must not undo a tick that has not been saved yet.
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
  else FOOTER.putBefore(form, fieldset);
}

export const sceneSwitches: GameEvent<[add: (field: SceneSwitch) => void]> = new GameEvent(
  new Subscription(({ hook }) =>
    hook("renderSceneConfig", (form: foundry.applications.sheets.SceneConfig) => drawSwitches(form)),
  ),
);

patchOnRerender(() => openWindows(foundry.applications.sheets.SceneConfig).forEach(drawSwitches));
