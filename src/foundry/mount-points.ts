// A mount point is a place in Foundry's or dnd5e's markup where the module adds a control. That markup is not an API.
// If a mount point is missing, the GM is warned and the control goes into a fallback menu at the top of the window.
import { MODULE_ID } from "./module";
import { logError } from "./notify";
import { markAsAdded } from "./rerender";
import { template } from "./templates";

const CHANNEL = `module.${MODULE_ID}`;

const menuTemplate = template("rehearsal/spare-menu");
const lineTemplate = template("rehearsal/spare-line");

const mountPoints = new Map<string, MountPoint>();

const reported = new Set<MountPoint>();

function warnGM(mountPoint: MountPoint): void {
  if (reported.has(mountPoint)) return;
  reported.add(mountPoint);
  if (game.user.isGM)
    import("./mount-point-names").then(({ warnOfMissing }) => warnOfMissing(mountPoint.id)).catch(logError);
  else game.socket.emit(CHANNEL, { missingPlace: mountPoint.id });
}

let onMissing = warnGM;

/** Reports missing mount points to `listener` instead of the GM, until the returned function is called. */
export function captureMissingMountPoints(listener: (mountPoint: MountPoint) => void): () => void {
  onMissing = listener;
  return () => (onMissing = warnGM);
}

export function receiveMissingMountPoints(): void {
  game.socket.on(CHANNEL, (data: { missingPlace?: unknown } | null) => {
    const mountPoint = mountPoints.get(String(data?.missingPlace));
    if (mountPoint && game.user.isGM) warnGM(mountPoint);
  });
}

/** Returns the window's fallback menu, which stays hidden while it is empty. */
export function fallbackMenu(window: HTMLElement): HTMLElement {
  const top = window.querySelector(".window-content") ?? window;
  if (!top.querySelector(":scope > .hr-spare")) top.prepend(markAsAdded(menuTemplate()));
  return top.querySelector<HTMLElement>(":scope > .hr-spare > div") ?? window;
}

/** Returns the line of the fallback menu that stands in for one row of a list. */
export function fallbackLine(window: HTMLElement, id: string, name: string): HTMLElement {
  const menu = fallbackMenu(window);
  return menu.querySelector(`[data-line="${id}"]`) ?? menu.appendChild(lineTemplate({ id, name }));
}

/** Create a mount point at the top level of a file. Its name is the string `places.names.<id>`. */
export class MountPoint {
  readonly #selectors: string[];

  /** The first selector that matches is used. */
  constructor(
    readonly id: string,
    ...selectors: string[]
  ) {
    this.#selectors = selectors;
    mountPoints.set(id, this);
  }

  /** Finds the element without reporting it if it is missing. */
  peek(window: HTMLElement): HTMLElement | null {
    for (const selector of this.#selectors) {
      const found = window.querySelector<HTMLElement>(selector);
      if (found) return found;
    }
    return null;
  }

  /** Finds the element, and reports it if it is missing. */
  find(window: HTMLElement): HTMLElement | null {
    const found = this.peek(window);
    if (!found) onMissing(this);
    return found;
  }

  /** Returns the element, or the fallback menu if it is missing. */
  container(window: HTMLElement): HTMLElement {
    return this.find(window) ?? fallbackMenu(window);
  }

  insertBefore(window: HTMLElement, control: HTMLElement): void {
    const found = this.find(window);
    if (found) found.before(control);
    else fallbackMenu(window).append(control);
  }
}
