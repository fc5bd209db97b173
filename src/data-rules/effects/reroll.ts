// Rolling a posted test again. The new card stands in for the old.
import type { Message5e } from "../../dnd5e/documents";
import { d20Of, dataInPlaceOf, rollAgain } from "../../dnd5e/rerolls";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { cardDrawn } from "../../play/cards/card";
import { notesFlag } from "../../play/cards/notes";
import { drawReplaced } from "../../play/cards/replaced";
import { recordFlag } from "../../play/consequences/record";
import { rollIsFinal } from "../../play/creatures/inspiration";
import { d20Rerolled } from "../../play/moments/d20";
import { answersKeptInStep } from "../../play/requests/ask";
import { defineEffect } from "../vocabulary";

/** The id of the rule that has rolled it again. */
const replacedByFlag = new Flag("replacedBy", s.string());

export const REROLL_EFFECT = defineEffect({
  id: "reroll",
  needs: ["posted"],
  fields: {},
  start(on, rule) {
    const isReplaced = (message: Message5e): boolean => replacedByFlag.get(message) === rule;
    on.hold(answersKeptInStep);
    on.answer(rollIsFinal, (message) => isReplaced(message) || undefined);
    on(cardDrawn, (message, card) => {
      if (isReplaced(message)) drawReplaced(message, card, { rule, text: t("own.done.replaced") });
    });
  },
  async follow(_none, { card }, rule) {
    const old = await card?.();
    const roll = old && d20Of(old);
    if (!old || !roll) return;
    const note = { rule: rule.id, text: t("own.done.rerolled", { total: roll.total }) };
    // An Undo that the old card carries stays with it.
    const changes = { [notesFlag.path]: [...(notesFlag.get(old) ?? []), note], [recordFlag.path]: null };
    const replacement = await ChatMessage.create(dataInPlaceOf(old, await rollAgain(roll), changes) as object);
    if (!replacement) return;
    await replacedByFlag.set(old, rule.id);
    d20Rerolled.emit(old, replacement as Message5e);
  },
});
