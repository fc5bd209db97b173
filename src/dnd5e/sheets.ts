// Mount points on dnd5e's sheets and on those of Tidy 5e Sheets.
import { MountPoint } from "../foundry/mount-points";
import type { Actor5e } from "./documents";

const BODY = new MountPoint("sheetBody", ".tab-body");
const TIDY_BODY = new MountPoint("tidySheetBody", ".tidy-sheet-body", ".sheet-body");

const tabMountPoint = (id: string, tab: string): MountPoint =>
  new MountPoint(id, `[data-application-part="${tab}"]`, `.tab[data-tab="${tab}"]`, `[data-tab-contents-for="${tab}"]`);

const ITEM_TABS = {
  description: tabMountPoint("itemDescription", "description"),
  details: tabMountPoint("itemDetails", "details"),
};

/** Puts the module's bar above the tabs' content, so that it shows on every tab. */
export function placeActorBar(sheet: HTMLElement, bar: HTMLElement): void {
  if (sheet.matches(".tidy5e-sheet")) TIDY_BODY.find(sheet)?.before(bar);
  else BODY.find(sheet)?.prepend(bar);
}

/** A player's item sheet may have no details tab, which is not an error. */
export const itemTab = (sheet: HTMLElement, tab: "description" | "details"): HTMLElement | null =>
  tab === "details" && !game.user.isGM ? ITEM_TABS.details.peek(sheet) : ITEM_TABS[tab].container(sheet);

/** Tidy's classic sheets only have buttons for the short and the long rest. */
export function lacksRestButtons({ apps }: Actor5e): boolean {
  const sheets = Object.values(apps) as { options: { classes?: string[] } }[];
  return sheets.some(({ options }) => ["tidy5e-sheet", "classic"].every((name) => options.classes?.includes(name)));
}

/** Tidy's item sheet shows a save DC even if the item is unidentified. */
export function removeSaveDC(sheet: HTMLElement): void {
  for (const label of sheet.querySelectorAll(".tidy5e-sheet .pill > span:first-child"))
    if (label.textContent?.trim() === game.i18n.localize("DND5E.AbbreviationDC")) label.parentElement?.remove();
}
