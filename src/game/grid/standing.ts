import { centreOf, overlaps, type Point } from "./geometry";
import { areAdjacent, isWalledOff, tokensNear } from "./measure";
import { spaceOf, type TokenAtPoint } from "./spaces";
import { creatureOf, isSeen, type Token5e } from "./tokens";

const span = (from: number, to: number): number[] => Array.from({ length: to - from + 1 }, (_, step) => from + step);

const lengthOf = ({ _source }: Token5e): number => Math.ceil(Math.max(_source.width, _source.height));

/** Moves a token so that one of its points lands on another point. Both are in cells. */
function shifted(token: Token5e, from: Point, to: Point): TokenAtPoint {
  const { size } = token.parent.grid;
  const { x, y } = token._source;
  return { token, to: { x: x + (to.x - from.x) * size, y: y + (to.y - from.y) * size } };
}

/** Returns the token placed on every grid space around the target. */
function placesAround(token: Token5e, target: Token5e): TokenAtPoint[] {
  const { grid } = target.parent;
  const middle = centreOf(spaceOf(target));
  const { i: row, j: column } = grid.getOffset({ x: middle.x * grid.size, y: middle.y * grid.size });
  const radius = lengthOf(token) + Math.ceil(lengthOf(target) / 2);
  const [first = middle] = spaceOf(token).cells;
  return span(row - radius, row + radius).flatMap((i) =>
    span(column - radius, column + radius).map((j) => {
      const { x, y } = grid.getCenterPoint({ i, j });
      return shifted(token, first, { x: x / grid.size, y: y / grid.size });
    }),
  );
}

/** Returns the token placed directly across the target from another token. */
function placeAcross(token: Token5e, target: Token5e, other: Token5e): TokenAtPoint[] {
  const middle = centreOf(spaceOf(target));
  const from = centreOf(spaceOf(other));
  const away = { x: middle.x - from.x, y: middle.y - from.y };
  const scale = (lengthOf(token) + lengthOf(target)) / 2 / Math.max(Math.abs(away.x), Math.abs(away.y));
  const to = { x: middle.x + away.x * scale, y: middle.y + away.y * scale };
  return Number.isFinite(scale) ? [shifted(token, centreOf(spaceOf(token)), to)] : [];
}

/**
 * Returns the places next to a target that look free to this user. A gridless scene has infinitely many, so there it
 * returns those opposite the tokens in `across`.
 */
export function positionsAdjacentTo(token: Token5e, target: Token5e, across: Token5e[]): TokenAtPoint[] {
  const places = target.parent.grid.isGridless
    ? across.flatMap((other) => placeAcross(token, target, other))
    : placesAround(token, target);
  const isInTheWay = (other: Token5e): boolean =>
    other !== token && isSeen(other) && creatureOf(other)?.statuses.has("dead") === false;
  const taken = [target, ...tokensNear(target, lengthOf(token)).filter(isInTheWay)].map(spaceOf);
  return places.filter(
    (place) =>
      areAdjacent(place, target) &&
      !taken.some((space) => overlaps(space, spaceOf(place))) &&
      !isWalledOff(target, place, "move"),
  );
}
