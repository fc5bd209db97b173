// foundry.grid: square, hexagonal and gridless. Coordinates are a point `{x, y}`, an offset `{i, j}` (row, column) or,
// on hexagons, a cube `{q, r, s}`. With `elevation` or `k` they have three dimensions.
import { GRID_DIAGONALS as RULE, GRID_TYPES } from "./constants.mjs";

const EPSILON = 1e-8;

/** What a move costs beyond its longest axis, given the two shorter ones. */
const DIAGONAL_EXTRA = {
  [RULE.EQUIDISTANT]: () => 0,
  [RULE.EXACT]: (middle, least) => middle * (Math.SQRT2 - 1) + least * (Math.sqrt(3) - Math.SQRT2),
  [RULE.APPROXIMATE]: (middle, least) => middle / 2 + least / 4,
  [RULE.RECTILINEAR]: (middle, least) => middle + least,
  [RULE.ALTERNATING_1]: (middle, least) => Math.floor(middle / 2 + least / 4 + EPSILON),
  [RULE.ALTERNATING_2]: (middle, least) => Math.floor(middle / 2 + least / 4 + 0.5 + EPSILON),
  [RULE.ILLEGAL]: (middle, least) => middle + least,
};

const longestFirst = (axes) => [...axes, 0, 0].map(Math.abs).sort((a, b) => b - a);
const isPoint = (coordinates) => coordinates.x !== undefined;

export class BaseGrid {
  constructor({ size, distance = 1, units = "" }) {
    Object.assign(this, { size, sizeX: size, sizeY: size, distance, units });
  }

  get isGridless() {
    return this.type === GRID_TYPES.GRIDLESS;
  }
  get isSquare() {
    return this.type === GRID_TYPES.SQUARE;
  }
  get isHexagonal() {
    return this.type >= GRID_TYPES.HEXODDR;
  }

  /** The vertical part of an offset or a cube; empty in two dimensions. */
  _layer({ k, elevation }) {
    if (elevation !== undefined) return { k: Math.floor(elevation / this.distance + EPSILON) };
    return k === undefined ? {} : { k };
  }

  _elevation(coordinates, fraction) {
    const { k } = this._layer(coordinates);
    return k === undefined ? {} : { elevation: (k + fraction) * this.distance };
  }

  getTopLeftPoint(coordinates) {
    const { x, y } = this.getCenterPoint(coordinates);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2, ...this._elevation(coordinates, 0) };
  }

  getAdjacentOffsets(coordinates) {
    const { i, j, k } = this.getOffset(coordinates);
    const around = (n) => [n - 1, n, n + 1];
    const layers = k === undefined ? [{}] : around(k).map((layer) => ({ k: layer }));
    return around(i)
      .flatMap((row) => around(j).flatMap((column) => layers.map((layer) => ({ i: row, j: column, ...layer }))))
      .filter((offset) => this.testAdjacency(coordinates, offset));
  }

  testAdjacency(a, b) {
    return this.measurePath([this.getOffset(a), this.getOffset(b)]).spaces === 1;
  }

  measurePath(waypoints) {
    const points = waypoints.map((point) => (isPoint(point) ? point : this.getCenterPoint(point)));
    const sum = { distance: 0, cost: 0, spaces: 0, diagonals: 0, euclidean: 0 };
    const result = { waypoints: points.length ? [{ ...sum, backward: null, forward: null }] : [], segments: [] };
    const walked = [0, 0, 0];
    for (const [index, to] of points.slice(1).entries()) {
      const from = points[index];
      const rise = (to.elevation - from.elevation || 0) / this.distance;
      const euclidean = Math.hypot((to.x - from.x) / this.size, (to.y - from.y) / this.size, rise) * this.distance;
      const step = { distance: euclidean, spaces: 0, diagonals: 0, euclidean };
      if (!this.isGridless) Object.assign(step, this.#measureStep(from, to, rise, walked, sum.distance));
      step.cost = step.distance;
      for (const key of Object.keys(sum)) sum[key] += step[key];
      const segment = { ...step, from: result.waypoints.at(-1) };
      segment.from.forward = segment;
      result.waypoints.push((segment.to = { ...sum, backward: segment, forward: null }));
      result.segments.push(segment);
    }
    return { ...sum, ...result };
  }

  /** Alternating diagonals count along the whole path, so `walked` carries the axes from step to step. */
  #measureStep(from, to, rise, walked, before) {
    longestFirst([...this._flatAxes(from, to), rise]).forEach((axis, index) => index < 3 && (walked[index] += axis));
    const total = (walked[0] + DIAGONAL_EXTRA[this.diagonals](walked[1], walked[2])) * this.distance;
    const layers = this._layer(to).k - this._layer(from).k || 0;
    const cells = this._flatAxes(this.getCenterPoint(from), this.getCenterPoint(to));
    const [most, middle, least] = longestFirst([...cells, layers]).map(Math.round);
    const straight = this.diagonals === RULE.ILLEGAL;
    return {
      distance: Number((total - before).toFixed(8)),
      spaces: straight ? most + middle + least : most,
      diagonals: straight ? 0 : middle,
    };
  }
}

export class GridlessGrid extends BaseGrid {
  type = GRID_TYPES.GRIDLESS;

