// Rolling a posted test again. The new card stands in for the old.
import { replacedByFlag } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { d20Of, dataInPlaceOf, rollAgain } from "../../dnd5e/rerolls";
import { t } from "../../foundry/text";
import { notesFlag } from "../../play/cards/notes";
import { recordFlag } from "../../play/consequences/record";
import { rollIsFinal } from "../../play/creatures/inspiration";
import { d20Rerolled } from "../../play/moments/d20";
import { answersKeptInStep } from "../../play/requests/ask";
import { defineEffect } from "../vocabulary";

export const REROLL_EFFECT = defineEffect({
  id: "reroll",
  needs: ["posted"],
  fields: {},
  start(on) {
    on.hold(answersKeptInStep);
    on.answer(rollIsFinal, (message) => !!replacedByFlag.get(message) || undefined);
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
