import type { Item5e } from "../../dnd5e/documents";
import { itemTab } from "../../dnd5e/sheets";
import { mark } from "../../foundry/redraw";
import type { On } from "../../rulebook/rule";
import { drawNotes, type Note } from "../cards/notes";
import { beforeItemCard } from "../moments/activities";
import { itemSheetDrawn } from "../moments/renders";

/** Shows a ruling on the sheet and the chat card of each item that it is about. */
export function showRuling(on: On, isAbout: (item: Item5e) => boolean, note: Note): void {
  on(itemSheetDrawn, ({ document }, sheet) => {
    if (!isAbout(document)) return;
    const ruling = mark(drawNotes([note]));
    ruling.classList.add("hr-ruling");
    itemTab(sheet, "description")?.prepend(ruling);
  });
  on(beforeItemCard, (card) => {
    if (isAbout(card.item)) card.note(note.text);
  });
}
