// A minion deals its average damage, with no dice.
import { formulaOf, hasDice, numeric, valueWith } from "../../../foundry/formula";
import { listOf, t } from "../../../foundry/text";
import { averageOf } from "../../../play/dice/values";
import { flavorOf, isDamage, type DamageInProgress, type Summand } from "../../../play/moments/damage-roll";
import { isMinion } from "./mark";

/** Rounded down before any doubling, so that a critical is twice the usual number. */
function averageDamage(summands: Summand[]): number {
  const sum = (doubled: boolean): number =>
    summands
      .filter((summand) => !!summand.doubled === doubled)
      .reduce((total, { terms, negative }) => total + (negative ? -1 : 1) * valueWith(terms, averageOf), 0);
  return 2 * Math.floor(sum(true)) + Math.floor(sum(false));
}

export function dealAverage({ actor, parts, note }: DamageInProgress): void {
  if (!isMinion(actor)) return;
  for (const part of parts) {
    const damage = part.summands.filter((summand) => isDamage(part, summand));
    const dice = damage.filter(({ terms }) => hasDice(terms)).map(({ terms }) => formulaOf(terms));
    if (!dice.length) continue;
    const fixed = [...new Set(damage.map(flavorOf))].map((flavor): Summand => {
      const value = Math.max(0, averageDamage(damage.filter((summand) => flavorOf(summand) === flavor)));
      return { terms: [numeric(value, flavor)], negative: false, origin: "normal" };
    });
    part.summands = [...fixed, ...part.summands.filter((summand) => !damage.includes(summand))];
    note(t("minions.average", { dice: listOf(dice) }));
  }
}
