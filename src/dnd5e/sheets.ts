// Places on the system's sheets. Its markup is no API, so any may be missing.

const first = (root: HTMLElement, ...selectors: string[]): HTMLElement | null =>
  selectors.reduce<HTMLElement | null>((found, selector) => found ?? root.querySelector(selector), null);

/** Where the module's bar goes: above the tabs' content, so that it shows on every tab. */
export const actorBarAnchor = (sheet: HTMLElement): HTMLElement | null => first(sheet, ".tab-body");

/** Where an item's additions go, by tab. */
export const itemTab = (sheet: HTMLElement, tab: "description" | "details"): HTMLElement | null =>
  first(sheet, `[data-application-part="${tab}"]`, `.tab[data-tab="${tab}"]`);
