// Finds who is near a creature or its target. Hidden tokens and the dead never count.
import { enemiesInReachOf } from "../game/combat/opportunity-attacks";
import { fallOf } from "../game/dying/record";
import { creaturesWithin, isWalledOff } from "../game/grid/measure";
import { areAllies, areEnemies, creatureOf, tokenAt, tokenOf, type Token5e } from "../game/grid/tokens";
import { DEFAULT_NEAR } from "./format";
import { amountIn } from "./formulas";
import type { Occasion } from "./vocabulary";

export const SIDES_NEARBY = ["allies", "enemies", "creatures", "enemiesInReach"] as const;
export type NearbyGroup = (typeof SIDES_NEARBY)[number];

const isInPlay = (token: Token5e): boolean => {
  const actor = token.hidden ? undefined : creatureOf(token);
  return !!actor && fallOf(actor).phase !== "dead";
};

/** Allies and enemies are always the creature's own. Returns undefined without the tokens to measure from. */
export function tokensNearby(side: NearbyGroup, occasion: Occasion, rule: string): Token5e[] | undefined {
  const { actor, target, near = DEFAULT_NEAR } = occasion;
  const own = tokenOf(actor);
  if (own && side === "enemiesInReach") return enemiesInReachOf(own).flatMap(({ token }) => tokenAt(token) ?? []);
  const centre = near.of === "target" ? target : own;

  const feet = amountIn(near.feet, { actor }, rule);
  if (!own || !centre || feet === undefined) return undefined;
  const isOnSide = (token: Token5e): boolean =>
    side === "creatures" || (side === "allies" ? areAllies : areEnemies)(own, token);
  return creaturesWithin(centre, feet).filter(
    (token) => token !== own && isOnSide(token) && isInPlay(token) && !isWalledOff(centre, token, "move"),
  );
}
