// Where our controls go in windows that are not ours. That markup is no API, so any place may be missing. The GM is then
// told, and the control goes into a menu of ours at the top of the same window.
import { MODULE_ID } from "./module";
import { notify } from "./notify";
import { markAsAdded } from "./rerender";
import { template } from "./templates";
import { t } from "./text";

const CHANNEL = `module.${MODULE_ID}`;

const menuTemplate = template("rehearsal/spare-menu");
const lineTemplate = template("rehearsal/spare-line");

const places = new Map<string, MountPoint>();

/** The places that this client has reported since it was loaded. */
const told = new Set<MountPoint>();

function tell(place: MountPoint): void {
  if (told.has(place)) return;
  told.add(place);
  if (game.user.isGM) notify("warn", t("places.missing", { place: place.name }));
  else game.socket.emit(CHANNEL, { missingPlace: place.id });
}

let hearOfMissing = tell;

/** Has `listener` hear of missing places instead of the GM. Returns the function that ends that. */
export function divertMissingPlaces(listener: (place: MountPoint) => void): () => void {
  hearOfMissing = listener;
  return () => (hearOfMissing = tell);
}

export function receiveMissingPlaces(): void {
  game.socket.on(CHANNEL, (data: { missingPlace?: unknown } | null) => {
    const place = places.get(String(data?.missingPlace));
    if (place && game.user.isGM) tell(place);
  });
}

/** Our menu in a window, for the controls that have no place there. It shows only once it holds one. */
export function spareMenu(window: HTMLElement): HTMLElement {
  const top = window.querySelector(".window-content") ?? window;
  if (!top.querySelector(":scope > .hr-spare")) top.prepend(markAsAdded(menuTemplate()));
  return top.querySelector<HTMLElement>(":scope > .hr-spare > div") ?? window;
}

/** A line of that menu, for the controls of one row of a list. */
export function spareLine(window: HTMLElement, id: string, name: string): HTMLElement {
  const menu = spareMenu(window);
  return menu.querySelector(`[data-line="${id}"]`) ?? menu.appendChild(lineTemplate({ id, name }));
}

/** Define one at the top level of a file. Its name is the string `places.names.<id>`. */
export class MountPoint {
  readonly #selectors: string[];

  /** The first selector that matches counts. */
  constructor(
    readonly id: string,
    ...selectors: string[]
  ) {
    this.#selectors = selectors;
    places.set(id, this);
  }

  get name(): string {
    return t(`places.names.${this.id}`);
  }

  /** For where it may rightly be absent. */
  peek(window: HTMLElement): HTMLElement | null {
    for (const selector of this.#selectors) {
      const found = window.querySelector<HTMLElement>(selector);
      if (found) return found;
    }
    return null;
  }

  /** Reports it if it is missing. For a control that has somewhere else to go. */
  find(window: HTMLElement): HTMLElement | null {
    const found = this.peek(window);
    if (!found) hearOfMissing(this);
    return found;
  }

  /** What to put a control into. */
  holder(window: HTMLElement): HTMLElement {
    return this.find(window) ?? spareMenu(window);
  }

  putBefore(window: HTMLElement, control: HTMLElement): void {
    const found = this.find(window);
    if (found) found.before(control);
    else spareMenu(window).append(control);
  }
}
