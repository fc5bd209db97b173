import { redrawMessage, shownMessages } from "./messages";
import { HouseWindow } from "./window";

const MARK = "data-hr-added";

/** Marks an element that a rule adds to someone else's window. Renders can be partial, so they do not remove it. */
export function mark<Added extends Element>(element: Added): Added {
  element.setAttribute(MARK, "");
  return element;
}

export function unmark(root: Element): void {
  for (const element of root.querySelectorAll(`[${MARK}]`)) element.remove();
}

/** Draws again, on this client, whatever a rule may have added to. */
export function redrawInterface(): void {
  for (const app of foundry.applications.instances.values()) {
    if (!app.rendered) continue;
    const redraws = "document" in app || app instanceof HouseWindow;
    if (redraws || [ui.combat, ui.players].some((other) => other === app)) unmark(app.element);
    if (redraws) void app.render();
  }
  void ui.combat?.render();
  void ui.players?.render();
  void ui.controls?.render({ reset: true });
  shownMessages().forEach(redrawMessage);
}
