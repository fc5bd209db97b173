// The arithmetic of spaces. Every length is in cells: the centres of neighbouring squares or hexes are 1 apart.

export type Layout = "square" | "hex" | "gridless";

export interface Point {
  x: number;
  y: number;
}

export interface Point3 extends Point {
  z: number;
}

/** A creature's space: the centres of its cells on the floor, stacked `levels` high from `bottom`. */
export interface Space {
  cells: Point[];
  bottom: number;
  levels: number;
}

const EPSILON = 1e-6;

/** Off the grid, a distance counts as the nearest whole number of cells. */
export const HALF_A_CELL = 0.5;

/** Where spaces have no four sides, two creatures are opposite when the angle between them is at least this. */
const OPPOSITE_DEGREES = { hex: 155, gridless: 140 };

const steps = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** The cells of a rectangle with its top left corner at x, y. On squares, they are the nearest whole ones. */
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

/** The cell of each space that is nearest to the other. */
export function nearestCells(a: Space, b: Space): [Point, Point] {
  let nearest = [a.cells[0], b.cells[0]] as [Point, Point];
  for (const from of a.cells) {
    for (const to of b.cells) if (apart(from, to) < apart(...nearest)) nearest = [from, to];
  }
  return nearest;
}

/** The height between the nearest levels of two spaces: 1 when one rests on the other. */
export const heightBetween = (a: Space, b: Space): number =>
  Math.max(0, b.bottom - (a.bottom + a.levels - 1), a.bottom - (b.bottom + b.levels - 1));

/** Whether two spaces meet, if only at a corner. The next ring of squares is 2 away, and that of hexes 1.73. */
export const spacesTouch = (a: Space, b: Space): boolean =>
  Math.max(heightBetween(a, b), apart(...nearestCells(a, b))) < 1 + HALF_A_CELL - EPSILON;

/** The larger of the two, plus half the smaller. */
export const acrossHeights = (floor: number, height: number): number =>
  Math.max(floor, height) + Math.min(floor, height) / 2;

/** The centres of those cubes of a space that touch another. */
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

/** The angle between two points in degrees, seen from the middle of a space, at the level nearest to theirs. */
function angleAround(a: Point3, b: Point3, space: Space): number {
  const z = Math.min(Math.max((a.z + b.z) / 2, space.bottom + 0.5), space.bottom + space.levels - 0.5);
  const pivot = { z, ...centreOf(space) };
  const dot = (p: Point3, q: Point3): number =>
    AXES.reduce((sum, axis) => sum + (p[axis] - pivot[axis]) * (q[axis] - pivot[axis]), 0);
  const lengths = Math.sqrt(dot(a, a) * dot(b, b));
  return lengths < EPSILON ? 0 : (Math.acos(Math.min(1, Math.max(-1, dot(a, b) / lengths))) * 180) / Math.PI;
}

/** Whether any cube of `a` and any of `b` touch `enemy` on opposite sides. Only squares have corners. */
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

/** Whether two spaces share any room. */
export const overlaps = (a: Space, b: Space): boolean =>
  Math.max(heightBetween(a, b), apart(...nearestCells(a, b))) < 1 - EPSILON;
