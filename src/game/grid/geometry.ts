// Geometry on plain values. Every length is in cells, so the centers of neighboring squares or hexes are 1 apart.

export type Layout = "square" | "hex" | "gridless";

export interface Point {
  x: number;
  y: number;
}

export interface Point3 extends Point {
  z: number;
}

/** A creature's space is the centers of its cells on the floor, stacked `levels` high from `bottom`. */
export interface Space {
  cells: Point[];
  bottom: number;
  levels: number;
}

const EPSILON = 1e-6;

/** On a gridless scene, a distance is rounded to the nearest whole cell. */
export const HALF_A_CELL = 0.5;

/** Without square spaces, two creatures are on opposite sides if the angle between them is at least this. */
const OPPOSITE_DEGREES = { hex: 155, gridless: 140 };

const steps = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** Returns the cells of a rectangle whose top left corner is at x, y. On a square grid they snap to whole cells. */
export function rectangle(layout: Layout, { x, y, width, height }: Point & { width: number; height: number }): Point[] {
  const along = (start: number, length: number): number[] => {
    const count = Math.max(1, Math.round(length));
    const first = start + (length - count) / 2;
    return steps(count).map((index) => (layout === "square" ? Math.round(first) : first) + index + 0.5);
  };
  return along(x, width).flatMap((column) => along(y, height).map((row) => ({ x: column, y: row })));
}

export function centreOf({ cells }: Space): Point {
  const mean = (axis: keyof Point): number => cells.reduce((sum, cell) => sum + cell[axis], 0) / cells.length;
  return { x: mean("x"), y: mean("y") };
}

const apart = (a: Point, b: Point): number => ((a.x - b.x) ** 2 + (a.y - b.y) ** 2) ** 0.5;

/** Returns the cell of each space that is closest to the other space. */
export function nearestCells(a: Space, b: Space): [Point, Point] {
  let nearest = [a.cells[0], b.cells[0]] as [Point, Point];
  for (const from of a.cells) {
    for (const to of b.cells) if (apart(from, to) < apart(...nearest)) nearest = [from, to];
  }
  return nearest;
}

/** Returns the height between the closest levels of two spaces. It is 1 if one is directly on top of the other. */
export const heightBetween = (a: Space, b: Space): number =>
  Math.max(0, b.bottom - (a.bottom + a.levels - 1), a.bottom - (b.bottom + b.levels - 1));

/** Corners count as touching. The next ring of squares is 2 away, and the next ring of hexes 1.73. */
export const spacesTouch = (a: Space, b: Space): boolean =>
  Math.max(heightBetween(a, b), apart(...nearestCells(a, b))) < 1 + HALF_A_CELL - EPSILON;

/** Combines a horizontal and a vertical distance as the larger plus half the smaller. */
export const acrossHeights = (floor: number, height: number): number =>
  Math.max(floor, height) + Math.min(floor, height) / 2;

/** Returns the centers of the cubes of a space that touch another space. */
function cubesTouching({ cells, bottom, levels }: Space, other: Space): Point3[] {
  return cells.flatMap((cell) =>
    steps(levels)
      .filter((level) => spacesTouch({ cells: [cell], bottom: bottom + level, levels: 1 }, other))
      .map((level) => ({ x: cell.x, y: cell.y, z: bottom + level + 0.5 })),
  );
}

const AXES = ["x", "y", "z"] as const;

function crossesOppositeFaces(a: Point3, b: Point3, { cells, bottom, levels }: Space): boolean {
  const span = (values: number[]): [number, number] => [Math.min(...values) - 0.5, Math.max(...values) + 0.5];
  const box = { x: span(cells.map(({ x }) => x)), y: span(cells.map(({ y }) => y)), z: [bottom, bottom + levels] };
  const crosses = (axis: keyof Point3, face: number): boolean => {
    const share = (face - a[axis]) / (b[axis] - a[axis]);
    const inside = (other: keyof Point3): boolean => {
      const [low = 0, high = 0] = box[other];
      const value = a[other] + share * (b[other] - a[other]);
      return value >= low - EPSILON && value <= high + EPSILON;
    };
    return share >= 0 && share <= 1 && AXES.every(inside);
  };
  return AXES.some((axis) => box[axis].every((face) => crosses(axis, face)));
}

/** Returns the angle between two points in degrees, seen from the center of a space at the level closest to theirs. */
function angleAround(a: Point3, b: Point3, space: Space): number {
  const z = Math.min(Math.max((a.z + b.z) / 2, space.bottom + 0.5), space.bottom + space.levels - 0.5);
  const pivot = { z, ...centreOf(space) };
  const dot = (p: Point3, q: Point3): number =>
    AXES.reduce((sum, axis) => sum + (p[axis] - pivot[axis]) * (q[axis] - pivot[axis]), 0);
  const lengths = Math.sqrt(dot(a, a) * dot(b, b));
  return lengths < EPSILON ? 0 : (Math.acos(Math.min(1, Math.max(-1, dot(a, b) / lengths))) * 180) / Math.PI;
}

/** Returns true if `a` and `b` touch `enemy` on opposite sides. `corners` only matters on a square grid. */
export function flanks(layout: Layout, a: Space, b: Space, enemy: Space, { corners = true } = {}): boolean {
  const opposite = (from: Point3, to: Point3): boolean =>
    layout === "square"
      ? crossesOppositeFaces(from, to, enemy)
      : angleAround(from, to, enemy) >= OPPOSITE_DEGREES[layout];
  const counts = (cube: Point): boolean =>
    corners || layout !== "square" || enemy.cells.some(({ x, y }) => x === cube.x || y === cube.y);
  const others = cubesTouching(b, enemy).filter(counts);
  return cubesTouching(a, enemy).some((from) => counts(from) && others.some((to) => opposite(from, to)));
}

export const overlaps = (a: Space, b: Space): boolean =>
  Math.max(heightBetween(a, b), apart(...nearestCells(a, b))) < 1 - EPSILON;
