import { GameEvent, Subscription } from "../../core/events";
import type { Item5e } from "../../dnd5e/documents";
import type { SheetContext } from "../../dnd5e/masks";
import { hookEvent } from "./hooks";

/** Emitted when an actor's or item's sheet has prepared its context, before it is rendered. */
export const sheetPrepared: GameEvent<[document: unknown, context: SheetContext, sheet: object]> = new GameEvent(
  new Subscription((on) => {
    on.hook("dnd5e.prepareSheetContext", (sheet, _part, context) => sheetPrepared.emit(sheet.document, context, sheet));
    on.hook("tidy5e-sheet.prepareSheetContext", (document, sheet, context) =>
      sheetPrepared.emit(document, context, sheet),
    );
  }),
);

/** Emitted before an item's context menu opens in an inventory. */
export const itemMenuOpened = hookEvent("dnd5e.getItemContextOptions");

/** Emitted when an inventory tests an item against its filters. */
export const itemFiltered: GameEvent<[item: Item5e, filters: Set<string>, exclude: () => void]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.filterItem", (_sheet, item, filters) => {
      let isListed = true;
      itemFiltered.emit(item, filters, () => void (isListed = false));
      return isListed;
    }),
  ),
);
