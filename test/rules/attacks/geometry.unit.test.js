import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { acrossHeights, flanks, heightBetween, rectangle, spacesTouch } from "../../../src/game/grid/geometry.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 5, numRuns: 600 });
const whole = (min, max) => fc.integer({ min, max });

const block = (x, y, size = 1, bottom = 0, layout = "square") => ({
  cells: rectangle(layout, { x, y, width: size, height: size }),
  levels: Math.max(1, Math.round(size)),
  bottom,
});

const hex = (q, r) => ({ x: q + r / 2, y: (r * Math.sqrt(3)) / 2 });
const HEX_SHAPES = ["0,0", "0,0 1,0 0,1", "0,0 1,0 0,1 -1,1 -1,0 0,-1 1,-1"].map((shape) =>
  shape.split(" ").map((cell) => cell.split(",").map(Number)),
);
const hexes = (q, r, size = 1, bottom = 0) => ({
  cells: HEX_SHAPES[size - 1].map(([dq, dr]) => hex(q + dq, r + dr)),
  levels: size,
  bottom,
});

describe("flanking", () => {
  test.each([
    ["Medium, left and right", block(-1, 0), block(1, 0), block(0, 0), true],
    ["Medium, corner to corner", block(-1, -1), block(1, 1), block(0, 0), true],
    ["Medium, side and corner", block(-1, 0), block(1, 1), block(0, 0), false],
    ["Large, sides", block(-1, 0), block(2, 1), block(0, 0, 2), true],
    ["Large, corner and side", block(-1, -1), block(2, 1), block(0, 0, 2), false],
    ["one square of a Large ally", block(-1, 0), block(1, 0, 2), block(0, 0), true],
    ["ogres one empty square away", block(-3, 0, 2), block(2, 0, 2), block(0, 0), false],
    ["a target 5 feet up", block(-1, 0), block(1, 0), block(0, 0, 1, 1), false],
    ["a target 5 feet up between ogres", block(-2, 0, 2), block(1, 0, 2), block(0, 0, 1, 1), true],
    ["above and below", block(0, 0), block(0, 0, 1, 2), block(0, 0, 1, 1), true],
    ["a Tiny target in a corner of its square", block(-1, 0), block(1, 0), block(0.5, 0.5, 0.5), true],
    ["from inside its space", block(0, 0), block(2, 0), block(0, 0, 2), false],
  ])("on squares: %s", (_name, a, b, enemy, expected) => expect(flanks("square", a, b, enemy)).toBe(expected));

  test.each([
    [1, 6, 1],
    [2, 9, 2],
    [3, 12, 1],
  ])("on hexes, around size %i, each of the %i neighbours has %i opposite", (size, count, opposite) => {
    const enemy = hexes(0, 0, size);
    const range = [-3, -2, -1, 0, 1, 2, 3];
    const inside = (q, r) => HEX_SHAPES[size - 1].some((cell) => cell[0] === q && cell[1] === r);
    const ring = range
      .flatMap((q) => range.flatMap((r) => (inside(q, r) ? [] : hexes(q, r))))
      .filter((space) => spacesTouch(space, enemy));
    expect(ring.map((a) => ring.filter((b) => flanks("hex", a, b, enemy)).length)).toEqual(Array(count).fill(opposite));
  });

  const tenths = whole(-22, 22).map((value) => value / 10 + 0.013);
  const height = fc.constantFrom(0, 0, 0, 0, 1);
  const BOARDS = {
    square: [90, fc.tuple(whole(-2, 2), whole(-2, 2), whole(1, 3), height).map((args) => block(...args))],
    hex: [60, fc.tuple(whole(-2, 2), whole(-2, 2), whole(1, 3), height).map((args) => hexes(...args))],
    gridless: [17, fc.tuple(tenths, tenths, whole(1, 3), height).map((args) => block(...args, "gridless"))],
  };

  describe.each(Object.entries(BOARDS))("on a %s board it is the same", (layout, [degrees, space]) => {
    const moved = ({ cells, ...rest }, move) => ({ ...rest, cells: cells.map(move) });
    function expectUnchanged(changes) {
      const seen = new Set();
      holds(fc.tuple(space, space, space), changes, (spaces, change) => {
        seen.add(flanks(layout, ...spaces));
        return flanks(layout, ...spaces) === flanks(layout, ...change(spaces));
      });
      expect(seen.size).toBe(2);
    }
    const moving = (move) => (spaces) => spaces.map((each) => moved(each, move));

    test("for both allies", () => expectUnchanged(fc.constant(([a, b, enemy]) => [b, a, enemy])));

    test("turned", () =>
      expectUnchanged(
        whole(1, 5).map((steps) => {
          const [sin, cos] = [Math.sin, Math.cos].map((of) => of((steps * degrees * Math.PI) / 180));
          return moving(({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos }));
        }),
      ));

    test("mirrored", () => expectUnchanged(fc.constant(moving(({ x, y }) => ({ x: -x, y })))));

    test("shifted and raised", () =>
      expectUnchanged(
        fc.tuple(whole(-99, 99), whole(-99, 99), whole(-9, 9)).map(([dx, dy, dz]) => (spaces) => {
          const shifted = moving(({ x, y }) => ({ x: x + dx, y: y + dy }))(spaces);
          return shifted.map((each) => ({ ...each, bottom: each.bottom + dz }));
        }),
      ));
  });
});

describe("elevation-distance", () => {
  test("60 along and 20 up is 70; 30 along and 40 up is 55", () => {
    expect([acrossHeights(60, 20), acrossHeights(30, 40)]).toEqual([70, 55]);
  });

  test("height is measured from a creature's top level", () => {
    expect(heightBetween(block(0, 0, 2), block(0, 0, 1, 4))).toBe(3);
  });
});
