// Finds a control again after its window or card has been re-rendered.

/** These attributes describe an element's state, so they do not identify it. */
const STATE_ATTRIBUTES = /^data-(tooltip|state|side|keyboard-focus)/;

/** Returns an attribute selector that identifies an element across renders, or an empty string. */
function selectorOf(element: Element): string {
  const attributes = [...element.attributes].filter(
    ({ name }) => /^(id$|name$|data-)/.test(name) && !STATE_ATTRIBUTES.test(name),
  );
  return attributes.map(({ name, value }) => `[${name}=${JSON.stringify(value)}]`).join("");
}

/** Returns the selectors that lead from `scope` down to a control. */
export function selectorPathTo(control: Element, scope: Element): string[] {
  const path = [control.localName + selectorOf(control)];
  for (let parent = control.parentElement; parent && parent !== scope; parent = parent.parentElement)
    path.unshift(selectorOf(parent));
  return path.filter(Boolean);
}

export const scopeOf = (control: Element): HTMLElement =>
  control.closest<HTMLElement>(".application, .chat-log") ?? control.ownerDocument.body;
