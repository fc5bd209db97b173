// Studying an item as part of a rest.
import type { On } from "../../../core/rules/rule";
import { isCreature, itemOf, itemsOf, type Actor5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { restDialogParts, type RestDialog } from "../../../dnd5e/rests";
import { bindActions, valueOf } from "../../../foundry/actions";
import { showFailure } from "../../../foundry/notify";
import { players } from "../../../foundry/players";
import { markAsAdded } from "../../../foundry/rerender";
import { template } from "../../../foundry/templates";
import { restDialogRendered } from "../../../game/events/renders";
import { addRestChoice, isLongRest, restSteps } from "../../../game/events/rests";
import { labelled } from "./labels";
import { options } from "./options";
import { studiedFlag } from "./record";
import { askForStudy, hasStudied, isWorthStudy, studyItem } from "./study";

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** The id of the item to study during the rest. */
    studyItem?: string;
  }
}

addRestChoice("studyItem");

const choiceTemplate = template("lore/rest-study");

function offerStudy({ actor, config }: RestDialog, element: HTMLElement): void {
  if (!isCreature(actor) || config.duration < options().minutes) return;
  // The check comes at the end, when a long rest has renewed every try.
  const open = itemsOf(actor)
    .filter((item) => isWorthStudy(item) && (isLongRest(config) || !hasStudied(actor, item)))
    .sort((a, b) => Number(isUnidentified(b)) - Number(isUnidentified(a)));
  if (!open.length) return;
  const items = labelled(open).map(({ item: { id }, label }) => ({ id, label, chosen: id === config.studyItem }));
  const choose = (control: HTMLElement): unknown => (config.studyItem = valueOf(control));
  restDialogParts(element).body?.append(markAsAdded(bindActions(choiceTemplate({ items }), { choose })));
}

/** A rest that the GM has allowed ends on the GM's client, but the roll is still its player's. */
const isAnothersRoll = (actor: Actor5e): boolean =>
  game.user.isGM && players().some((player) => player.active && actor.testUserPermission(player, "OWNER"));

export function studyInRests(on: On): void {
  on(restDialogRendered, offerStudy);
  on(restSteps.worked, ({ actor, config }, { updateData }) => {
    if (isLongRest(config) && studiedFlag.get(actor)?.length) updateData[studiedFlag.path] = [];
  });
  on(restSteps.completed, ({ actor, config }) => {
    const item = itemOf(actor, config.studyItem);
    if (!item || config.duration < options().minutes) return;
    (isAnothersRoll(actor) ? askForStudy(item) : studyItem(item)).catch(showFailure);
  });
}
