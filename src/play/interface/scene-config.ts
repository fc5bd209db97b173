// What rules ask about a scene, in its own configuration window. The window saves the answers with its own fields.
import type { Flag } from "../../foundry/flags";
import { Place } from "../../foundry/places";
import { mark, patchOnRedraw, unmark } from "../../foundry/redraw";
import { template } from "../../foundry/templates";
import { openWindows } from "../../foundry/window";
import { Moment, Source } from "../../rulebook/moment";

/** A checkbox for one of the scene's flags. */
export interface SceneSwitch {
  flag: Flag<boolean>;
  label: string;
  hint: string;
}

const FOOTER = new Place("sceneFooter", ".form-footer");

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
  unmark(form);
  if (!switches.length) return;
  const fieldset = mark(switchesTemplate({ switches }));
  const tab = form.querySelector('.tab[data-tab="basics"]');
  if (tab) tab.append(fieldset);
  else FOOTER.putBefore(form, fieldset);
}

export const sceneSwitches: Moment<[add: (field: SceneSwitch) => void]> = new Moment(
  new Source(({ hook }) =>
    hook("renderSceneConfig", (form: foundry.applications.sheets.SceneConfig) => drawSwitches(form)),
  ),
);

patchOnRedraw(() => openWindows(foundry.applications.sheets.SceneConfig).forEach(drawSwitches));
