// Switches on a token's HUD. Add them when `tokenHudRendered` is heard.
import { bindActions } from "../../foundry/actions";
import { MountPoint } from "../../foundry/mount-points";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";

export interface HudSwitch {
  /** For `data-entry`, by which tests and styles find it. */
  id: string;
  /** A Font Awesome name, such as "fa-reply". */
  icon: string;
  /** Asked again after each click. */
  state(): { label: string; pressed: boolean; icon?: string };
  run(): unknown;
}

const COLUMN = new MountPoint("hudColumn", ".col.left");

const switchTemplate = template("table/hud-switch");

function draw(entry: HudSwitch): HTMLElement {
  const run = async (control: HTMLElement): Promise<void> => {
    await entry.run();
    const [next, focused] = [draw(entry), control.matches(":focus")];
    control.replaceWith(next);
    if (focused) next.focus();
  };
  return markAsAdded(bindActions(switchTemplate({ ...entry, ...entry.state() }), { run }));
}

export function addHudSwitch(hud: HTMLElement, entry: HudSwitch): void {
  COLUMN.holder(hud).append(draw(entry));
}
