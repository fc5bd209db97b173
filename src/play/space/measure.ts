// Measuring between tokens. It reads their stored positions, since the prepared ones lag behind while a token glides.
import { toFeet } from "../../dnd5e/lengths";
import { read } from "../../foundry/lookup";
import { wallBetween, type WallSense } from "../../foundry/walls";
import { isOn } from "../../rulebook/rule";
import {
  acrossHeights,
  centreOf,
  flanks,
  HALF_A_CELL,
  heightBetween,
  nearestCells,
  rectangle,
  touches,
  type Layout,
  type Point,
  type Space,
} from "./geometry";
import { creatureOf, type Token5e } from "./tokens";

const CLOSE_FEET = 5;

/** A hex is this much wider across its corners than across its sides. */
const HEX_STRETCH = 1.16;

const layoutOf = ({ parent: { grid } }: Token5e): Layout =>
  grid.isGridless ? "gridless" : grid.isHexagonal ? "hex" : "square";

const feetPerCell = ({ parent: { grid } }: Token5e): number => toFeet(grid.distance, grid.units);

function hexesOf(token: Token5e): Point[] {
  const { grid } = token.parent;
  const { x, y, elevation, width, height } = token._source;
  const position = { x, y, elevation, width, height };
  // Foundry 14 lists a hex once for each level.
  const offsets = new Map(token.getOccupiedGridSpaceOffsets(position).map(({ i, j }) => [`${i} ${j}`, { i, j }]));
  const centres = [...offsets.values()].map((offset) => grid.getCenterPoint(offset));
  return centres.map(({ x, y }) => ({ x: x / grid.size, y: y / grid.size }));
}

/** A creature is as tall as it is wide. */
function spaceOf(token: Token5e): Space {
  const { size, distance } = token.parent.grid;
  const { x, y, elevation, width, height } = token._source;
  const layout = layoutOf(token);
  const hexes = layout === "hex" ? hexesOf(token) : [];
  return {
    cells: hexes.length ? hexes : rectangle(layout, { x: x / size, y: y / size, width, height }),
    bottom: elevation / distance,
    levels: Math.max(1, Math.round(Math.min(width, height))),
  };
}

const inPixels = ({ parent: { grid } }: Token5e, { x, y }: Point): Point => ({ x: x * grid.size, y: y * grid.size });

/** Whether two spaces touch, if only at a corner. */
export const areAdjacent = (a: Token5e, b: Token5e): boolean =>
  a.parent === b.parent && touches(spaceOf(a), spaceOf(b));

/** In feet, between the nearest cells of two tokens, with diagonals as the scene counts them. */
export function distanceBetween(a: Token5e, b: Token5e): number {
  if (a.parent !== b.parent) return Infinity;
  const { grid } = a.parent;
  const spaces = [spaceOf(a), spaceOf(b)] as const;
  const [from, to] = nearestCells(...spaces);
  const height = heightBetween(...spaces) * grid.distance;
  const measure = (elevation: number): number => {
    const path = [
      { ...inPixels(a, from), elevation: 0 },
      { ...inPixels(a, to), elevation },
    ];
    return grid.measurePath(path, {}).distance;
  };
  const length = isOn("elevation-distance") ? acrossHeights(measure(0), height) : measure(height);
  return Math.round(toFeet(length, grid.units) * 100) / 100;
}

/** Spaces that touch are within 5 feet, however diagonals and heights are counted. */
export function isWithin(a: Token5e, b: Token5e, feet: number): boolean {
  if (a.parent !== b.parent) return false;
  const spaces = [spaceOf(a), spaceOf(b)] as const;
  if (feet >= CLOSE_FEET && touches(...spaces)) return true;
  // No way of counting is shorter than the longer axis, and asking the grid is slow.
  const [from, to] = nearestCells(...spaces);
  if (Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) > feet / feetPerCell(a) + HALF_A_CELL) return false;
  const distance = distanceBetween(a, b);
  return layoutOf(a) === "gridless" ? distance < feet + HALF_A_CELL * feetPerCell(a) : distance <= feet;
}

/** The tokens of the other creatures within some feet. Far ones are dropped by position, their actors untouched. */
export function creaturesWithin(token: Token5e, feet = CLOSE_FEET): Token5e[] {
  const { size } = token.parent.grid;
  const margin = Math.max(1, feet / feetPerCell(token)) + 1;
  const own = token._source;
  const near = (offset: number, ownLength: number, length: number): boolean =>
    offset <= (ownLength * HEX_STRETCH + margin) * size && -offset <= (length * HEX_STRETCH + margin) * size;
  const found: Token5e[] = [];
  for (const other of token.parent.tokens.values() as Iterable<Token5e>) {
    const { x, y, width, height } = other._source;
    if (!near(x - own.x, own.width, width) || !near(y - own.y, own.height, height) || other === token) continue;
    if (isWithin(token, other, feet) && creatureOf(other)) found.push(other);
  }
  return found;
}

/** Whether two tokens touch a third on opposite sides. Positions only: see `threatens` and `canSee`. */
export const areOpposite = (a: Token5e, b: Token5e, between: Token5e): boolean =>
  a.parent === between.parent &&
  b.parent === between.parent &&
  flanks(layoutOf(between), spaceOf(a), spaceOf(b), spaceOf(between));

/** Whether walls cut both the line between two tokens' nearest cells and that between their centres. */
export function isWalledOff(from: Token5e, to: Token5e, sense: WallSense): boolean {
  if (from.parent !== to.parent) return true;
  const [a, b] = [spaceOf(from), spaceOf(to)];
  const spot = (token: Token5e, point: Point): Point & { elevation: number } => ({
    ...inPixels(token, point),
    elevation: token._source.elevation,
  });
  const cut = (start: Point, end: Point): boolean => wallBetween(from, spot(from, start), spot(to, end), sense);
  return cut(...nearestCells(a, b)) && cut(centreOf(a), centreOf(b));
}

/** Blindness, invisibility and walls, with blindsight and truesight. Light is the GM's to judge. */
export function canSee(viewer: Token5e, seen: Token5e): boolean {
  const senses = (name: string): boolean => {
    const own = read(viewer.actor, "system.attributes.senses");
    const range = toFeet(Number(read(own, `ranges.${name}`)), String(read(own, "units")));
    return range > 0 && isWithin(viewer, seen, range);
  };
  const byEye =
    !viewer.actor?.statuses.has("blinded") && (!seen.actor?.statuses.has("invisible") || senses("truesight"));
  return (byEye || senses("blindsight")) && !isWalledOff(viewer, seen, "sight");
}
