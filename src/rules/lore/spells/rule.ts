import type { Activity, Message5e } from "../../../dnd5e/documents";
import { isConcentration, itemBehind, type Effect5e } from "../../../dnd5e/effects";
import { itemOfCard, kindOf } from "../../../dnd5e/messages";
import type { MessageConfig } from "../../../dnd5e/rolls";
import { scalingOf } from "../../../dnd5e/spell-cards";
import { veilEffect } from "../../../dnd5e/veils";
import { Flag } from "../../../foundry/flags";
import { redrawMessage, shownMessages } from "../../../foundry/messages";
import { notify } from "../../../foundry/notify";
import { stringKey, t } from "../../../foundry/text";
import { defineRule } from "../../../rulebook/rule";
import { cardDrawn } from "../../../play/cards/card";
import { effectPrepared, veilWith } from "../veils";
import { drawCasting, withholdDice } from "./card";
import { castingFlag, degreeFor, followsFlag, lastCasting, secretSpell, witness } from "./casting";
import { reaches } from "./noticing";
import * as s from "../../../foundry/schema";

/** On an effect that a GM creature's spell has left: the ids of the users who know which spell. */
const knownToFlag = new Flag("spellKnownTo", s.list(s.string()));

function recordCasting(activity: Activity, { data = {} }: MessageConfig): void {
  const casting = witness(activity.item, activity, scalingOf(data), identifySpells.options.earshot);
  if (!casting) return;
  foundry.utils.setProperty(data, castingFlag.path, casting);
  // The title heads the card when it is popped out.
  data.title = t("identify-spells.aSpell");
}

function recordRoll(message: Message5e): void {
  if (!game.user.isGM || !message.rolls.length || ["usage", "save", "check"].includes(kindOf(message))) return;
  const [item, origin] = [itemOfCard(message), message.getOriginatingMessage()];
  const card = origin !== message && castingFlag.get(origin) ? origin : item && secretSpell(item) && lastCasting(item);
  const casting = castingFlag.get(card) ?? (item && witness(item, undefined, 0, identifySpells.options.earshot));
  if (casting) message.updateSource({ [castingFlag.path]: casting, ...(card && { [followsFlag.path]: card.id }) });
}

function recordEffect(effect: Effect5e): void {
  const item = effect.parent instanceof Actor && !isConcentration(effect) ? itemBehind(effect) : undefined;
  if (!item || !secretSpell(item)) return;
  const casting = castingFlag.get(lastCasting(item));
  const knowing = game.users.filter((user) => !!casting && reaches(degreeFor(user, casting), "name"));
  effect.updateSource({ [knownToFlag.path]: knowing.map(({ id }) => id) });
}

/** Concentration begins before anyone has made the spell out, so it names the spell to no player. */
function isVeiled(effect: Effect5e): boolean {
  if (game.user.isGM || !(effect.parent instanceof Actor)) return false;
  return isConcentration(effect)
    ? !effect.parent.hasPlayerOwner
    : knownToFlag.get(effect)?.includes(game.user.id) === false;
}

export const identifySpells = defineRule({
  id: "identify-spells",
  order: 390,
  sets: { sylvania: true },
  options: { earshot: { type: "number", initial: 60, min: 5, max: 1000, step: 5 } },
  needs: ["dnd5e.registry.spellLists", "CONFIG.DND5E.spellcasting"],
  start(on): void {
    on.hook("dnd5e.preCreateUsageMessage", recordCasting);
    on.hook("preCreateChatMessage", recordRoll);
    on.hook("preCreateActiveEffect", recordEffect);
    on(cardDrawn, drawCasting);
    on.hook("diceSoNiceRollStart", withholdDice);
    on.hook("updateChatMessage", (card: Message5e, changes: object) => {
      if (castingFlag.get(changes))
        shownMessages()
          .filter((message) => followsFlag.get(message) === card.id)
          .forEach(redrawMessage);
    });
    veilWith(on, effectPrepared, (effect) => {
      if (isVeiled(effect)) veilEffect(effect, stringKey("identify-spells.unknown"));
    });
    // An effect's own sheet shows it as it is stored.
    on.hook("renderActiveEffectConfig", (sheet: { document: Effect5e; close(): unknown }, element: HTMLElement) => {
      if (!isVeiled(sheet.document)) return;
      element.querySelector(".window-content")?.replaceChildren();
      notify("warn", t("identify-spells.effectUnknown"));
      void sheet.close();
    });
  },
});
