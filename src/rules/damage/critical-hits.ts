import { criticalExtrasOf, suppressSystemCritical } from "../../dnd5e/criticals";
import { throwawayDamage, verdict } from "../../dnd5e/throwaway";
import {
  formulaOf,
  hasDice,
  isDice,
  numeric,
  parse,
  readDice,
  rewriteDice,
  valueWith,
  type DiceTerm,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import {
  damageSteps,
  flavorOf,
  isDamage,
  summandsOf,
  type DamagePart,
  type Summand,
} from "../../play/moments/damage-roll";
import { maximumOf } from "../../play/dice/values";

const damageOf = (part: DamagePart): Summand[] => part.summands.filter((summand) => isDamage(part, summand));

/** The maximum of each damage type's dice, as summands to add. Dice that lessen the damage count as modifiers. */
function maximumsOf(part: DamagePart): { value: number; summand: Summand }[] {
  const byFlavor = new Map<string | undefined, number>();
  for (const summand of damageOf(part).filter(({ negative, terms }) => !negative && hasDice(terms))) {
    const value = Math.floor(valueWith(summand.terms, maximumOf) - valueWith(summand.terms, () => 0));
    if (value > 0) byFlavor.set(flavorOf(summand), (byFlavor.get(flavorOf(summand)) ?? 0) + value);
  }
  return [...byFlavor].map(([flavor, value]) => ({
    value,
    summand: { terms: [numeric(value, flavor)], negative: false, origin: "maximum" },
  }));
}

function double(summand: Summand, diceOnly: boolean): void {
  if (!diceOnly || (summand.terms.length === 1 && summand.terms.every(isDice))) summand.doubled = true;
  else if (hasDice(summand.terms))
    summand.terms = parse(rewriteDice(summand.terms, (dice) => `(${dice.expression} * 2)`));
}

/** More dice like the roll's first, with its rerolls and limits but without its keeping and dropping. */
function bonusDice(part: DamagePart, count: number): string {
  const summand = damageOf(part).find(({ negative, terms }) => !negative && hasDice(terms));
  if (!summand || count <= 0) return "";
  const found: DiceTerm[] = [];
  rewriteDice(summand.terms, (dice) => String(found.push(dice)));
  if (!found[0]) return "";
  const { faces, modifiers } = readDice(found[0], maximumOf);
  const flavor = flavorOf(summand);
  return `${count}d${faces}${modifiers.filter((text) => /^(r|x|min|max)/.test(text)).join("")}${flavor ? `[${flavor}]` : ""}`;
}

function extrasOf(part: DamagePart): Summand[] {
  const { dice, formula } = criticalExtrasOf(part.roll);
  const formulas = damageOf(part).length ? [bonusDice(part, dice), formula] : [];
  return formulas.flatMap((extra) => summandsOf(parse(extra, part.roll.data), "extra"));
}

export const criticalHits = defineRule({
  id: "critical-hits",
  order: 50,
  sets: { realms: "roll-plus-max", sylvania: "roll-plus-max", coromor: "double-total", club: "roll-plus-max" },
  variants: ["roll-plus-max", "double-total"],
  options: { diceOnly: { type: "boolean", initial: false } },
  async trial(): Promise<string> {
    const roll = await throwawayDamage("1d8 + 4", { critical: true });
    const rolled = roll.dice[0]?.total ?? 0;
    const doubled = 2 * rolled + (criticalHits.options.diceOnly ? 4 : 8);
    const expected = criticalHits.variant === "double-total" ? doubled : rolled + 8 + 4;
    return verdict(roll, roll.dice.length === 1 && roll.dice[0]?.number === 1 && roll.total === expected);
  },
  start(on) {
    on.hook("dnd5e.postBuildDamageRollConfig", suppressSystemCritical);
    on(damageSteps.critical, ({ parts, note }) => {
      const critical = parts.filter((part) => part.roll.isCritical && damageOf(part).length);
      if (!critical.length) return;
      const extras = critical.map(extrasOf);

      if (criticalHits.variant === "double-total") {
        const { diceOnly } = criticalHits.options;
        for (const summand of critical.flatMap(damageOf)) double(summand, diceOnly);
        note(t(diceOnly ? "critical-hits.doubledDice" : "critical-hits.doubled"));
      } else {
        let total = 0;
        for (const part of critical) {
          for (const { value, summand } of maximumsOf(part)) {
            part.summands.push(summand);
            total += value;
          }
        }
        if (total) note(t("critical-hits.maximum", { total }));
      }

      critical.forEach((part, index) => part.summands.push(...(extras[index] ?? [])));
      const added = extras.flat().map(({ terms }) => formulaOf(terms));
      if (added.length) note(t("critical-hits.extras", { formula: added.join(" + ") }));
    });
  },
});
