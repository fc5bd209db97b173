// The stand-in's grids, walls and rulers.
import { expect, test } from "vitest";
import { ana, gm } from "../support/table.js";

const useGrid = async (type) => (await gm.do(gm.canvas.scene.update({ "grid.type": type }))).grid;
const create = async (name, data) => (await gm.do(gm.canvas.scene.createEmbeddedDocuments(name, [data])))[0];

test.each([2, 3, 4, 5])(
  "hexagonal grid %i: coordinates agree, and tokens cover 1, 3, 7 and 12 spaces",
  async (type) => {
    const grid = await useGrid(type);
    for (const offset of [
      { i: 4, j: 3 },
      { i: 5, j: 6 },
      { i: -1, j: -3 },
    ]) {
      const center = grid.getCenterPoint(offset);
      expect(grid.getOffset({ x: center.x + 30, y: center.y - 30 })).toEqual(offset);
      expect(grid.getOffset(grid.getCube(offset))).toEqual(offset);
      const around = grid.getAdjacentOffsets(offset).map((other) => grid.measurePath([offset, other]));
      expect(around.map(({ distance, euclidean }) => [distance, Math.round(euclidean)])).toEqual(Array(6).fill([5, 5]));
    }
    const token = await create("Token", grid.getTopLeftPoint({ i: 4, j: 4 }));
    expect(token.getOccupiedGridSpaceOffsets()).toMatchObject([{ i: 4, j: 4 }]);
    const sizes = [0.5, 2, 3, 4].map((n) => token.getOccupiedGridSpaceOffsets({ width: n, height: n }).length);
    expect(sizes).toEqual([1, 3, 7, 12]);
  },
);

test("distance follows the rule for diagonals, in three dimensions", async () => {
  const path = [
    { x: 50, y: 50, elevation: 0 },
    { x: 350, y: 50, elevation: 15 },
  ];
  const measure = (diagonals) =>
    new gm.foundry.grid.SquareGrid({ size: 100, distance: 5, diagonals }).measurePath(path);
  expect([0, 2, 3, 4, 5].map((rule) => measure(rule).distance)).toEqual([15, 22.5, 30, 20, 25]);
  expect((await useGrid(0)).measurePath(path).distance).toBeCloseTo(15 * Math.SQRT2);
  expect(gm.canvas.grid.getAdjacentOffsets({ x: 0, y: 0 })).toEqual([]);
});

test("a wall blocks until its door is open", async () => {
  const wall = await create("Wall", { c: [100, 0, 100, 200], door: 1, sound: 0 });
  const blocks = (type) =>
    ana.CONFIG.Canvas.polygonBackends[type].testCollision({ x: 50, y: 50 }, { x: 150, y: 50 }, { type, mode: "any" });
  expect(["sight", "move", "sound"].map(blocks)).toEqual([true, true, false]);
  await gm.do(wall.update({ ds: 1 }));
  expect(blocks("sight")).toBe(false);
});

test("on Foundry 14 a wall cuts off the spaces behind it", async () => {
  await create("Wall", { c: [200, -100, 200, 400] });
  const token = await create("Token", { width: 3, height: 3 });
  expect(token.getOccupiedGridSpaceOffsets()).toHaveLength(gm.game.release.generation === 14 ? 6 : 9);
});

test("both rulers label a waypoint with its distance", async () => {
  const path = [
    { x: 0, y: 0 },
    { x: 300, y: 0 },
  ];
  const { object } = await create("Token", {});
  expect(gm.canvas.controls.ruler._labels(path)).toMatchObject([{ distance: { total: "15" } }]);
  expect(object.ruler._labels(path)).toMatchObject([{ distance: { total: "15" }, cost: { total: "15" } }]);
});
