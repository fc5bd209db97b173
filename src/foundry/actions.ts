// Our buttons carry `data-hr-action`, because dnd5e's cards and sheets take every `data-action` for their own.
import { showFailure } from "./notify";

export type Actions = Record<string, (control: HTMLElement, event: Event) => unknown>;

/**
 * Makes the controls inside `root` work: buttons on a click, inputs on a change. A control does nothing while its
 * action is under way, and a refusal is shown to the user.
 */
export function bindActions<Root extends HTMLElement>(root: Root, actions: Actions): Root {
  async function act(event: Event): Promise<void> {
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
  root.addEventListener("click", act);
  root.addEventListener("change", act);
  return root;
}

/** The value of the nearest `data-*` attribute at or above a control. */
export function dataOf(control: HTMLElement, attribute: string): string {
  return control.closest(`[data-${attribute}]`)?.getAttribute(`data-${attribute}`) ?? "";
}

/** What an input holds; for a checkbox, use `isChecked`. */
export const valueOf = (control: Element | null): string => (control as HTMLInputElement | null)?.value ?? "";

export const isChecked = (control: Element | null): boolean => !!(control as HTMLInputElement | null)?.checked;

/** The input with a `data-field` in the part of a form, found by `holder`, that a control belongs to. */
export const fieldNear = (control: HTMLElement, holder: string, name: string): Element | null =>
  control.closest(holder)?.querySelector(`[data-field="${name}"]`) ?? null;
