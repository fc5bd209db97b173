import { creaturesWith } from "../../../dnd5e/creatures";
import { itemsOf, type Actor5e, type Message5e } from "../../../dnd5e/documents";
import { bodyOf, itemOfCard, kindOf } from "../../../dnd5e/messages";
import { t } from "../../../foundry/text";
import { cardDrawn } from "../../../play/cards/card";
import { beforeD20 } from "../../../play/moments/d20";
import { updated } from "../../../play/moments/documents";
import { itemSheetDrawn } from "../../../play/moments/renders";
import { defineRule } from "../../../rulebook/rule";
import { guardIdentification, initVeils, veilItems } from "../veils";
import { hideAttunement } from "./attunement";
import { mayBeCursed, removeCurses, veilCurses } from "./curses";
import { identifyBySpell } from "./identify-spell";
import { studyInRests } from "./in-rests";
import { OPTIONS, options, studyTime } from "./options";
import { studiedFlag } from "./record";
import { drawStudy } from "./sheet";

declare module "../../../dnd5e/rolls" {
  interface ProcessConfig {
    attunedToStudied?: boolean;
  }
}

/** A card that the GM's client wrote holds the whole description. */
function hideCursesOnCard(message: Message5e, card: HTMLElement): void {
  if (game.user.isGM || ["attack", "damage"].includes(kindOf(message))) return;
  const item = itemOfCard(message);
  if (item && mayBeCursed(item)) removeCurses(bodyOf(card), item);
}

function redrawItemSheets(actor: Actor5e): void {
  for (const sheet of itemsOf(actor).flatMap((item) => Object.values(item.apps))) void sheet.render();
}

export const identifyItems = defineRule({
  id: "identify-items",
  order: 360,
  sets: { sylvania: true },
  options: OPTIONS,
  words: (chosen) => ({
    time: studyTime(chosen),
    spellText: chosen.spell ? t("identify-items.spellText") : "",
    spellHowTo: chosen.spell ? t("identify-items.spellHowTo") : "",
  }),
  needs: ["CONFIG.Actor.documentClass.prototype.rollSkill"],
  init: initVeils,
  start(on) {
    on(itemSheetDrawn, drawStudy);
    on(beforeD20, ({ config, advantage }) => {
      if (config.attunedToStudied) advantage(t("identify-items.attuned"));
    });
    studyInRests(on);
    if (options().spell) identifyBySpell(on);
    guardIdentification(on, () => true);
    hideAttunement(on);
    veilItems(on, mayBeCursed, veilCurses);
    on(cardDrawn, hideCursesOnCard);
    on(updated("Actor"), (actor, { changes }) => {
      if (studiedFlag.isIn(changes)) redrawItemSheets(actor);
    });
  },
  // Long rests go unseen while the rule is off.
  async release() {
    for (const actor of creaturesWith(studiedFlag)) await studiedFlag.unset(actor);
  },
});
