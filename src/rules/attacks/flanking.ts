import { defineRule } from "../../core/rules/rule";
import { isCreature } from "../../dnd5e/documents";
import { sizeOf } from "../../dnd5e/traits";
import { normalizeFormula } from "../../foundry/formula";
import { gridSpacesUnder, Highlights, type GridSpace } from "../../foundry/highlights";
import { positionsAdjacentTo } from "../../game/grid";
import { alliesBeside, flankingAllies } from "../../game/grid/flanking";
import { areEnemies, type Token5e } from "../../game/grid/tokens";
import { applyPositionBenefits, isKnown, reasonNaming, type PositionBenefit } from "./position";

const highlights = new Highlights("flanking", { color: 0x2fb8ff, alpha: 0.5 });

function multiplyFormula(formula: string, count: number): string {
  const number = Number(formula);
  return Number.isNaN(number) ? Array<string>(count).fill(formula).join(" + ") : String(number * count);
}

function isTooLarge(target: Token5e, attacker: Token5e): boolean {
  const { largerBy } = flanking.options;
  if (largerBy === "any" || !isCreature(target.actor) || !isCreature(attacker.actor)) return false;
  return sizeOf(target.actor) - sizeOf(attacker.actor) > Number(largerBy);
}

function benefitAgainst(target: Token5e, attacker: Token5e | undefined): PositionBenefit | undefined {
  const { bonus, corners, perAlly, surroundedBonus, surroundedBy } = flanking.options;
  const allies = attacker && !isTooLarge(target, attacker) ? alliesBeside(attacker, target) : [];
  const opposite = attacker && allies.length ? flankingAllies(attacker, target, { corners, allies }) : [];
  if (!opposite.length) return undefined;

  const benefit = (key: string, named: Token5e[], formula: string): PositionBenefit => ({
    reason: reasonNaming(key, named),
    bonus: formula,
    strength: allies.length,
  });
  if (bonus && perAlly)
    return benefit("flanking.reason", allies, multiplyFormula(normalizeFormula(bonus), allies.length));
  if (bonus && surroundedBonus && allies.length + 1 >= surroundedBy)
    return benefit("flanking.surrounding", allies, surroundedBonus);
  return benefit("flanking.reason", opposite, bonus);
}

/** Returns the spaces from which the attacker would flank with an ally that this user can see. */
function spacesToHighlight(target: Token5e, attacker: Token5e | undefined): GridSpace[] {
  if (!attacker || attacker.parent !== target.parent || !areEnemies(attacker, target)) return [];
  const allies = isKnown(target) && !isTooLarge(target, attacker) ? alliesBeside(attacker, target).filter(isKnown) : [];
  if (!allies.length) return [];
  const { corners } = flanking.options;
  return positionsAdjacentTo(attacker, target, allies)
    .filter((place) => flankingAllies(place, target, { corners, allies }).length)
    .flatMap(({ to }) => gridSpacesUnder(attacker, to));
}

export const flanking = defineRule({
  id: "flanking",
  order: 130,
  sets: { club: true, common: { options: { bonus: "2" } } },
  appliesTo: "everyone",
  options: {
    bonus: { type: "formula", initial: "" },
    perAlly: { type: "boolean", initial: false, shown: ({ bonus }) => !!bonus },
    surroundedBonus: { type: "formula", initial: "", shown: ({ bonus, perAlly }) => !!bonus && !perAlly },
    surroundedBy: {
      ...{ type: "number", initial: 3, min: 3, max: 12 },
      shown: ({ bonus, perAlly, surroundedBonus }) => !!bonus && !perAlly && !!surroundedBonus,
    },
    largerBy: { type: "choice", initial: "any", choices: ["any", "0", "1", "2"] },
    corners: { type: "boolean", initial: true, rare: true },
    onMap: { type: "boolean", initial: true, rare: true },
  },
  start(on): void {
    const map = flanking.options.onMap ? { highlights, spacesToHighlight } : undefined;
    applyPositionBenefits(on, { rule: flanking.id, meleeOnly: true, benefitAgainst, map });
  },
});
