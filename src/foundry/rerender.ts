import { rerenderMessage, shownMessages } from "./messages";
import { keepTyping } from "./unsaved-input";

const MARK = "data-hr-added";

/** Marks an element that a rule adds to someone else's window. Renders can be partial, so they do not remove it. */
export function markAsAdded<Added extends Element>(element: Added): Added {
  element.setAttribute(MARK, "");
  return element;
}

export function removeAdded(root: Element): void {
  for (const element of root.querySelectorAll(`[${MARK}]`)) element.remove();
}

const patches: (() => void)[] = [];

/** For what is added to a form that is saved by a button: it is patched, as a render would lose what has been typed. */
export const patchOnRerender = (patch: () => void): void => void patches.push(patch);

/** An actor's or an item's own sheet, which saves each field as it changes. */
function isMainSheet(app: object): boolean {
  const shown = "document" in app && app.document;
  return (shown instanceof Actor || shown instanceof Item) && shown.sheet === app;
}

/** Draws again, on this client, whatever a rule may have added to. */
export function rerenderInterface(): void {
  for (const app of foundry.applications.instances.values()) {
    if (!app.rendered) continue;
    const isSheet = isMainSheet(app);
    if (isSheet) keepTyping(app.element);
    const redraws =
      isSheet ||
      (app.options.classes.includes("house-rules") && !(app instanceof foundry.applications.api.DialogV2)) ||
      app === canvas.tokens?.hud;
    if (redraws || [ui.combat, ui.players].some((other) => other === app)) removeAdded(app.element);
    if (redraws) void app.render();
  }
  patches.forEach((patch) => patch());
  void ui.combat?.render();
  void ui.players?.render();
  void ui.controls?.render({ reset: true });
  shownMessages().forEach(rerenderMessage);
}
