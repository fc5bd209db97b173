import { throwawayPotion, verdict } from "../../dnd5e/throwaway";
import { formulaOf, hasDice, numeric, valueWith } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { damageSteps, flavorOf, typeOf } from "../../play/moments/damage-roll";
import { maximumOf } from "../../play/dice/values";
import { isPotion } from "./drinks";

export const maximumPotions = defineRule({
  id: "maximum-potions",
  order: 280,
  sets: { club: true },
  async trial() {
    const roll = await throwawayPotion("2d4 + 2");
    return verdict(roll, !roll.dice.length && roll.total === 10);
  },
  start(on) {
    on(damageSteps.fix, ({ parts, activity, note }) => {
      if (!activity || !isPotion(activity.item)) return;
      for (const summand of parts.flatMap((part) => part.summands.filter((each) => typeOf(part, each) === "healing"))) {
        if (summand.negative || !hasDice(summand.terms)) continue;
        const value = valueWith(summand.terms, maximumOf);
        note(t("maximum-potions.note", { dice: formulaOf(summand.terms), value }));
        summand.terms = [numeric(value, flavorOf(summand))];
      }
    });
  },
});
