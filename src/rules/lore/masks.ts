// The moments at which a rule hides, on a player's client, what that player has not earned.
import { GameEvent } from "../../core/events";
import type { On } from "../../core/rules/rule";
import { itemsOf, type Item5e } from "../../dnd5e/documents";
import { itemBehind, type Effect5e } from "../../dnd5e/effects";
import { isTrulyUnidentified, isUnidentified } from "../../dnd5e/magic-items";
import { maskEffectAs, maskWorkings, watchItemPreparation } from "../../dnd5e/masks";
import { prepareActorsAgain, prepareItemsAgain } from "../../dnd5e/preparation";
import { wrapDialogData } from "../../dnd5e/unidentified-dialogs";
import { keepOutOfStacks, wrapSheetData } from "../../dnd5e/unidentified-sheets";
import { read } from "../../foundry/lookup";
import { notify } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { beforeUpdate } from "../../game/events/documents";
import { activitySheetRendered, effectSheetRendered } from "../../game/events/renders";
import { unidentifiedViews } from "./unidentified";

const itemPrepared = new GameEvent<[item: Item5e]>();
const effectPrepared = new GameEvent<[effect: Effect5e]>();

export function initMasks(): void {
  watchItemPreparation(
    (item) => itemPrepared.emit(item),
    (effect) => effectPrepared.emit(effect),
  );
  wrapSheetData();
  wrapDialogData();
  keepOutOfStacks(() => unidentifiedViews.isActive);
}

/** As a rule starts and stops, what it veils is prepared again. A GM is shown everything. */
function refreshWith(on: On, refresh: () => void): void {
  const forPlayer = (): void => {
    if (game.ready && !game.user.isGM) refresh();
  };
  forPlayer();
  on.stop(forPlayer);
}

/** `covers` must go by what is stored, as it is also asked about items that are veiled already. */
export function maskItems(on: On, covers: (item: Item5e) => boolean, mask: (item: Item5e) => void): void {
  on(itemPrepared, (item) => {
    if (covers(item)) mask(item);
  });
  refreshWith(on, () => prepareItemsAgain(covers));
}

/** The sheet of an effect or an activity shows it as it is stored, so a veiled one's stays shut. */
function shut(sheet: { close(): unknown }, element: HTMLElement, warning: string): void {
  const content = element.querySelector(".window-content");
  if (game.user.isGM || !content?.childElementCount) return;
  content.replaceChildren();
  notify("warn", warning);
  void sheet.close();
}

function shutEffectSheets(on: On, covers: (effect: Effect5e) => boolean): void {
  on(effectSheetRendered, (sheet, element) => {
    if (covers(sheet.document)) shut(sheet, element, t("lore.effectUnknown"));
  });
}

/** For the effects that lie on actors. */
export function maskEffects(on: On, covers: (effect: Effect5e) => boolean, mask: (effect: Effect5e) => void): void {
  const isCovered = (effect: Effect5e): boolean => effect.parent instanceof Actor && covers(effect);
  on(effectPrepared, (effect) => {
    if (isCovered(effect)) mask(effect);
  });
  refreshWith(on, () => prepareActorsAgain(({ effects }) => effects.some(isCovered)));
  shutEffectSheets(on, isCovered);
}

/** The unidentified item of a character's own from which an effect was applied to them. */
function unidentifiedSourceOf(effect: Effect5e): Item5e | undefined {
  const actor = effect.parent;
  // Following an origin may ask for the very token's actor that is being made.
  if (!(actor instanceof Actor) || actor.isToken || !itemsOf(actor).some(isUnidentified)) return undefined;
  const item = itemBehind(effect);
  return item?.actor === actor && isUnidentified(item) ? item : undefined;
}

/**
 * Hides from players what an unidentified item does, and stops them from simply marking it as identified. `use` names
 * its activities.
 */
export function guardIdentification(on: On, covers: (item: Item5e) => boolean, use = () => t("lore.use")): void {
  const isGuarded = (item: unknown): item is Item5e =>
    item instanceof Item && !game.user.isGM && isTrulyUnidentified(item as Item5e) && covers(item as Item5e);
  maskItems(on, isGuarded, (item) => maskWorkings(item, use()));
  maskEffects(
    on,
    (effect) => isGuarded(unidentifiedSourceOf(effect)),
    (effect) => maskEffectAs(effect, unidentifiedSourceOf(effect)),
  );
  shutEffectSheets(on, ({ parent }) => isGuarded(parent));
  on(activitySheetRendered, (sheet, element) => {
    if (isGuarded(sheet.item)) shut(sheet, element, t("lore.activityUnknown"));
  });
  on.retain(unidentifiedViews);
  on(beforeUpdate("Item"), (item, { changes, cancel }) => {
    if (read(changes, "system.identified") !== true || !isGuarded(item)) return;
    notify("warn", t("lore.onlyGMIdentifies"));
    cancel();
  });
}
