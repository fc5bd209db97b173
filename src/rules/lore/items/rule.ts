import { cardRendered } from "../../../core/cards/card";
import { defineRule } from "../../../core/rules/rule";
import { creaturesWith } from "../../../dnd5e/creatures";
import { itemsOf, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { bodyOf, itemOfCard, messageKindOf } from "../../../dnd5e/messages";
import { t } from "../../../foundry/text";
import { beforeD20 } from "../../../game/events/d20";
import { updated } from "../../../game/events/documents";
import { itemSheetRendered } from "../../../game/events/renders";
import { guardIdentification, initMasks, maskItems } from "../masks";
import { hideAttunement } from "./attunement";
import { maskCurses, mayBeCursed, removeCurses } from "./curses";
import { identifyBySpell } from "./identify-spell";
import { studyInRests } from "./in-rests";
import { OPTIONS, options } from "./options";
import { studiedFlag } from "./record";
import { renderStudyPanel } from "./sheet";

declare module "../../../dnd5e/rolls" {
  interface ProcessConfig {
    attunedToStudied?: boolean;
  }
}

/** A card created on the GM's client contains the whole description. */
function hideCursesOnCard(message: Message5e, card: HTMLElement): void {
  if (game.user.isGM || ["attack", "damage"].includes(messageKindOf(message))) return;
  const item = itemOfCard(message);
  if (item && mayBeCursed(item)) removeCurses(bodyOf(card), item);
}

function rerenderItemSheets(actor: Actor5e): void {
  for (const sheet of itemsOf(actor).flatMap((item) => Object.values(item.apps))) void sheet.render();
}

export const identifyItems = defineRule({
  id: "identify-items",
  order: 360,
  sets: { sylvania: true },
  options: OPTIONS,
  needs: ["CONFIG.Actor.documentClass.prototype.rollSkill"],
  init: initMasks,
  start(on) {
    on(itemSheetRendered, renderStudyPanel);
    on(beforeD20.only("skill", "tool", "check"), ({ config, advantage }) => {
      if (config.attunedToStudied) advantage(t("identify-items.attuned"));
    });
    studyInRests(on);
    if (options().spell) identifyBySpell(on);
    guardIdentification(on, () => true);
    hideAttunement(on);
    maskItems(on, mayBeCursed, maskCurses);
    on(cardRendered, hideCursesOnCard);
    on(updated("Actor"), (actor, { changes }) => {
      if (studiedFlag.isIn(changes)) rerenderItemSheets(actor);
    });
  },
  // Long rests do not reset the flag while the rule is off.
  async onDisable() {
    for (const actor of creaturesWith(studiedFlag)) await studiedFlag.unset(actor);
  },
});
