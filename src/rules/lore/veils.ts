// The moments at which a rule hides, on a player's client, what that player has not earned.
import type { Item5e } from "../../dnd5e/documents";
import type { Effect5e } from "../../dnd5e/effects";
import { isUnidentified } from "../../dnd5e/magic-items";
import { prepareEverythingAgain } from "../../dnd5e/preparation";
import { removeSaveDC } from "../../dnd5e/sheets";
import { veilFigures, veilWorkings, watchPreparation, type SheetContext } from "../../dnd5e/veils";
import { read } from "../../foundry/lookup";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { Moment } from "../../rulebook/moment";
import type { On } from "../../rulebook/rule";
import { itemSheetDrawn, type Sheet } from "../../play/moments/renders";

export const itemPrepared = new Moment<[item: Item5e]>();
export const effectPrepared = new Moment<[effect: Effect5e]>();

export function initVeils(): void {
  watchPreparation(
    (item) => itemPrepared.emit(item),
    (effect) => effectPrepared.emit(effect),
  );
}

let due = false;

/** Once for all the rules that were switched together. */
function refresh(): void {
  if (due || !game.ready || game.user.isGM) return;
  due = true;
  void Promise.resolve().then(() => {
    due = false;
    prepareEverythingAgain();
  });
}

export function veilWith<Document>(on: On, moment: Moment<[Document]>, veil: (document: Document) => void): void {
  on(moment, veil);
  refresh();
  on.stop(refresh);
}

/** Hides from players what an unidentified item does, and stops them from simply marking it as identified. */
export function guardIdentification(on: On, covers: (item: Item5e) => boolean): void {
  const isVeiled = (item: Item5e): boolean => !game.user.isGM && isUnidentified(item) && covers(item);
  veilWith(on, itemPrepared, (item) => {
    if (isVeiled(item)) veilWorkings(item);
  });
  on.hook("dnd5e.prepareSheetContext", ({ document }: Sheet<Item5e>, _part: string, context: SheetContext) =>
    veilFigures(document, context, isVeiled),
  );
  on.hook("tidy5e-sheet.prepareSheetContext", (document: Item5e, _sheet: object, context: SheetContext) =>
    veilFigures(document, context, isVeiled),
  );
  on(itemSheetDrawn, ({ document }, sheet) => void (isVeiled(document) && removeSaveDC(sheet)));
  on.hook("preUpdateItem", (item: Item5e, changes: object) => {
    const identifies = read(changes, "system.identified") === true;
    if (!identifies || !isVeiled(item)) return true;
    notify("warn", t("lore.onlyGMIdentifies"));
    return false;
  });
}
