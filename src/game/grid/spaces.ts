import { cachedForScene } from "./cache";
import { type Layout, type Point, rectangle, type Space } from "./geometry";
import type { Token5e } from "./tokens";

/** A token as if its top left corner were at another point, in pixels. */
export interface TokenAtPoint {
  token: Token5e;
  to: Point;
}

export type TokenPosition = Token5e | TokenAtPoint;

export const tokenOfPosition = (placed: TokenPosition): Token5e => ("to" in placed ? placed.token : placed);

export const layoutOf = ({ grid }: Scene.Implementation): Layout =>
  grid.isGridless ? "gridless" : grid.isHexagonal ? "hex" : "square";

function hexesOf(token: Token5e, { x, y }: Point): Point[] {
  const { grid } = token.parent;
  const { elevation, width, height } = token._source;
  const position = { x, y, elevation, width, height };
  // Foundry 14 lists a hex once for each level.
  const offsets = new Map(token.getOccupiedGridSpaceOffsets(position).map(({ i, j }) => [`${i} ${j}`, { i, j }]));
  const centres = [...offsets.values()].map((offset) => grid.getCenterPoint(offset));
  return centres.map(({ x, y }) => ({ x: x / grid.size, y: y / grid.size }));
}

/** A creature counts as being as tall as it is wide. */
function spaceAt(token: Token5e, at: Point): Space {
  const { size, distance } = token.parent.grid;
  const { elevation, width, height } = token._source;
  const layout = layoutOf(token.parent);
  const hexes = layout === "hex" ? hexesOf(token, at) : [];
  return {
    cells: hexes.length ? hexes : rectangle(layout, { x: at.x / size, y: at.y / size, width, height }),
    bottom: elevation / distance,
    levels: Math.max(1, Math.round(Math.min(width, height))),
  };
}

export const spaceOf = (placed: TokenPosition): Space =>
  cachedForScene(placed, "space", () =>
    "to" in placed ? spaceAt(placed.token, placed.to) : spaceAt(placed, placed._source),
  );

/** Returns a cache key for a token or a moved token. */
export const placementKey = (placed: TokenPosition): string =>
  "to" in placed ? `${placed.token.id} ${placed.to.x} ${placed.to.y}` : `${placed.id}`;
