import type { On } from "../../../core/rules/rule";
import { type Actor5e, isCreature, itemOf, itemsOf } from "../../../dnd5e/documents";
import { type RestDialog, restDialogParts } from "../../../dnd5e/rests";
import { bindActions, valueOf } from "../../../foundry/actions";
import { showFailure } from "../../../foundry/notify";
import { players } from "../../../foundry/players";
import { markAsAdded } from "../../../foundry/rerender";
import { template } from "../../../foundry/templates";
import { restDialogRendered } from "../../../game/events/renders";
import { addRestChoice, isLongRest, restSteps } from "../../../game/events/rests";
import { withUniqueLabels } from "./labels";
import { options } from "./options";
import { studiedFlag } from "./record";
import { askForStudy, hasStudied, isWorthStudy, studyItem } from "./study";

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    studyItem?: string;
  }
}

addRestChoice("studyItem");

const choiceTemplate = template("lore/rest-study");

function addStudyChoice({ actor, config }: RestDialog, element: HTMLElement): void {
  if (!isCreature(actor) || config.duration < options().minutes) return;
  // The check is rolled after the rest, and by then a long rest has reset all attempts.
  const candidates = itemsOf(actor).filter(
    (item) => isWorthStudy(item) && (isLongRest(config) || !hasStudied(actor, item)),
  );
  const items = withUniqueLabels(candidates).map(({ item: { id }, label }) => ({
    id,
    label,
    chosen: id === config.studyItem,
  }));
  if (!items.length) return;
  const choose = (control: HTMLElement): unknown => (config.studyItem = valueOf(control));
  restDialogParts(element).body?.append(markAsAdded(bindActions(choiceTemplate({ items }), { choose })));
}

/** A rest that needed GM approval ends on the GM's client, but the player should still roll. */
const isAnothersRoll = (actor: Actor5e): boolean =>
  game.user.isGM && players().some((player) => player.active && actor.testUserPermission(player, "OWNER"));

export function studyInRests(on: On): void {
  on(restDialogRendered, addStudyChoice);
  on(restSteps.worked, ({ actor, config }, { updateData }) => {
    if (isLongRest(config) && studiedFlag.get(actor)?.length) updateData[studiedFlag.path] = [];
  });
  on(restSteps.completed, ({ actor, config }) => {
    const item = itemOf(actor, config.studyItem);
    if (!item || config.duration < options().minutes) return;
    (isAnothersRoll(actor) ? askForStudy(item) : studyItem(item)).catch(showFailure);
  });
}
