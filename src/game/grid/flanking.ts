// Who flanks whom, by where they stand and whether they are able to.
import { areAdjacent, areOpposite, canSee, creaturesWithin } from "./measure";
import { tokenIn, type Placed } from "./spaces";
import { threatens, type Token5e } from "./tokens";

const isAble = (placed: Placed, target: Token5e): boolean =>
  threatens(tokenIn(placed), target) && canSee(placed, target);

/** The attacker's allies who stand next to the target and are able to fight it. */
export const alliesBeside = (attacker: Token5e, target: Token5e): Token5e[] =>
  creaturesWithin(target).filter((ally) => ally !== attacker && isAble(ally, target));

interface Flanking {
  /** Whether corner to opposite corner counts. */
  corners?: boolean;
  /** The allies to choose from, where they have been found already. */
  allies?: Token5e[];
}

/** The allies with whom the attacker flanks the target. */
export function flankingAllies(
  attacker: Placed,
  target: Token5e,
  { corners = true, allies }: Flanking = {},
): Token5e[] {
  if (!areAdjacent(attacker, target)) return [];
  const opposite = (allies ?? alliesBeside(tokenIn(attacker), target)).filter((ally) =>
    areOpposite(attacker, ally, target, { corners }),
  );
  return opposite.length && isAble(attacker, target) ? opposite : [];
}
