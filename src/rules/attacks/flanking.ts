import { listOf, t } from "../../foundry/text";
import { defineRule } from "../../rulebook/rule";
import {
  areAdjacent,
  areOpposite,
  canSee,
  creaturesWithin,
  publicName,
  threatens,
  type Piece,
} from "../../table/space";
import { giveAdvantageFor } from "./position";

/** The allies with whom the attacker flanks the target. */
export function flankingAllies(attacker: Piece, target: Piece): Piece[] {
  const isAble = (token: Piece): boolean => threatens(token, target) && canSee(token, target);
  if (!areAdjacent(attacker, target) || !isAble(attacker)) return [];
  return creaturesWithin(target).filter(
    (ally) => ally !== attacker && areOpposite(attacker, ally, target) && isAble(ally),
  );
}

function reasonFor(target: Piece, attacker: Piece | undefined): string | undefined {
  const allies = attacker ? flankingAllies(attacker, target) : [];
  return allies.length ? t("flanking.reason", { allies: listOf(allies.map(publicName)) }) : undefined;
}

export const flanking = defineRule({
  id: "flanking",
  start: (on) => giveAdvantageFor(on, reasonFor, { meleeOnly: true }),
});
