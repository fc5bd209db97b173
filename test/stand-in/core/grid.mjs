// Measuring on a square grid.
import { GRID_DIAGONALS as RULE, GRID_TYPES } from "./constants.mjs";

/** The cost in squares of a number of diagonal steps, by rule. */
const DIAGONAL_COST = {
  [RULE.EQUIDISTANT]: (n) => n,
  [RULE.EXACT]: (n) => n * Math.SQRT2,
  [RULE.APPROXIMATE]: (n) => n * 1.5,
  [RULE.RECTILINEAR]: (n) => n * 2,
  [RULE.ALTERNATING_1]: (n) => Math.floor(n * 1.5),
  [RULE.ALTERNATING_2]: (n) => Math.ceil(n * 1.5),
  [RULE.ILLEGAL]: (n) => n * 2,
};

export class SquareGrid {
  constructor({ size, distance, units, diagonals = RULE.EQUIDISTANT }) {
    Object.assign(this, { size, sizeX: size, sizeY: size, distance, units, diagonals });
  }

  type = GRID_TYPES.SQUARE;
  isSquare = true;
  isGridless = false;
  isHexagonal = false;

  /** Takes a point `{x, y}` or an offset `{i, j}` (row, column). */
  getOffset({ i, j, x, y }) {
    return i === undefined ? { i: Math.floor(y / this.size), j: Math.floor(x / this.size) } : { i, j };
  }

  getTopLeftPoint(coordinates) {
    const { i, j } = this.getOffset(coordinates);
    return { x: j * this.size, y: i * this.size };
  }

  getCenterPoint(coordinates) {
    const { x, y } = this.getTopLeftPoint(coordinates);
    return { x: x + this.size / 2, y: y + this.size / 2 };
  }

  testAdjacency(a, b) {
    return this.measurePath([this.getOffset(a), this.getOffset(b)]).spaces === 1;
  }

  /** Flat measurement only: elevation is ignored. */
  measurePath(waypoints) {
    const points = waypoints.map((point) => (point.i === undefined ? point : this.getCenterPoint(point)));
    const sum = { straight: 0, diagonals: 0, euclidean: 0, spaces: 0 };
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      const [dx, dy] = [Math.abs(to.x - from.x) / this.size, Math.abs(to.y - from.y) / this.size];
      const [a, b] = [this.getOffset(from), this.getOffset(to)];
      const steps = [Math.abs(a.i - b.i), Math.abs(a.j - b.j)];
      sum.straight += Math.abs(dx - dy);
      sum.diagonals += Math.min(dx, dy);
      sum.euclidean += Math.hypot(dx, dy) * this.distance;
      sum.spaces += this.diagonals === RULE.ILLEGAL ? steps[0] + steps[1] : Math.max(...steps);
    }
    const distance = (sum.straight + DIAGONAL_COST[this.diagonals](sum.diagonals)) * this.distance;
    return { distance, cost: distance, spaces: sum.spaces, diagonals: sum.diagonals, euclidean: sum.euclidean };
  }
}
