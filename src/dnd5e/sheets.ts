// Places on the system's sheets, and on those of Tidy 5e Sheets. Their markup is no API, so any may be missing.
import type { Actor5e } from "./documents";

const first = (root: HTMLElement, ...selectors: string[]): HTMLElement | null =>
  selectors.reduce<HTMLElement | null>((found, selector) => found ?? root.querySelector(selector), null);

/** Puts the module's bar above the tabs' content, so that it shows on every tab. */
export function placeActorBar(sheet: HTMLElement, bar: HTMLElement): void {
  if (sheet.matches(".tidy5e-sheet")) first(sheet, ".tidy-sheet-body", ".sheet-body")?.before(bar);
  else first(sheet, ".tab-body")?.prepend(bar);
}

/** Where an item's additions go, by tab. */
export const itemTab = (sheet: HTMLElement, tab: "description" | "details"): HTMLElement | null =>
  first(sheet, `[data-application-part="${tab}"]`, `.tab[data-tab="${tab}"]`, `[data-tab-contents-for="${tab}"]`);

/** Tidy's classic sheets know only the short and the long rest. */
export function lacksRestButtons({ apps }: Actor5e): boolean {
  const sheets = Object.values(apps) as { options: { classes?: string[] } }[];
  return sheets.some(({ options }) => ["tidy5e-sheet", "classic"].every((name) => options.classes?.includes(name)));
}

/** Tidy's item sheet shows a save's DC whether or not the item is identified. */
export function removeSaveDC(sheet: HTMLElement): void {
  for (const label of sheet.querySelectorAll(".tidy5e-sheet .pill > span:first-child"))
    if (label.textContent?.trim() === game.i18n.localize("DND5E.AbbreviationDC")) label.parentElement?.remove();
}
