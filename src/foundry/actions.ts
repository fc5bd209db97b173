// The module's controls use `data-hr-action`, because dnd5e's cards and sheets handle every `data-action` themselves.
import { showFailure } from "./notify";

export type Actions = Record<string, (control: HTMLElement, event: Event) => unknown>;

/**
 * Runs an action when a button inside `root` is clicked or an input changes. Further clicks are ignored until the
 * action has finished, and its errors are shown to the user.
 */
export function bindActions<Root extends HTMLElement>(root: Root, actions: Actions): Root {
  async function onEvent(event: Event): Promise<void> {
    const control = (event.target as Element).closest<HTMLElement>("[data-hr-action]");
    const action = actions[control?.dataset.hrAction ?? ""];
    const isInput = !!control?.matches("input, select, textarea");
    if (!control || !action || !root.contains(control) || event.type !== (isInput ? "change" : "click")) return;
    event.stopPropagation();
    if (!isInput) event.preventDefault();
    if (!isInput && control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    try {
      await action(control, event);
    } catch (error) {
      showFailure(error);
    } finally {
      control.removeAttribute("aria-busy");
    }
  }
  root.addEventListener("click", onEvent);
  root.addEventListener("change", onEvent);
  return root;
}

/** Returns the value of the closest `data-*` attribute. */
export function dataOf(control: HTMLElement, attribute: string): string {
  return control.closest(`[data-${attribute}]`)?.getAttribute(`data-${attribute}`) ?? "";
}

export const valueOf = (control: Element | null): string => (control as HTMLInputElement | null)?.value ?? "";

export const isChecked = (control: Element | null): boolean => !!(control as HTMLInputElement | null)?.checked;

/** Finds the input with this `data-field` inside the control's closest ancestor that matches `container`. */
export const fieldNear = (control: HTMLElement, container: string, name: string): Element | null =>
  control.closest(container)?.querySelector(`[data-field="${name}"]`) ?? null;
