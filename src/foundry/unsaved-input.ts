// Anyone's move may draw a window or a card again. What this user has entered there, and not sent, goes on into the
// field that takes the old one's place.
import { scopeOf, trailTo } from "./selector-path";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

const FIELDS = "input:not([type=file], [type=search], [type=hidden]), select, textarea";
const TYPED = "input:is([type=text], [type=number]), textarea";
/** A redraw may come in steps. A field that is away for longer has gone. */
const PATIENCE_MILLISECONDS = 2000;

const isTicked = (field: Field): field is HTMLInputElement => field.matches("[type=checkbox], [type=radio]");
const isList = (field: Field): field is HTMLSelectElement => field.localName === "select";

const entryIn = (field: Field): string => (isTicked(field) ? String(field.checked) : field.value);

/** What the template put in a field. */
function drawnIn(field: Field): string {
  if (isTicked(field)) return String(field.defaultChecked);
  if (!isList(field)) return field.defaultValue;
  const options = [...field.options];
  return (options.find((option) => option.defaultSelected) ?? options[0])?.value ?? "";
}

function enter(field: Field, entry: string): void {
  if (isTicked(field)) field.checked = entry === "true";
  else field.value = entry;
}

/** A choice holds while it is on offer. Anything else gives way when the field is drawn with other contents. */
function stillApplies(from: Field, to: Field): boolean {
  return isList(to) ? [...to.options].some(({ value }) => value === from.value) : drawnIn(from) === drawnIn(to);
}

const kept = new WeakMap<Field, Unsent>();

class Unsent {
  readonly #scope: HTMLElement;
  readonly #trail: string;
  readonly #index: number;
  readonly #watcher = new MutationObserver(() => this.#follow());
  #missingSince: number | undefined;

  constructor(public field: Field) {
    this.#scope = scopeOf(field);
    this.#trail = trailTo(field, this.#scope).join(" ");
    this.#index = this.#fellows().indexOf(field);
    this.#watcher.observe(this.#scope, { childList: true, subtree: true });
    kept.set(field, this);
  }

  forget(): void {
    this.#watcher.disconnect();
    kept.delete(this.field);
  }

  #fellows(): Field[] {
    return [...this.#scope.querySelectorAll<Field>(this.#trail)];
  }

  #follow(): void {
    if (this.#scope.contains(this.field)) return;
    this.#missingSince ??= Date.now();
    if (Date.now() - this.#missingSince > PATIENCE_MILLISECONDS) return this.forget();
    const twin = this.#fellows()[this.#index];
    if (!twin) return;
    if (stillApplies(this.field, twin)) this.#moveTo(twin);
    else this.forget();
  }

  #moveTo(twin: Field): void {
    const old = this.field;
    this.field = twin;
    this.#missingSince = undefined;
    kept.delete(old);
    kept.set(twin, this);
    enter(twin, entryIn(old));
    if (!isList(old) && !isList(twin) && typeof old.selectionStart === "number")
      twin.setSelectionRange(old.selectionStart, old.selectionEnd);
    twin.dispatchEvent(new Event("input", { bubbles: true }));
    // The browser reports a change only in a field that the user has typed in.
    twin.addEventListener("focusout", () => {
      if (twin.isConnected && kept.has(twin) && sendsItself(twin))
        twin.dispatchEvent(new Event("change", { bubbles: true }));
    });
  }
}

/** A field with an action of its own, or on someone else's sheet, is sent as soon as it has changed. */
const sendsItself = (field: Field): boolean => !!field.dataset.hrAction || !field.closest(".house-rules");

function keep(field: Field): void {
  if (entryIn(field) === drawnIn(field)) kept.get(field)?.forget();
  else if (!kept.has(field)) new Unsent(field);
}

/** Call before drawing someone else's sheet again. */
export function keepTyping(sheet: HTMLElement): void {
  const field = sheet.ownerDocument.activeElement;
  if (field?.matches(TYPED) && sheet.contains(field)) keep(field as Field);
}

/** Runs an action that sends the fields in `holder`, and then empties them. If it fails, they stay as they are. */
export async function clearOnceSent<Result>(holder: Element | null, send: () => Result): Promise<Awaited<Result>> {
  const fields = holder?.matches(FIELDS) ? [holder as Field] : [...(holder?.querySelectorAll<Field>(FIELDS) ?? [])];
  const sent = fields.map((field) => ({ unsent: kept.get(field), entry: entryIn(field) }));
  const result = await send();
  for (const { unsent, entry } of sent) {
    if (!unsent || entryIn(unsent.field) !== entry) continue;
    unsent.forget();
    enter(unsent.field, drawnIn(unsent.field));
  }
  return result;
}

export function keepUnsentInput(page: Document): void {
  const onInput = ({ target }: Event): void => {
    const field = target as Field;
    if (field.matches?.(FIELDS) && field.closest(".house-rules") && (!sendsItself(field) || field.matches(TYPED)))
      keep(field);
  };
  const onChange = ({ target }: Event): void => {
    const field = target as Field;
    if (kept.has(field) && sendsItself(field)) kept.get(field)?.forget();
  };
  page.addEventListener("input", onInput, { capture: true });
  page.addEventListener("change", onChange, { capture: true });
}
