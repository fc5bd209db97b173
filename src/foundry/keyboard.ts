// The keyboard on the module's controls, wherever they are: in a window, on a card, on a sheet or in the tracker.
import { elementOf, forEachDocument } from "./detached";
import { scopeOf, trailTo } from "./selector-path";
import { keepUnsentInput } from "./unsaved-input";

const CONTROLS = "button, input, select, textarea, summary";
const FIELDS = "input:is([type=text], [type=number]), textarea";

/** The control at the end of a trail or, if it has gone, what held it: never another button, which a key would press. */
function follow(trail: string[], scope: HTMLElement): HTMLElement {
  const found = trail.length ? scope.querySelector<HTMLElement>(`${trail.join(" ")}:not(:disabled)`) : scope;
  return found ?? follow(trail.slice(0, -1), scope);
}

/** Anyone's move may draw a window or a card again. Foundry then finds the focus only by an id or a name. */
function keepFocus({ target }: FocusEvent): void {
  const control = target as HTMLInputElement;
  if (!control.matches?.(`.house-rules :is(${CONTROLS})`) || !control.matches(":focus-visible")) return;
  const scope = scopeOf(control);
  const trail = trailTo(control, scope);
  const page = control.ownerDocument;
  const restore = (): void => {
    const twin = follow(trail, scope) as HTMLInputElement;
    if (![page.body, twin].includes(page.activeElement as HTMLElement) || twin === page.body) return;
    if (!twin.matches(`${CONTROLS}, [tabindex]`)) twin.tabIndex = -1;
    twin.focus({ preventScroll: true });
  };
  const watcher = new MutationObserver(() => {
    if (control === page.activeElement) return;
    watcher.disconnect();
    // A redraw may come in several steps.
    if (!control.isConnected) page.defaultView?.requestAnimationFrame(restore);
  });
  watcher.observe(scope, { childList: true, subtree: true });
}

/** Enter in a field presses the button beside it. */
function pressNeighbour(event: KeyboardEvent): void {
  const field = event.target as Element;
  if (event.key !== "Enter" || event.isComposing || !field.matches?.(".house-rules input:not([data-hr-action])"))
    return;
  const button = field.nextElementSibling as HTMLElement | null;
  if (!field.matches(FIELDS) || !button?.matches("button[data-hr-action]:enabled")) return;
  event.preventDefault();
  button.focus();
  button.click();
}

const OURS = ".house-rules, .house-rules *, [data-hr-action]";

/** Foundry takes Space, Tab and the arrows for its own shortcuts, unless the focused element asks for them. */
function claimKeys(event: FocusEvent): void {
  const target = elementOf(event);
  if (target?.matches(OURS)) target.setAttribute("data-keyboard-focus", "true");
}

/** A click leaves the focus on its button, and whoever uses the mouse expects the keys to move the map again. */
function releaseKeys({ activeElement }: Document): void {
  if (activeElement?.matches(OURS)) activeElement.removeAttribute("data-keyboard-focus");
}

export function supportKeyboard(): void {
  forEachDocument((page) => {
    page.addEventListener("focusin", claimKeys);
    page.addEventListener("pointerup", () => releaseKeys(page));
    page.addEventListener("focusin", keepFocus);
    page.addEventListener("keydown", pressNeighbour);
    keepUnsentInput(page);
  });
}
