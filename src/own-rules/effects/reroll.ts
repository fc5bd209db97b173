import { Consequence } from "../../core/consequences/consequence";
import { replacedByFlag } from "../../dnd5e/attack-cards";
import { t } from "../../foundry/text";
import { rollIsFinal } from "../../game/creatures/inspiration";
import { planReroll, rerollCard } from "../../game/rolls/reroll";
import { rerolledAnswers } from "../../game/rolls/roll-requests";
import { defineEffect } from "../vocabulary";

export const REROLL_EFFECT = defineEffect({
  id: "reroll",
  needs: ["posted"],
  fields: {},
  start(on) {
    on.retain(rerolledAnswers);
    on.answer(rollIsFinal, (message) => !!replacedByFlag.get(message) || undefined);
  },
  async follow(_none, { card }, rule) {
    const old = await card?.();
    if (!old) return;
    await rerollCard(old, async (roll, { total }) => {
      const consequence = new Consequence(rule.id);
      const id = planReroll(consequence, old, roll, t("own.done.rerolled", { total }));
      await consequence.commit();
      return id;
    });
  },
});
