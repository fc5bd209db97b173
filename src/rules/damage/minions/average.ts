import { formulaOf, hasDice, numericTerm, evaluateWith } from "../../../foundry/formula";
import { listOf, t } from "../../../foundry/text";
import { flavorOf, isDamage, type DamageInProgress, type TermGroup } from "../../../game/events/damage-roll";
import { averageOf } from "../../../game/rolls/dice-values";
import { isMinion } from "./mark";

/** The average is rounded down before doubling, so that a critical hit deals exactly twice the usual number. */
function averageDamage(groups: TermGroup[]): number {
  const sum = (doubled: boolean): number =>
    groups
      .filter((group) => !!group.doubled === doubled)
      .reduce((total, { terms, negative }) => total + (negative ? -1 : 1) * evaluateWith(terms, averageOf), 0);
  return 2 * Math.floor(sum(true)) + Math.floor(sum(false));
}

export function dealAverage({ actor, parts, note }: DamageInProgress): void {
  if (!isMinion(actor)) return;
  for (const part of parts) {
    const damage = part.groups.filter((group) => isDamage(part, group));
    const dice = damage.filter(({ terms }) => hasDice(terms)).map(({ terms }) => formulaOf(terms));
    if (!dice.length) continue;
    const fixed = [...new Set(damage.map(flavorOf))].map((flavor): TermGroup => {
      const value = Math.max(0, averageDamage(damage.filter((group) => flavorOf(group) === flavor)));
      return { terms: [numericTerm(value, flavor)], negative: false, origin: "normal" };
    });
    part.groups = [...fixed, ...part.groups.filter((group) => !damage.includes(group))];
    note(t("minions.average", { dice: listOf(dice) }));
  }
}
