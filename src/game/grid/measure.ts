// Measures between tokens. It reads their source positions, because the prepared ones lag during an animation.
import { Query } from "../../core/events";
import { senseRangeOf } from "../../dnd5e/traits";
import type { AnyGrid } from "../../foundry/rulers";
import { wallBetween, type WallSense } from "../../foundry/walls";
import { cachedForScene } from "./cache";
import {
  centreOf,
  flanks,
  HALF_A_CELL,
  heightBetween,
  nearestCells,
  type Point,
  type Space,
  spacesTouch,
} from "./geometry";
import { feetPerUnitOf } from "./scale";
import { layoutOf, placementKey, spaceOf, tokenOfPosition, type TokenPosition } from "./spaces";
import { creatureOf, type Token5e } from "./tokens";

const CLOSE_FEET = 5;

/** A hex is this much wider across its corners than across its sides. */
const HEX_STRETCH = 1.16;

/** A rule answers with the combined length of a horizontal and a vertical distance. By default the grid decides. */
export const lengthAcrossHeights = new Query<[floor: number, height: number], number>();

const feetPerCell = (scene: Scene.Implementation): number => scene.grid.distance * feetPerUnitOf(scene);

const inPixels = ({ grid }: Scene.Implementation, { x, y }: Point): Point => ({ x: x * grid.size, y: y * grid.size });

function sceneOf(a: TokenPosition, b: TokenPosition): Scene.Implementation | undefined {
  const { parent } = tokenOfPosition(a);
  return parent === tokenOfPosition(b).parent ? parent : undefined;
}

export const areAdjacent = (a: TokenPosition, b: TokenPosition): boolean =>
  !!sceneOf(a, b) && spacesTouch(spaceOf(a), spaceOf(b));

function feetBetween(scene: Scene.Implementation, a: Space, b: Space): number {
  const [from, to] = nearestCells(a, b);
  const height = heightBetween(a, b) * scene.grid.distance;
  const measure = (elevation: number): number => {
    const path = [
      { elevation: 0, ...inPixels(scene, from) },
      { elevation, ...inPixels(scene, to) },
    ];
    return (scene.grid as AnyGrid).measurePath(path, {}).distance;
  };
  const length = height ? (lengthAcrossHeights.ask(measure(0), height) ?? measure(height)) : measure(0);
  return Math.round(length * feetPerUnitOf(scene) * 100) / 100;
}

/** Returns the distance in feet between two tokens' closest cells, with diagonals as the scene counts them. */
export function distanceBetween(a: Token5e, b: Token5e): number {
  const scene = sceneOf(a, b);
  return scene ? feetBetween(scene, spaceOf(a), spaceOf(b)) : Infinity;
}

export const feetAbove = (a: Token5e, b: Token5e): number =>
  Math.round((a._source.elevation - b._source.elevation) * feetPerUnitOf(a.parent) * 100) / 100;

function spacesAreWithin(scene: Scene.Implementation, a: Space, b: Space, feet: number): boolean {
  if (feet >= CLOSE_FEET && spacesTouch(a, b)) return true;
  // No diagonal rule gives less than the longer axis, so this avoids a slow grid measurement.
  const [from, to] = nearestCells(a, b);
  if (Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) > feet / feetPerCell(scene) + HALF_A_CELL)
    return false;
  const distance = feetBetween(scene, a, b);
  return scene.grid.isGridless ? distance < feet + HALF_A_CELL * feetPerCell(scene) : distance <= feet;
}

/** Spaces that touch are always within 5 feet, no matter how diagonals and heights are counted. */
export function isWithin(a: TokenPosition, b: TokenPosition, feet: number): boolean {
  const scene = sceneOf(a, b);
  return !!scene && spacesAreWithin(scene, spaceOf(a), spaceOf(b), feet);
}

/** A quick first pass that returns the other tokens whose bounding boxes may be within some cells. */
export function tokensNear(token: Token5e, cells: number): Token5e[] {
  const { size, isHexagonal, isGridless } = token.parent.grid;
  const stretch = (isHexagonal ? HEX_STRETCH : 1) * size;
  // A token may be half a cell off its position, and gridless distances are rounded.
  const margin = (isHexagonal || isGridless ? cells + 1 : cells) * size;
  const own = token._source;
  const right = own.x + Math.max(1, own.width) * stretch + margin;
  const bottom = own.y + Math.max(1, own.height) * stretch + margin;
  const found: Token5e[] = [];
  for (const other of token.parent.tokens.values() as Iterable<Token5e>) {
    const { x, y, width, height } = other._source;
    if (x > right || y > bottom || other === token) continue;
    if (x + (width + 1) * stretch + margin >= own.x && y + (height + 1) * stretch + margin >= own.y) found.push(other);
  }
  return found;
}

/** Returns the other creatures' tokens within some feet, without creating the actors of distant tokens. */
export function creaturesWithin(token: Token5e, feet = CLOSE_FEET): Token5e[] {
  const within = (): Token5e[] =>
    tokensNear(token, Math.max(1, feet / feetPerCell(token.parent))).filter((other) => isWithin(token, other, feet));
  // Longer distances depend on a rule's height option, so they are not cached.
  return (feet === CLOSE_FEET ? cachedForScene(token, "close", within) : within()).filter(creatureOf);
}

/** This only checks positions. See also `threatens` and `canSee`. */
export function areOpposite(a: TokenPosition, b: TokenPosition, between: Token5e, { corners = true } = {}): boolean {
  if (!sceneOf(a, between) || !sceneOf(b, between)) return false;
  return cachedForScene(between, `opposite ${placementKey(a)} ${placementKey(b)} ${corners}`, () =>
    flanks(layoutOf(between.parent), spaceOf(a), spaceOf(b), spaceOf(between), { corners }),
  );
}

function isBlocked(from: TokenPosition, to: TokenPosition, sense: WallSense): boolean {
  const token = tokenOfPosition(from);
  const pointAt = (placed: TokenPosition, point: Point): Point & { elevation: number } => ({
    elevation: tokenOfPosition(placed)._source.elevation,
    ...inPixels(token.parent, point),
  });
  const blocks = (start: Point, end: Point): boolean =>
    wallBetween(token, pointAt(from, start), pointAt(to, end), sense);
  const a = spaceOf(from);
  const b = spaceOf(to);
  return blocks(...nearestCells(a, b)) && blocks(centreOf(a), centreOf(b));
}

/** Returns true if walls block both the line between two tokens' closest cells and the line between their centers. */
export const isWalledOff = (from: TokenPosition, to: TokenPosition, sense: WallSense): boolean =>
  !sceneOf(from, to) || cachedForScene(from, `${sense} ${placementKey(to)}`, () => isBlocked(from, to, sense));

/** Checks blindness, invisibility and walls, with blindsight and truesight. Lighting is left to the GM. */
export function canSee(viewer: TokenPosition, seen: Token5e): boolean {
  const { actor } = tokenOfPosition(viewer);
  const senses = (name: string): boolean => {
    const range = senseRangeOf(actor, name);
    return range > 0 && isWithin(viewer, seen, range);
  };
  const byEye = !actor?.statuses.has("blinded") && (!seen.actor?.statuses.has("invisible") || senses("truesight"));
  return (byEye || senses("blindsight")) && !isWalledOff(viewer, seen, "sight");
}
