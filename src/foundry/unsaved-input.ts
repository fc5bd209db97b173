// Another user's action can re-render a window or a card. Input that this user has not sent yet is copied into the
// field that replaces the old one.
import { scopeOf, selectorPathTo } from "./selector-path";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const FIELDS = "input:not([type=file], [type=search], [type=hidden]), select, textarea";
const TYPED = "input:is([type=text], [type=number]), textarea";
/** A render may take several steps. A field that is missing for longer than this has been removed. */
const TIMEOUT_MILLISECONDS = 2000;

const isCheckable = (field: Field): field is HTMLInputElement => field.matches("[type=checkbox], [type=radio]");
const isSelect = (field: Field): field is HTMLSelectElement => field.localName === "select";

const currentValue = (field: Field): string => (isCheckable(field) ? String(field.checked) : field.value);

function renderedValue(field: Field): string {
  if (isCheckable(field)) return String(field.defaultChecked);
  if (!isSelect(field)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function setValue(field: Field, value: string): void {
  if (isCheckable(field)) field.checked = value === "true";
  else field.value = value;
}

/** A selection is kept while its option exists. Other input is dropped if the field is rendered with a new value. */
function stillApplies(from: Field, to: Field): boolean {
  return isSelect(to)
    ? [...to.options].some(({ value }) => value === from.value)
    : renderedValue(from) === renderedValue(to);
}

const kept = new WeakMap<Field, UnsentInput>();

class UnsentInput {
  readonly #scope: HTMLElement;
  readonly #selector: string;
  readonly #index: number;
  readonly #watcher = new MutationObserver(() => this.#follow());
  #missingSince: number | undefined;

  constructor(public field: Field) {
    this.#scope = scopeOf(field);
    this.#selector = selectorPathTo(field, this.#scope).join(" ");
    this.#index = this.#matches().indexOf(field);
    this.#watcher.observe(this.#scope, { childList: true, subtree: true });
    kept.set(field, this);
  }

  forget(): void {
    this.#watcher.disconnect();
    kept.delete(this.field);
  }

  #matches(): Field[] {
    return [...this.#scope.querySelectorAll<Field>(this.#selector)];
  }

  #follow(): void {
    if (this.#scope.contains(this.field)) return;
    this.#missingSince ??= Date.now();
    if (Date.now() - this.#missingSince > TIMEOUT_MILLISECONDS) return this.forget();
    const replacement = this.#matches()[this.#index];
    if (!replacement) return;
    if (stillApplies(this.field, replacement)) this.#moveTo(replacement);
    else this.forget();
  }

  #moveTo(replacement: Field): void {
    const old = this.field;
    this.field = replacement;
    this.#missingSince = undefined;
    kept.delete(old);
    kept.set(replacement, this);
    setValue(replacement, currentValue(old));
    if (!isSelect(old) && !isSelect(replacement) && typeof old.selectionStart === "number")
      replacement.setSelectionRange(old.selectionStart, old.selectionEnd);
    replacement.dispatchEvent(new Event("input", { bubbles: true }));
    // The browser only fires a change event for a field that the user has typed in.
    replacement.addEventListener("focusout", () => {
      if (replacement.isConnected && kept.has(replacement) && submitsOnChange(replacement))
        replacement.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }
}

/** A field that has its own action, or is on another application's sheet, is submitted when it changes. */
const submitsOnChange = (field: Field): boolean => !!field.dataset.hrAction || !field.closest(".house-rules");

function keep(field: Field): void {
  if (currentValue(field) === renderedValue(field)) kept.get(field)?.forget();
  else if (!kept.has(field)) new UnsentInput(field);
}

/** Call this before re-rendering a sheet that is not the module's. */
export function keepTyping(sheet: HTMLElement): void {
  const field = sheet.ownerDocument.activeElement;
  if (field?.matches(TYPED) && sheet.contains(field)) keep(field as Field);
}

/** Runs an action that submits the fields in `container`, and resets them if it succeeds. */
export async function clearOnceSent<Result>(container: Element | null, send: () => Result): Promise<Awaited<Result>> {
  const fields = container?.matches(FIELDS)
    ? [container as Field]
    : [...(container?.querySelectorAll<Field>(FIELDS) ?? [])];
  const sent = fields.map((field) => ({ unsent: kept.get(field), entry: currentValue(field) }));
  const result = await send();
  for (const { unsent, entry: value } of sent) {
    if (!unsent || currentValue(unsent.field) !== value) continue;
    unsent.forget();
    setValue(unsent.field, renderedValue(unsent.field));
  }
  return result;
}

export function keepUnsentInput(page: Document): void {
  const onInput = ({ target }: Event): void => {
    const field = target as Field;
    if (field.matches?.(FIELDS) && field.closest(".house-rules") && (!submitsOnChange(field) || field.matches(TYPED)))
      keep(field);
  };
  const onChange = ({ target }: Event): void => {
    const field = target as Field;
    if (kept.has(field) && submitsOnChange(field)) kept.get(field)?.forget();
  };
  page.addEventListener("input", onInput, { capture: true });
  page.addEventListener("change", onChange, { capture: true });
}
