// A minion deals its average damage, with no dice.
import { formulaOf, hasDice, numeric, valueWith } from "../../../foundry/formula";
import { listOf, t } from "../../../foundry/text";
import { flavorOf, isDamage, type DamageInProgress, type DamageTerm } from "../../../game/events/damage-roll";
import { averageOf } from "../../../game/rolls/dice-values";
import { isMinion } from "./mark";

/** Rounded down before any doubling, so that a critical is twice the usual number. */
function averageDamage(damageTerms: DamageTerm[]): number {
  const sum = (doubled: boolean): number =>
    damageTerms
      .filter((damageTerm) => !!damageTerm.doubled === doubled)
      .reduce((total, { terms, negative }) => total + (negative ? -1 : 1) * valueWith(terms, averageOf), 0);
  return 2 * Math.floor(sum(true)) + Math.floor(sum(false));
}

export function dealAverage({ actor, parts, note }: DamageInProgress): void {
  if (!isMinion(actor)) return;
  for (const part of parts) {
    const damage = part.summands.filter((damageTerm) => isDamage(part, damageTerm));
    const dice = damage.filter(({ terms }) => hasDice(terms)).map(({ terms }) => formulaOf(terms));
    if (!dice.length) continue;
    const fixed = [...new Set(damage.map(flavorOf))].map((flavor): DamageTerm => {
      const value = Math.max(0, averageDamage(damage.filter((damageTerm) => flavorOf(damageTerm) === flavor)));
      return { terms: [numeric(value, flavor)], negative: false, origin: "normal" };
    });
    part.summands = [...fixed, ...part.summands.filter((damageTerm) => !damage.includes(damageTerm))];
    note(t("minions.average", { dice: listOf(dice) }));
  }
}
