// Finding a control again after its window or card has been drawn afresh.

/** Attributes that say how things stand, and not what an element is. */
const PASSING = /^data-(tooltip|state|side|keyboard-focus)/;

/** Tells an element from its fellows in a way that outlasts a redraw. Empty if nothing does. */
function labelOf(element: Element): string {
  const marks = [...element.attributes].filter(({ name }) => /^(id$|name$|data-)/.test(name) && !PASSING.test(name));
  return marks.map(({ name, value }) => `[${name}=${JSON.stringify(value)}]`).join("");
}

/** Selectors that lead from `scope` down to a control, the control's own last. */
export function trailTo(control: Element, scope: Element): string[] {
  const trail = [control.localName + labelOf(control)];
  for (let holder = control.parentElement; holder && holder !== scope; holder = holder.parentElement)
    trail.unshift(labelOf(holder));
  return trail.filter(Boolean);
}

/** What holds a control and outlasts its redraws. */
export const scopeOf = (control: Element): HTMLElement =>
  control.closest<HTMLElement>(".application, .chat-log") ?? control.ownerDocument.body;
