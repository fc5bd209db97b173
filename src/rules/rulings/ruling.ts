import type { Activity, Item5e } from "../../dnd5e/documents";
import type { MessageConfig } from "../../dnd5e/rolls";
import { itemTab } from "../../dnd5e/sheets";
import { mark } from "../../foundry/redraw";
import type { On } from "../../rulebook/rule";
import { itemSheetDrawn } from "../../play/moments/renders";
import { addNote, drawNotes, type Note } from "../../play/cards/notes";

/** Shows a ruling on the sheet and the chat card of each item that it is about. */
export function showRuling(on: On, isAbout: (item: Item5e) => boolean, note: Note): void {
  on(itemSheetDrawn, ({ document }, sheet) => {
    if (!isAbout(document)) return;
    const ruling = mark(drawNotes([note]));
    ruling.classList.add("hr-ruling");
    itemTab(sheet, "description")?.prepend(ruling);
  });
  on.hook("dnd5e.preCreateUsageMessage", ({ item }: Activity, message: MessageConfig) => {
    if (isAbout(item)) addNote(message, note);
  });
  // The card of an item that has no activity, or that is only shown.
  on.hook("dnd5e.preDisplayCard", (item: Item5e, message: MessageConfig) => {
    if (isAbout(item)) addNote(message, note);
  });
}
