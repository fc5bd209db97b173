import { read } from "./lookup";

export type WallSense = "sight" | "sound" | "move";

interface Point {
  x: number;
  y: number;
  elevation: number;
}

type Backends = Record<WallSense, { testCollision(a: Point, b: Point, config: object): unknown } | undefined>;

/** Returns the token's scene level in Foundry 14. Without it, a collision test uses the level that is being viewed. */
function levelOf(token: TokenDocument.Implementation): { level?: unknown } {
  const levels = read(token.parent, "levels") as Map<unknown, unknown> | undefined;
  const level = levels?.get(read(token._source, "level"));
  return level ? { level } : {};
}

interface WallSource extends Record<WallSense, number> {
  c: [number, number, number, number];
  door: number;
  ds: number;
  threshold?: Partial<Record<WallSense, number | null>>;
  /** In Foundry 14, a wall with no levels is on all of them. */
  levels?: string[];
}

/** Foundry 14 renamed these constants. */
const senseTypes = (): typeof CONST.WALL_SENSE_TYPES =>
  (read(CONST, "EDGE_SENSE_TYPES") as typeof CONST.WALL_SENSE_TYPES | undefined) ?? CONST.WALL_SENSE_TYPES;

/** Returns where the line from `from` to `to` crosses the wall, from 0 to 1, or undefined if it does not. */
function crossingOf({ c: [x0, y0, x1, y1] }: WallSource, from: Point, to: Point): number | undefined {
  const [dx, dy, wallX, wallY] = [to.x - from.x, to.y - from.y, x1 - x0, y1 - y0];
  const scale = dx * wallY - dy * wallX;
  const alongLine = ((x0 - from.x) * wallY - (y0 - from.y) * wallX) / scale;
  const alongWall = ((x0 - from.x) * dy - (y0 - from.y) * dx) / scale;
  return alongLine > 0 && alongLine <= 1 && alongWall >= 0 && alongWall <= 1 ? alongLine : undefined;
}

/** Tests the walls of a scene that is not on the canvas. A one-way wall blocks in both directions here. */
function storedWallBetween(token: TokenDocument.Implementation, from: Point, to: Point, type: WallSense): boolean {
  const { NONE, LIMITED, PROXIMITY, DISTANCE } = senseTypes();
  const { parent: scene } = token;
  if (!scene) return false;
  const level = read(token._source, "level");
  const length = (Math.hypot(to.x - from.x, to.y - from.y) / scene.grid.size) * scene.grid.distance;
  const limited = new Set<string>();
  for (const { _source } of scene.walls) {
    const wall = _source as object as WallSource;
    const isOpen = wall.door > 0 && wall.ds === CONST.WALL_DOOR_STATES.OPEN;
    const isElsewhere = typeof level === "string" && !!wall.levels?.length && !wall.levels.includes(level);
    const crossing = wall[type] === NONE || isOpen || isElsewhere ? undefined : crossingOf(wall, from, to);
    if (crossing === undefined) continue;
    const isNear = crossing * length < (wall.threshold?.[type] ?? 0);
    if (wall[type] === (isNear ? PROXIMITY : DISTANCE)) continue;
    if (wall[type] !== LIMITED) return true;
    // It takes two limited walls to block. Two that are crossed at their shared endpoint count as one.
    limited.add(crossing.toFixed(6));
  }
  return limited.size > 1;
}

/** Foundry's own collision test only works for the scene that this client is viewing. */
export function wallBetween(token: TokenDocument.Implementation, from: Point, to: Point, type: WallSense): boolean {
  if (from.x === to.x && from.y === to.y) return false;
  if (!canvas.ready || canvas.scene !== token.parent) return storedWallBetween(token, from, to, type);
  const backends = CONFIG.Canvas.polygonBackends as unknown as Backends | undefined;
  return !!backends?.[type]?.testCollision(from, to, { type, mode: "any", ...levelOf(token) });
}
