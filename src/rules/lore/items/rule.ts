import { isCreature, itemOf, itemsOf, type Actor5e, type Item5e } from "../../../dnd5e/documents";
import { isUnidentified } from "../../../dnd5e/magic-items";
import { bodyOf, itemOfCard, kindOf } from "../../../dnd5e/messages";
import { restDialogParts, type RestDialog } from "../../../dnd5e/rests";
import { bindActions, valueOf } from "../../../foundry/actions";
import { showFailure } from "../../../foundry/notify";
import { mark } from "../../../foundry/redraw";
import { template } from "../../../foundry/templates";
import { t } from "../../../foundry/text";
import { touches } from "../../../foundry/updates";
import { defineRule, type On } from "../../../rulebook/rule";
import { cardDrawn } from "../../../play/cards/card";
import { beforeD20 } from "../../../play/moments/d20";
import { itemSheetDrawn, restDialogDrawn } from "../../../play/moments/renders";
import { isLongRest, restSteps } from "../../../play/moments/rests";
import { guardIdentification, initVeils, itemPrepared, veilWith } from "../veils";
import { removeCurses, veilCurses } from "./curses";
import { studiedFlag } from "./record";
import { drawStudy } from "./sheet";
import { hasStudied, isWorthStudy, studyItem } from "./study";

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** The id of the item to study during the rest. */
    studyItem?: string;
  }
}

declare module "../../../dnd5e/rolls" {
  interface ProcessConfig {
    attunedToStudied?: boolean;
  }
}

const STUDY_MINUTES = 60;

const choiceTemplate = template("lore/rest-study");

function offerStudy({ actor, config }: RestDialog, element: HTMLElement): void {
  if (!isCreature(actor) || config.duration < STUDY_MINUTES) return;
  const items = itemsOf(actor)
    .filter((item) => isWorthStudy(item) && !hasStudied(actor, item))
    .sort((a, b) => Number(isUnidentified(b)) - Number(isUnidentified(a)))
    .map(({ id, name }) => ({ id, name, chosen: id === config.studyItem }));
  if (!items.length) return;
  const choose = (control: HTMLElement): unknown => (config.studyItem = valueOf(control));
  restDialogParts(element).body?.append(mark(bindActions(choiceTemplate({ items }), { choose })));
}

function studyInRests(on: On): void {
  on(restDialogDrawn, offerStudy);
  on(restSteps.worked, ({ actor, config }, { updateData }) => {
    if (isLongRest(config) && studiedFlag.get(actor)?.length) updateData[studiedFlag.path] = [];
  });
  on(restSteps.completed, ({ actor, config }) => {
    const item = itemOf(actor, config.studyItem);
    if (item && config.duration >= STUDY_MINUTES) studyItem(item).catch(showFailure);
  });
}

export const identifyItems = defineRule({
  id: "identify-items",
  order: 360,
  sets: { sylvania: true },
  needs: ["CONFIG.Actor.documentClass.prototype.rollSkill"],
  init: initVeils,
  start(on) {
    on(itemSheetDrawn, drawStudy);
    on(beforeD20, (test) => void (test.config.attunedToStudied && test.advantage(t("identify-items.attuned"))));
    studyInRests(on);
    guardIdentification(on, () => true);
    veilWith(on, itemPrepared, veilCurses);
    // A card that the GM's client wrote holds the whole description.
    on(cardDrawn, (message, card) => {
      const item = game.user.isGM || ["attack", "damage"].includes(kindOf(message)) ? undefined : itemOfCard(message);
      if (item) removeCurses(bodyOf(card), item);
    });
    on.hook("updateActor", (actor: Actor5e, changes: object) => {
      const sheets = touches(changes, studiedFlag.path)
        ? itemsOf(actor).flatMap((item: Item5e) => Object.values(item.apps))
        : [];
      for (const sheet of sheets) void sheet.render();
    });
  },
  // Long rests go unseen while the rule is off.
  async release() {
    for (const actor of game.actors) await studiedFlag.unset(actor);
  },
});
