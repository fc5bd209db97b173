import { cardRendered } from "../../../core/cards/card";
import { defineRule } from "../../../core/rules/rule";
import type { Activity, Message5e } from "../../../dnd5e/documents";
import { isConcentration, sourceItemOf, type Effect5e } from "../../../dnd5e/effects";
import { maskEffect } from "../../../dnd5e/masks";
import { itemOfCard, messageKindOf } from "../../../dnd5e/messages";
import type { MessageConfig } from "../../../dnd5e/rolls";
import { mayBeFromSpell, scalingOf } from "../../../dnd5e/spell-cards";
import { Flag } from "../../../foundry/flags";
import { rerenderMessage, shownMessages } from "../../../foundry/messages";
import * as s from "../../../foundry/schema";
import { stringKey, t } from "../../../foundry/text";
import { beforeItemCard } from "../../../game/events/activities";
import { beforeCreate, updated } from "../../../game/events/documents";
import { diceThrowing } from "../../../game/events/world";
import { maskEffects } from "../masks";
import { renderCasting, withholdDice } from "./card";
import {
  castingFlag,
  degreeFor,
  followsFlag,
  isSaveOrCheck,
  lastCasting,
  secretSpell,
  observeCasting,
} from "./casting";
import { reaches } from "./noticing";
import { OPTIONS } from "./options";

/** On an effect from an NPC's spell, this lists the ids of the users who recognized the spell. */
const knownToFlag = new Flag("spellKnownTo", s.list(s.string()));

function recordCasting(activity: Activity, { data = {} }: MessageConfig): void {
  const casting = observeCasting(activity.item, activity, scalingOf(data));
  if (!casting) return;
  foundry.utils.setProperty(data, castingFlag.path, casting);
  // A popped-out card shows the title, which would name the spell.
  data.title = t("identify-spells.aSpell");
}

function recordRoll(message: Message5e): void {
  if (!game.user.isGM || !mayBeFromSpell(message) || !message.rolls.length) return;
  if (messageKindOf(message) === "usage" || isSaveOrCheck(message)) return;
  const item = itemOfCard(message);
  const origin = message.getOriginatingMessage();
  const card = origin !== message && castingFlag.get(origin) ? origin : item && secretSpell(item) && lastCasting(item);
  const casting = castingFlag.get(card) ?? (item && observeCasting(item, undefined, 0));
  if (casting) message.updateSource({ [castingFlag.path]: casting, ...(card && { [followsFlag.path]: card.id }) });
}

function recordEffect(effect: Effect5e): void {
  const item = effect.parent instanceof Actor && !isConcentration(effect) ? sourceItemOf(effect) : undefined;
  if (!item || !secretSpell(item)) return;
  const casting = castingFlag.get(lastCasting(item));
  const users = game.users.filter((user) => !!casting && reaches(degreeFor(user, casting), "name"));
  effect.updateSource({ [knownToFlag.path]: users.map(({ id }) => id) });
}

/** Concentration starts before anyone has recognized the spell, so an NPC's is masked for all players. */
function isUnknown(effect: Effect5e): boolean {
  if (isConcentration(effect)) return !effect.parent?.hasPlayerOwner;
  return knownToFlag.get(effect)?.includes(game.user.id) === false;
}

function rerenderRollsOf(card: Message5e): void {
  const follows = (message: Message5e): boolean =>
    isSaveOrCheck(message) ? message.getOriginatingMessage() === card : followsFlag.get(message) === card.id;
  shownMessages().filter(follows).forEach(rerenderMessage);
}

export const identifySpells = defineRule({
  id: "identify-spells",
  order: 390,
  sets: { sylvania: true },
  options: OPTIONS,
  needs: ["dnd5e.registry.spellLists", "CONFIG.DND5E.spellcasting"],
  start(on) {
    // A card without an activity is a spell that the GM has chosen to display, so it is not masked.
    on(beforeItemCard, ({ activity, message }) => activity && recordCasting(activity, message));
    on(beforeCreate("ChatMessage"), recordRoll);
    on(beforeCreate("ActiveEffect"), recordEffect);
    on(cardRendered, renderCasting);
    on(diceThrowing, withholdDice);
    on(updated("ChatMessage"), (card, { changes }) => {
      if (castingFlag.isIn(changes)) rerenderRollsOf(card);
    });
    maskEffects(on, isUnknown, (effect) => maskEffect(effect, stringKey("identify-spells.unknown")));
  },
});
