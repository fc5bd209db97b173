// Measuring between tokens. It reads their stored positions, since the prepared ones lag behind while a token glides.
import { Query } from "../../core/events";
import { toFeet } from "../../dnd5e/lengths";
import { read } from "../../foundry/lookup";
import type { AnyGrid } from "../../foundry/rulers";
import { wallBetween, type WallSense } from "../../foundry/walls";
import type { Scene } from "../../rules/lore/spells/noticing";
import { cachedForScene } from "./cache";
import {
  centreOf,
  flanks,
  HALF_A_CELL,
  heightBetween,
  nearestCells,
  spacesTouch,
  type Point,
  type Space,
} from "./geometry";
import { feetPerUnitOf } from "./scale";
import { layoutOf, placementKey, spaceOf, tokenIn, type Placed } from "./spaces";
import { creatureOf, type Token5e } from "./tokens";

const CLOSE_FEET = 5;

/** A hex is this much wider across its corners than across its sides. */
const HEX_STRETCH = 1.16;

/** How far it is along a floor and up or down, in any one unit. Unanswered, the scene's grid decides. */
export const lengthAcrossHeights = new Query<[floor: number, height: number], number>();

const feetPerCell = (scene: Scene.Implementation): number => scene.grid.distance * feetPerUnitOf(scene);

const inPixels = ({ grid }: Scene.Implementation, { x, y }: Point): Point => ({ x: x * grid.size, y: y * grid.size });

/** The scene on which both are, if it is the same. */
function sceneOf(a: Placed, b: Placed): Scene.Implementation | undefined {
  const { parent } = tokenIn(a);
  return parent === tokenIn(b).parent ? parent : undefined;
}

/** Whether two spaces touch, if only at a corner. */
export const areAdjacent = (a: Placed, b: Placed): boolean => !!sceneOf(a, b) && spacesTouch(spaceOf(a), spaceOf(b));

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

/** In feet, between the nearest cells of two tokens, with diagonals as the scene counts them. */
export function distanceBetween(a: Token5e, b: Token5e): number {
  const scene = sceneOf(a, b);
  return scene ? feetBetween(scene, spaceOf(a), spaceOf(b)) : Infinity;
}

/** How far the first token's feet are above the second's. */
export const feetAbove = (a: Token5e, b: Token5e): number =>
  Math.round((a._source.elevation - b._source.elevation) * feetPerUnitOf(a.parent) * 100) / 100;

function spacesAreWithin(scene: Scene.Implementation, a: Space, b: Space, feet: number): boolean {
  if (feet >= CLOSE_FEET && spacesTouch(a, b)) return true;
  // No way of counting is shorter than the longer axis, and asking the grid is slow.
  const [from, to] = nearestCells(a, b);
  if (Math.max(Math.abs(from.x - to.x), Math.abs(from.y - to.y)) > feet / feetPerCell(scene) + HALF_A_CELL)
    return false;
  const distance = feetBetween(scene, a, b);
  return scene.grid.isGridless ? distance < feet + HALF_A_CELL * feetPerCell(scene) : distance <= feet;
}

/** Spaces that touch are within 5 feet, however diagonals and heights are counted. */
export function isWithin(a: Placed, b: Placed, feet: number): boolean {
  const scene = sceneOf(a, b);
  return !!scene && spacesAreWithin(scene, spaceOf(a), spaceOf(b), feet);
}

/** The other tokens that may be within some cells, by their corners alone. */
export function tokensNear(token: Token5e, cells: number): Token5e[] {
  const { size, isHexagonal, isGridless } = token.parent.grid;
  const stretch = (isHexagonal ? HEX_STRETCH : 1) * size;
  // A token may stand half a cell off its place, and off the grid a distance is rounded as well.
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

/** The tokens of the other creatures within some feet. Far ones are dropped by position, their actors untouched. */
export function creaturesWithin(token: Token5e, feet = CLOSE_FEET): Token5e[] {
  const within = (): Token5e[] =>
    tokensNear(token, Math.max(1, feet / feetPerCell(token.parent))).filter((other) => isWithin(token, other, feet));
  // Any farther depends on how a rule counts heights.
  return (feet === CLOSE_FEET ? cachedForScene(token, "close", within) : within()).filter(creatureOf);
}

/** Whether two tokens touch a third on opposite sides. Positions only: see `threatens` and `canSee`. */
export function areOpposite(a: Placed, b: Placed, between: Token5e, { corners = true } = {}): boolean {
  if (!sceneOf(a, between) || !sceneOf(b, between)) return false;
  return cachedForScene(between, `opposite ${placementKey(a)} ${placementKey(b)} ${corners}`, () =>
    flanks(layoutOf(between.parent), spaceOf(a), spaceOf(b), spaceOf(between), { corners }),
  );
}

function areCut(from: Placed, to: Placed, sense: WallSense): boolean {
  const token = tokenIn(from);
  const spot = (placed: Placed, point: Point): Point & { elevation: number } => ({
    elevation: tokenIn(placed)._source.elevation,
    ...inPixels(token.parent, point),
  });
  const cut = (start: Point, end: Point): boolean => wallBetween(token, spot(from, start), spot(to, end), sense);
  const a = spaceOf(from);
  const b = spaceOf(to);
  return cut(...nearestCells(a, b)) && cut(centreOf(a), centreOf(b));
}

/** Whether walls cut both the line between two tokens' nearest cells and that between their centres. */
export const isWalledOff = (from: Placed, to: Placed, sense: WallSense): boolean =>
  !sceneOf(from, to) || cachedForScene(from, `${sense} ${placementKey(to)}`, () => areCut(from, to, sense));

/** Blindness, invisibility and walls, with blindsight and truesight. Light is the GM's to judge. */
export function canSee(viewer: Placed, seen: Token5e): boolean {
  const { actor } = tokenIn(viewer);
  const senses = (name: string): boolean => {
    const own = read(actor, "system.attributes.senses");
    const range = toFeet(Number(read(own, `ranges.${name}`)), String(read(own, "units")));
    return range > 0 && isWithin(viewer, seen, range);
  };
  const byEye = !actor?.statuses.has("blinded") && (!seen.actor?.statuses.has("invisible") || senses("truesight"));
  return (byEye || senses("blindsight")) && !isWalledOff(viewer, seen, "sight");
}
