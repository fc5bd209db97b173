// The moments at which a rule hides, on a player's client, what that player has not earned.
import type { Item5e } from "../../dnd5e/documents";
import { isUnidentified } from "../../dnd5e/magic-items";
import { prepareAgain, watchPreparation, type Effect5e } from "../../dnd5e/veils";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { Moment } from "../../rulebook/moment";
import type { On } from "../../rulebook/rule";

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
    prepareAgain();
  });
}

export function veilWith<Document>(on: On, moment: Moment<[Document]>, veil: (document: Document) => void): void {
  on(moment, veil);
  refresh();
  on.stop(refresh);
}

/** The system lets any owner mark an item as identified, which would go round the rule. */
export function guardIdentification(on: On, covers: (item: Item5e) => boolean): void {
  on.hook("preUpdateItem", (item: Item5e, changes: object) => {
    const identifies = foundry.utils.getProperty(changes, "system.identified") === true;
    if (game.user.isGM || !identifies || !isUnidentified(item) || !covers(item)) return true;
    notify("warn", t("lore.onlyGMIdentifies"));
    return false;
  });
}
