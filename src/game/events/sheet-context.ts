import { GameEvent, Subscription } from "../../core/events";
import type { Item5e } from "../../dnd5e/documents";
import type { SheetContext } from "../../dnd5e/masks";
import type { MenuEntry } from "../../dnd5e/unidentified-sheets";

/** The sheet of an actor or an item has worked out what it will show, and has not drawn it yet. */
export const sheetPrepared: GameEvent<[document: unknown, context: SheetContext, sheet: object]> = new GameEvent(
  new Subscription((on) => {
    on.hook("dnd5e.prepareSheetContext", (sheet, _part, context) => sheetPrepared.emit(sheet.document, context, sheet));
    on.hook("tidy5e-sheet.prepareSheetContext", (document, sheet, context) =>
      sheetPrepared.emit(document, context, sheet),
    );
  }),
);

/** An item's context menu in an inventory is about to open. */
export const itemMenuOpened: GameEvent<[item: Item5e, entries: MenuEntry[]]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.getItemContextOptions", (item, entries) => itemMenuOpened.emit(item, entries)),
  ),
);

/** An inventory tests an item against its filters. `exclude` leaves it off the list. */
export const itemFiltered: GameEvent<[item: Item5e, filters: Set<string>, exclude: () => void]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.filterItem", (_sheet, item, filters) => {
      let isListed = true;
      itemFiltered.emit(item, filters, () => void (isListed = false));
      return isListed;
    }),
  ),
);
