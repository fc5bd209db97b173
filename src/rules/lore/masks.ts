// Masks items and effects on a player's client, to hide what the player has not identified.
import { GameEvent } from "../../core/events";
import type { On } from "../../core/rules/rule";
import { type Item5e, itemsOf } from "../../dnd5e/documents";
import { type Effect5e, sourceItemOf } from "../../dnd5e/effects";
import { isTrulyUnidentified, isUnidentified } from "../../dnd5e/magic-items";
import { maskEffectAs, maskItemMechanics, watchItemPreparation } from "../../dnd5e/masks";
import { resetActors, resetItems } from "../../dnd5e/preparation";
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

/** Prepares the masked documents again when a rule starts or stops. Nothing is masked for a GM. */
function refreshWith(on: On, refresh: () => void): void {
  const forPlayer = (): void => {
    if (game.ready && !game.user.isGM) refresh();
  };
  forPlayer();
  on.stop(forPlayer);
}

/** `covers` must read stored data, because it is also called for items that are already masked. */
export function maskItems(on: On, covers: (item: Item5e) => boolean, mask: (item: Item5e) => void): void {
  on(itemPrepared, (item) => {
    if (covers(item)) mask(item);
  });
  refreshWith(on, () => resetItems(covers));
}

/** The sheet of an effect or an activity shows unmasked source data, so it has to be closed. */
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

/** Masks effects on actors, but not those on items. */
export function maskEffects(on: On, covers: (effect: Effect5e) => boolean, mask: (effect: Effect5e) => void): void {
  const isCovered = (effect: Effect5e): boolean => effect.parent instanceof Actor && covers(effect);
  on(effectPrepared, (effect) => {
    if (isCovered(effect)) mask(effect);
  });
  refreshWith(on, () => resetActors(({ effects }) => effects.some(isCovered)));
  shutEffectSheets(on, isCovered);
}

/** Returns the actor's own unidentified item that applied this effect. */
function unidentifiedSourceOf(effect: Effect5e): Item5e | undefined {
  const actor = effect.parent;
  // Resolving the origin on an unlinked token could ask for the synthetic actor that is still being built.
  if (!(actor instanceof Actor) || actor.isToken || !itemsOf(actor).some(isUnidentified)) return undefined;
  const item = sourceItemOf(effect);
  return item?.actor === actor && isUnidentified(item) ? item : undefined;
}

/** Hides what an unidentified item does, and stops players from identifying it. `use` names its activities. */
export function guardIdentification(on: On, covers: (item: Item5e) => boolean, use = () => t("lore.use")): void {
  const isGuarded = (item: unknown): item is Item5e =>
    item instanceof Item && !game.user.isGM && isTrulyUnidentified(item as Item5e) && covers(item as Item5e);
  maskItems(on, isGuarded, (item) => maskItemMechanics(item, use()));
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
