import type { Message5e } from "../../dnd5e/documents";
import type { DamageRoll } from "../../dnd5e/rolls";
import { throwawayDamage, verdict } from "../../dnd5e/throwaway";
import { formulaOf, isDice, parse, readDice, rewriteDice, type DiceTerm, type Term } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule, isOn } from "../../rulebook/rule";
import { damageSteps, isDamage } from "../../play/moments/damage-roll";
import { withNote } from "../../play/cards/notes";

declare module "../../dnd5e/rolls" {
  interface RollOptions {
    /** This rule has made some of the roll's dice explosive. */
    mayExplode?: boolean;
  }
}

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

/** Only where a die did explode, so that the note is not on every card. */
function noteExplosion(message: Message5e): void {
  const hasExploded = ({ options, dice }: DamageRoll): boolean =>
    !!options.mayExplode && dice.some(({ results }) => results.some(({ exploded }) => exploded));
  if ((message.rolls as DamageRoll[]).some(hasExploded))
    message.updateSource(withNote(message, { rule: "exploding-damage", text: t("exploding-damage.note") }));
}

export const explodingDamage = defineRule({
  id: "exploding-damage",
  order: 60,
  sets: { realms: true },
  options: { onCriticals: { type: "boolean", initial: false } },
  async trial() {
    // Among thirty d2 one all but surely explodes, and every 2 must have brought another die.
    const roll = await throwawayDamage("30d2");
    const faces = roll.dice[0]?.results.map(({ result }) => result) ?? [];
    return verdict(roll, faces.length === 30 + faces.filter((face) => face === 2).length);
  },
  start(on) {
    on(damageSteps.explode, ({ parts, critical }) => {
      if (critical && isOn("critical-hits") && !explodingDamage.options.onCriticals) return;
      for (const part of parts) {
        for (const summand of part.summands.filter((each) => !each.negative && isDamage(part, each))) {
          const before = formulaOf(summand.terms);
          summand.terms = summand.terms.flatMap(explode);
          if (formulaOf(summand.terms) !== before) part.roll.options.mayExplode = true;
        }
      }
    });
    on.hook("preCreateChatMessage", noteExplosion);
  },
});
