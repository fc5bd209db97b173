import { throwawayPotion, verdict } from "../../dnd5e/throwaway";
import { formulaOf, hasDice, numeric, parse, rewriteDice, valueWith, type Term } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule, type Rule } from "../../rulebook/rule";
import { maximumOf } from "../../play/dice/values";
import { beforeDamage, damageSteps, flavorOf, typeOf } from "../../play/moments/damage-roll";
import type { DamageAsked, DamageInProgress } from "../../play/moments/damage-roll";
import { askHowPotionsAreDrunk, tookAnAction } from "./drinking-choice";
import { isPotion } from "./drinks";

const OPTIONS = {
  onlyAsAction: { type: "boolean", initial: false },
  temporaryToo: { type: "boolean", initial: false, rare: true },
} as const;

const counts = (type: string | undefined): boolean =>
  type === "healing" || (type === "temphp" && maximumPotions.options.temporaryToo);

const isMaximised = ({ activity, config }: DamageAsked): boolean =>
  !!activity && isPotion(activity.item) && (!maximumPotions.options.onlyAsAction || tookAnAction(activity, config));

function maximumFor(terms: Term[], { note }: DamageAsked): number {
  const value = valueWith(terms, maximumOf);
  note(t("maximum-potions.note", { dice: formulaOf(terms), value }));
  return value;
}

/** Before the dialog, so that it shows what will be healed. A part with a minus or a type of its own is left for later. */
function fixFormulas(damage: DamageAsked): void {
  if (!isMaximised(damage)) return;
  for (const roll of damage.config.rolls) {
    const { type, types = [] } = roll.options ?? {};
    if (!(types.length ? types : [type]).every(counts)) continue;
    const fixed = (part: string): string =>
      rewriteDice(parse(part, roll.data), (dice) => String(maximumFor([dice], damage)));
    roll.parts = roll.parts?.map((part) => (/\dd\d/.test(part) && !/[-[]/.test(part) ? fixed(part) : part));
  }
}

/** After the dialog, for whatever dice have been added or left. */
function fixDice(damage: DamageInProgress): void {
  if (!isMaximised(damage)) return;
  for (const part of damage.parts) {
    for (const summand of part.summands) {
      if (summand.negative || !counts(typeOf(part, summand)) || !hasDice(summand.terms)) continue;
      summand.terms = [numeric(maximumFor(summand.terms, damage), flavorOf(summand))];
    }
  }
}

async function trial(): Promise<string> {
  const roll = await throwawayPotion("2d4 + 2");
  return verdict(roll, !roll.dice.length && roll.total === 10);
}

export const maximumPotions: Rule<typeof OPTIONS> = defineRule({
  id: "maximum-potions",
  order: 280,
  sets: { club: true, common: { options: { onlyAsAction: true } } },
  options: OPTIONS,
  words: ({ onlyAsAction, temporaryToo }) => ({
    when: t(onlyAsAction ? "maximum-potions.words.asAction" : "maximum-potions.words.always"),
    choosing: onlyAsAction ? t("maximum-potions.words.choosing") : "",
    giving: onlyAsAction ? t("maximum-potions.words.giving") : "",
    temporary: t(temporaryToo ? "maximum-potions.words.temporaryCounts" : "maximum-potions.words.temporaryRolls"),
  }),
  trial,
  start(on) {
    if (maximumPotions.options.onlyAsAction) askHowPotionsAreDrunk(on);
    on(beforeDamage, fixFormulas);
    on(damageSteps.fix, fixDice);
  },
});