  /** Without a grid, an offset is a pixel. */
  getOffset(coordinates) {
    const { x, y, i = Math.floor(y), j = Math.floor(x) } = coordinates;
    return { i, j, ...this._layer(coordinates) };
  }
  _layer({ k, elevation }) {
    return super._layer({ k, elevation: elevation && elevation * this.size });
  }
  getCenterPoint({ i, j, k, x = j, y = i, elevation = k && (k / this.size) * this.distance }) {
    return { x, y, ...(elevation !== undefined && { elevation }) };
  }
  getTopLeftPoint(coordinates) {
    return this.getCenterPoint(coordinates);
  }
  testAdjacency() {
    return false;
  }
}

export class SquareGrid extends BaseGrid {
  constructor(config) {
    super(config);
    this.diagonals = config.diagonals ?? RULE.EQUIDISTANT;
  }

  type = GRID_TYPES.SQUARE;

  getOffset(coordinates) {
    const { x, y, i = Math.floor(y / this.size), j = Math.floor(x / this.size) } = coordinates;
    return { i, j, ...this._layer(coordinates) };
  }

  getCenterPoint(coordinates) {
    const { i, j } = this.getOffset(coordinates);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size, ...this._elevation(coordinates, 0.5) };
  }

  _flatAxes(from, to) {
    return [(to.x - from.x) / this.size, (to.y - from.y) / this.size];
  }
}

/** Rows have pointed tops, columns flat ones. `size` is the distance between neighbouring centres. */
export class HexagonalGrid extends BaseGrid {
  constructor({ columns = false, even = false, diagonals = RULE.EQUIDISTANT, ...config }) {
    super(config);
    Object.assign(this, { columns, even, diagonals, type: GRID_TYPES.HEXODDR + (columns ? 2 : 0) + (even ? 1 : 0) });
    this[columns ? "sizeX" : "sizeY"] *= 2 / Math.sqrt(3);
  }

  static cubeDistance(a, b) {
    return (Math.abs(a.q - b.q) + Math.abs(a.r - b.r) + Math.abs(a.q + a.r - b.q - b.r)) / 2;
  }

  static cubeRound({ q, r, s, k }) {
    const cube = { q: Math.round(q), r: Math.round(r), s: Math.round(s) };
    const [dq, dr, ds] = [cube.q - q, cube.r - r, cube.s - s].map(Math.abs);
    if (dq > dr && dq > ds) cube.q = -cube.r - cube.s;
    else if (dr > ds) cube.r = -cube.q - cube.s;
    const layer = k === undefined ? {} : { k: Math.floor(k + EPSILON) };
    return { q: cube.q + 0, r: cube.r + 0, s: 0 - cube.q - cube.r, ...layer };
  }

  /** The arithmetic is written for rows. This turns a pair into that frame, and back. */
  #turn(along, across) {
    return this.columns ? [across, along] : [along, across];
  }
  #shift(line) {
    return (line + (this.even ? 1 : -1) * (line & 1)) / 2;
  }
  #cube(along, line, layer) {
    const [q, r] = this.#turn(along, line);
    return { q, r, s: 0 - q - r, ...layer };
  }
  get #depth() {
    return Math.max(this.sizeX, this.sizeY);
  }

  pointToCube({ x, y, elevation }) {
    const [along, across] = this.#turn(x, y);
    const line = (across / this.#depth - 0.5) / 0.75;
    const layer = elevation === undefined ? {} : { k: elevation / this.distance };
    return this.#cube(along / this.size - line / 2 - (this.even ? 0.5 : 0), line, layer);
  }

  cubeToPoint({ q, r, k }) {
    const [along, line] = this.#turn(q, r);
    const [x, y] = this.#turn(
      (along + line / 2 + (this.even ? 0.5 : 0)) * this.size,
      (0.75 * line + 0.5) * this.#depth,
    );
    return { x, y, ...(k !== undefined && { elevation: k * this.distance }) };
  }

  offsetToCube(offset) {
    const [along, line] = this.#turn(offset.j, offset.i);
    return this.#cube(along - this.#shift(line), line, this._layer(offset));
  }

  cubeToOffset(cube) {
    const [along, line] = this.#turn(cube.q, cube.r);
    const [j, i] = this.#turn(along + this.#shift(line), line);
    return { i, j, ...this._layer(cube) };
  }

  getCube(coordinates) {
    if (coordinates.i !== undefined) return this.offsetToCube(coordinates);
    return HexagonalGrid.cubeRound(isPoint(coordinates) ? this.pointToCube(coordinates) : coordinates);
  }
  getOffset(coordinates) {
    return this.cubeToOffset(this.getCube(coordinates));
  }
  getCenterPoint(coordinates) {
    return { ...this.cubeToPoint(this.getCube(coordinates)), ...this._elevation(coordinates, 0.5) };
  }
  getAdjacentCubes(coordinates) {
    return this.getAdjacentOffsets(coordinates).map((offset) => this.getCube(offset));
  }

  _flatAxes(from, to) {
    return [HexagonalGrid.cubeDistance(this.pointToCube(from), this.pointToCube(to))];
  }
}

export function createGrid({ type, ...config }) {
  if (type === GRID_TYPES.GRIDLESS) return new GridlessGrid(config);
  if (type === GRID_TYPES.SQUARE) return new SquareGrid(config);
  return new HexagonalGrid({ ...config, columns: type >= GRID_TYPES.HEXODDQ, even: type % 2 === 1 });
}
