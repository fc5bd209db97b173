// The steps of "Check this world". Each tries one rule as it is configured, and stores and posts nothing.
import type { Rule, RuleId } from "../core/rules/rule";
import type { DamageRoll } from "../dnd5e/rolls";
import { isListed } from "../dnd5e/spell-lists";
import { POTION, rollThrowawayDamage, rollThrowawayPotion, throwawayActivity } from "../dnd5e/throwaway";
import { t } from "../foundry/text";
import { criticalHits } from "../rules/damage/critical-hits";
import { explodingDamage } from "../rules/damage/exploding-damage";
import { potionAction } from "../rules/potions/potion-action";
import type { StepResult } from "./rehearsal/step";

const typeFor = ({ options }: Rule): "npc" | "character" =>
  ["players", "characters"].includes(String(options.appliesTo)) ? "character" : "npc";

function expectRoll({ formula, total }: DamageRoll, isRight: boolean): StepResult {
  const text = t("check.rolled", { formula, total });
  if (!isRight) throw new Error(t("check.wrongRoll", { seen: text }));
  return { text };
}

export const WORLD_CHECK_STEPS: Record<RuleId, () => Promise<StepResult>> = {
  async "critical-hits"() {
    const roll = await rollThrowawayDamage("1d8 + 4", { critical: true, type: typeFor(criticalHits) });
    const rolled = roll.dice[0]?.total ?? 0;
    const doubled = 2 * rolled + (criticalHits.options.diceOnly ? 4 : 8);
    const expected = criticalHits.variant === "double-total" ? doubled : rolled + 8 + 4;
    return expectRoll(roll, roll.dice.length === 1 && roll.dice[0]?.number === 1 && roll.total === expected);
  },

  async "exploding-damage"() {
    // At least one of thirty d2 almost certainly explodes. Every 2 that may explode must have added another die.
    const roll = await rollThrowawayDamage("30d2", { type: typeFor(explodingDamage) });
    const faces = roll.dice[0]?.results.map(({ result }) => result) ?? [];
    const explosive = explodingDamage.options.once ? faces.slice(0, 30) : faces;
    return expectRoll(roll, faces.length === 30 + explosive.filter((face) => face === 2).length);
  },

  async "potion-action"() {
    const quick = potionAction.options.cost === "free" ? "special" : "bonus";
    const expected = potionAction.variant === "action-only" ? "action" : quick;
    const stored = { type: expected === "action" ? "bonus" : "action" };
    const { activation } = throwawayActivity(POTION, {
      type: "heal",
      healing: { types: ["healing"] },
      activation: stored,
    });
    const text = t("potion-action.tried", {
      cost: CONFIG.DND5E.activityActivationTypes[activation.type ?? ""]?.label,
    });
    if (activation.type !== expected) throw new Error(text);
    return { text };
  },

  async "maximum-potions"() {
    const roll = await rollThrowawayPotion("2d4 + 2");
    return expectRoll(roll, !roll.dice.length && roll.total === 10);
  },

  async "identify-scrolls"() {
    if (!isListed("class", "wizard", "fireball") || isListed("class", "cleric", "fireball"))
      throw new Error(t("identify-scrolls.noLists"));
    return { text: t("identify-scrolls.listsRead") };
  },
};
