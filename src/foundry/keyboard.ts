// Keyboard support for the module's controls in windows, chat cards, sheets and the combat tracker.
import { elementOf, forEachDocument } from "./detached";
import { scopeOf, selectorPathTo } from "./selector-path";
import { keepUnsentInput } from "./unsaved-input";

const CONTROLS = "button, input, select, textarea, summary";
const FIELDS = "input:is([type=text], [type=number]), textarea";

/** Finds the control at the end of a selector path. If it is gone, returns its closest remaining ancestor. */
function findByPath(path: string[], scope: HTMLElement): HTMLElement {
  const found = path.length ? scope.querySelector<HTMLElement>(`${path.join(" ")}:not(:disabled)`) : scope;
  return found ?? findByPath(path.slice(0, -1), scope);
}

/** Another user's action can re-render a window or a card, and Foundry only restores the focus by id or name. */
function keepFocus({ target }: FocusEvent): void {
  const control = target as HTMLInputElement;
  if (!control.matches?.(`.house-rules :is(${CONTROLS})`) || !control.matches(":focus-visible")) return;
  const scope = scopeOf(control);
  const path = selectorPathTo(control, scope);
  const page = control.ownerDocument;
  const restore = (): void => {
    const replacement = findByPath(path, scope) as HTMLInputElement;
    if (![page.body, replacement].includes(page.activeElement as HTMLElement) || replacement === page.body) return;
    if (!replacement.matches(`${CONTROLS}, [tabindex]`)) replacement.tabIndex = -1;
    replacement.focus({ preventScroll: true });
  };
  const watcher = new MutationObserver(() => {
    if (control === page.activeElement) return;
    watcher.disconnect();
    // A render may replace the markup in several steps.
    if (!control.isConnected) page.defaultView?.requestAnimationFrame(restore);
  });
  watcher.observe(scope, { childList: true, subtree: true });
}

/** Pressing Enter in a text field clicks the button next to it. */
function clickAdjacentButton(event: KeyboardEvent): void {
  const field = event.target as Element;
  if (event.key !== "Enter" || event.isComposing || !field.matches?.(".house-rules input:not([data-hr-action])"))
    return;
  const button = field.nextElementSibling as HTMLElement | null;
  if (!field.matches(FIELDS) || !button?.matches("button[data-hr-action]:enabled")) return;
  event.preventDefault();
  button.focus();
  button.click();
}

const MODULE_CONTROLS = ".house-rules, .house-rules *, [data-hr-action]";

/** Foundry uses Space, Tab and the arrow keys as shortcuts, unless the focused element has this attribute. */
function claimKeys(event: FocusEvent): void {
  const target = elementOf(event);
  if (target?.matches(MODULE_CONTROLS)) target.setAttribute("data-keyboard-focus", "true");
}

/** A click leaves the focus on its button, but a mouse user expects the keys to pan the canvas again. */
function releaseKeys({ activeElement }: Document): void {
  if (activeElement?.matches(MODULE_CONTROLS)) activeElement.removeAttribute("data-keyboard-focus");
}

export function supportKeyboard(): void {
  forEachDocument((page) => {
    page.addEventListener("focusin", claimKeys);
    page.addEventListener("pointerup", () => releaseKeys(page));
    page.addEventListener("focusin", keepFocus);
    page.addEventListener("keydown", clickAdjacentButton);
    keepUnsentInput(page);
  });
}
