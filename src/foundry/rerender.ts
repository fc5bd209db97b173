import { rerenderMessage, shownMessages } from "./messages";
import { keepTyping } from "./unsaved-input";

const MARK = "data-hr-added";

/** Marks an element that a rule adds to another application, so that it can be removed before the next render. */
export function markAsAdded<Added extends Element>(element: Added): Added {
  element.setAttribute(MARK, "");
  return element;
}

export function removeAdded(root: Element): void {
  for (const element of root.querySelectorAll(`[${MARK}]`)) element.remove();
}

const patches: (() => void)[] = [];

/** Registers a function that updates an open form in place, because re-rendering it would lose unsaved input. */
export const patchOnRerender = (patch: () => void): void => void patches.push(patch);

/** An actor's or item's main sheet saves each field on change, so it is safe to re-render. */
function isMainSheet(app: object): boolean {
  const shown = "document" in app && app.document;
  return (shown instanceof Actor || shown instanceof Item) && shown.sheet === app;
}

export function rerenderInterface(): void {
  for (const app of foundry.applications.instances.values()) {
    if (!app.rendered) continue;
    const isSheet = isMainSheet(app);
    if (isSheet) keepTyping(app.element);
    const needsRender =
      isSheet ||
      (app.options.classes.includes("house-rules") && !(app instanceof foundry.applications.api.DialogV2)) ||
      app === canvas.tokens?.hud;
    if (needsRender || [ui.combat, ui.players].some((other) => other === app)) removeAdded(app.element);
    if (needsRender) void app.render();
  }
  patches.forEach((patch) => patch());
  void ui.combat?.render();
  void ui.players?.render();
  void ui.controls?.render({ reset: true });
  shownMessages().forEach(rerenderMessage);
}
