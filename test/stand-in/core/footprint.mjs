// How much of the grid a token covers. On hexagons only the two ellipse shapes are modelled.
import { TOKEN_SHAPES } from "./constants.mjs";

const range = (length) => Array.from({ length }, (_, index) => index);

/** In pixels. Lines of hexagons overlap by a quarter. */
export function sizeOn(grid, { width, height }) {
  const overlapping = (cells) => 0.75 * Math.floor(cells) + 0.5 * (cells % 1) + 0.25;
  if (grid.isHexagonal && grid.columns) width = overlapping(width);
  else if (grid.isHexagonal) height = overlapping(height);
  return { width: width * grid.sizeX, height: height * grid.sizeY };
}

/** For each line of hexagons, how many lines it is from the widest one, and its length. */
function hexagonLines(grid, { width, height, shape }) {
  const [length, count] = (grid.columns ? [height, width] : [width, height]).map(Math.ceil);
  const widest = Math.floor((shape === TOKEN_SHAPES.ELLIPSE_2 ? count : count - 1) / 2);
  return range(count).map((line) => ({ step: line - widest, length: Math.max(1, length - Math.abs(line - widest)) }));
}

/** The cubes of a token, and how far its snapped position lies from its real one. */
function hexagons(grid, token) {
  const lines = hexagonLines(grid, token);
  const inset = -0.75 * lines[0].step;
  const corner = {
    x: token.x + grid.sizeX * (0.5 + (grid.columns ? inset : 0)),
    y: token.y + grid.sizeY * (0.5 + (grid.columns ? 0 : inset)),
  };
  const first = grid.getCube(corner);
  const cubes = lines.flatMap(({ step, length }) =>
    range(length).map((index) => {
      const along = index + Math.max(0, -step);
      const [q, r] = grid.columns ? [first.q + step, first.r + along] : [first.q + along, first.r + step];
      return { q, r, s: -q - r };
    }),
  );
  const snapped = grid.getCenterPoint(first);
  return { cubes, slip: { x: corner.x - snapped.x, y: corner.y - snapped.y } };
}

const isSmall = ({ width, height }) => width <= 1 && height <= 1;

export function centerOn(grid, token) {
  const { width, height } = sizeOn(grid, token);
  if (!grid.isHexagonal || isSmall(token)) return { x: token.x + width / 2, y: token.y + height / 2 };
  const { cubes, slip } = hexagons(grid, token);
  const points = cubes.map((cube) => grid.getCenterPoint(cube));
  const mean = (axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length + slip[axis];
  return { x: mean("x"), y: mean("y") };
}

export function offsetsOn(grid, token) {
  if (grid.isGridless) return [];
  if (isSmall(token)) return [grid.getOffset(centerOn(grid, token))];
  if (grid.isHexagonal) return hexagons(grid, token).cubes.map((cube) => grid.getOffset(cube));
  const { i, j } = grid.getOffset({ x: token.x + grid.size / 2, y: token.y + grid.size / 2 });
  return range(Math.ceil(token.height)).flatMap((row) =>
    range(Math.ceil(token.width)).map((column) => ({ i: i + row, j: j + column })),
  );
}
