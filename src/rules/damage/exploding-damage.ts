import { throwawayDamage, verdict } from "../../dnd5e/throwaway";
import { formulaOf, isDice, parse, readDice, rewriteDice, type DiceTerm, type Term } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule, isOn } from "../../rulebook/rule";
import { damageSteps, isDamage } from "../../table/damage-roll";

/** Dice that explode already, are capped, or count successes are left alone. So is one that could be a d1. */
function canExplode(term: DiceTerm): boolean {
  const { faces, modifiers } = readDice(term, ({ count }) => count);
  return faces > 1 && !modifiers.some((modifier) => /^(x|max|c[sf]|even|odd)/.test(modifier));
}

function explode(term: Term): Term[] {
  if (isDice(term)) {
    if (canExplode(term)) term.modifiers.push("x");
    return [term];
  }
  if (term.isDeterministic) return [term];
  return parse(rewriteDice([term], (dice) => dice.expression + (canExplode(dice) ? "x" : "")));
}

export const explodingDamage = defineRule({
  id: "exploding-damage",
  options: { onCriticals: { type: "boolean", initial: false } },
  async trial() {
    // Among thirty d2 one all but surely explodes, and every 2 must have brought another die.
    const roll = await throwawayDamage("30d2");
    const faces = roll.dice[0]?.results.map(({ result }) => result) ?? [];
    return verdict(roll, faces.length === 30 + faces.filter((face) => face === 2).length);
  },
  start(on) {
    on(damageSteps.explode, ({ parts, critical, note }) => {
      if (critical && isOn("critical-hits") && !explodingDamage.options.onCriticals) return;
      for (const summand of parts.flatMap((part) =>
        part.summands.filter((each) => !each.negative && isDamage(part, each)),
      )) {
        const before = formulaOf(summand.terms);
        summand.terms = summand.terms.flatMap(explode);
        if (formulaOf(summand.terms) !== before) note(t("exploding-damage.note"));
      }
    });
  },
});
