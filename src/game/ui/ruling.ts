import { renderNotes, type Note } from "../../core/cards/notes";
import type { On } from "../../core/rules/rule";
import type { Item5e } from "../../dnd5e/documents";
import { itemTab } from "../../dnd5e/sheets";
import { markAsAdded } from "../../foundry/rerender";
import { beforeItemCard } from "../events/activities";
import { itemSheetRendered } from "../events/renders";

/** Shows a note on the sheet and the chat card of each matching item. */
export function showRuling(on: On, isAbout: (item: Item5e) => boolean, note: Note): void {
  on(itemSheetRendered, ({ document }, sheet) => {
    if (!isAbout(document)) return;
    const ruling = markAsAdded(renderNotes([note]));
    ruling.classList.add("hr-ruling");
    itemTab(sheet, "description")?.prepend(ruling);
  });
  on(beforeItemCard, (card) => {
    if (isAbout(card.item)) card.note(note.text);
  });
}
