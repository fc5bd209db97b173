import { formulaOf, hasDice, numeric, valueWith } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { damageSteps, flavorOf, typeOf } from "../../table/damage-roll";
import { maximumOf } from "../../table/dice-values";

export const maximumPotions = defineRule({
  id: "maximum-potions",
  start(on) {
    on(damageSteps.fix, ({ parts, activity, note }) => {
      if (activity?.item.type !== "consumable" || activity.item.system.type?.value !== "potion") return;
      for (const summand of parts.flatMap((part) => part.summands.filter((each) => typeOf(part, each) === "healing"))) {
        if (summand.negative || !hasDice(summand.terms)) continue;
        const value = valueWith(summand.terms, maximumOf);
        note(t("maximum-potions.note", { dice: formulaOf(summand.terms), value }));
        summand.terms = [numeric(value, flavorOf(summand))];
      }
    });
  },
});
