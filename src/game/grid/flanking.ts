import { areAdjacent, areOpposite, canSee, creaturesWithin } from "./measure";
import { tokenOfPosition, type TokenPosition } from "./spaces";
import { threatens, type Token5e } from "./tokens";

const isAble = (placed: TokenPosition, target: Token5e): boolean =>
  threatens(tokenOfPosition(placed), target) && canSee(placed, target);

/** Returns the attacker's allies who are adjacent to the target and able to fight it. */
export const alliesBeside = (attacker: Token5e, target: Token5e): Token5e[] =>
  creaturesWithin(target).filter((ally) => ally !== attacker && isAble(ally, target));

interface Flanking {
  corners?: boolean;
  allies?: Token5e[];
}

/** Returns the allies that the attacker flanks the target with. */
export function flankingAllies(
  attacker: TokenPosition,
  target: Token5e,
  { corners = true, allies }: Flanking = {},
): Token5e[] {
  if (!areAdjacent(attacker, target)) return [];
  const opposite = (allies ?? alliesBeside(tokenOfPosition(attacker), target)).filter((ally) =>
    areOpposite(attacker, ally, target, { corners }),
  );
  return opposite.length && isAble(attacker, target) ? opposite : [];
}
