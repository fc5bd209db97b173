import { listOf, t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import { nameOf } from "../../play/creatures/names";
import { areAdjacent, areOpposite, canSee, creaturesWithin, threatens, type Token5e } from "../../play/space";
import { giveAdvantageFor } from "./position";

/** The allies with whom the attacker flanks the target. */
export function flankingAllies(attacker: Token5e, target: Token5e): Token5e[] {
  const isAble = (token: Token5e): boolean => threatens(token, target) && canSee(token, target);
  if (!areAdjacent(attacker, target) || !isAble(attacker)) return [];
  return creaturesWithin(target).filter(
    (ally) => ally !== attacker && areOpposite(attacker, ally, target) && isAble(ally),
  );
}

function reasonFor(target: Token5e, attacker: Token5e | undefined): string | undefined {
  const allies = attacker ? flankingAllies(attacker, target) : [];
  return allies.length ? t("flanking.reason", { allies: listOf(allies.map((token) => nameOf(token))) }) : undefined;
}

export const flanking = defineRule({
  id: "flanking",
  order: 130,
  sets: { club: true },
  start: (on) => giveAdvantageFor(on, reasonFor, { meleeOnly: true }),
});
