// Toggle buttons on the token HUD. Add them in a `tokenHudRendered` listener.
import { bindActions } from "../../foundry/actions";
import { MountPoint } from "../../foundry/mount-points";
import { markAsAdded } from "../../foundry/rerender";
import { template } from "../../foundry/templates";

export interface HudSwitch {
  id: string;
  icon: string;
  /** This is called again after each click. */
  state(): { label: string; pressed: boolean; icon?: string };
  run(): unknown;
}

const COLUMN = new MountPoint("hudColumn", ".col.left");

const switchTemplate = template("table/hud-switch");

function render(entry: HudSwitch): HTMLElement {
  const run = async (control: HTMLElement): Promise<void> => {
    await entry.run();
    const [next, focused] = [render(entry), control.matches(":focus")];
    control.replaceWith(next);
    if (focused) next.focus();
  };
  return markAsAdded(bindActions(switchTemplate({ ...entry, ...entry.state() }), { run }));
}

export function addHudSwitch(hud: HTMLElement, entry: HudSwitch): void {
  COLUMN.container(hud).append(render(entry));
}
