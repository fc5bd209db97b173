import type { SheetContext } from "../../dnd5e/veils";
import { Moment, Source } from "../../rulebook/moment";

/** The sheet of an actor or an item has worked out what it will show, and has not drawn it yet. */
export const sheetPrepared: Moment<[document: unknown, context: SheetContext, sheet: object]> = new Moment(
  new Source((on) => {
    on.hook("dnd5e.prepareSheetContext", (sheet, _part, context) => sheetPrepared.emit(sheet.document, context, sheet));
    on.hook("tidy5e-sheet.prepareSheetContext", (document, sheet, context) =>
      sheetPrepared.emit(document, context, sheet),
    );
  }),
);
