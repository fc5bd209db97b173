import { beforeEach, expect, test } from "vitest";
import { fighter, goblin, ogre, rogue } from "../../fixtures/creatures.js";
import { highlighted } from "../../support/highlights.js";
import { ana, gm, table } from "../../support/table.js";
import { attack, move, setGrid, setStatus, wallAt } from "./attacking.js";

let ilsa, pim, foe;

const green = (seat = ana) => highlighted(seat, "flanking");
const red = (seat = ana) => highlighted(seat, "pressuring");

beforeEach(async () => {
  await table.rules("flanking", "pressuring");
  ilsa = await table.place(fighter(), { owner: ana, at: [1, 1] });
  foe = await table.place(goblin(), { at: [5, 5] });
  pim = await table.place(rogue(), { at: [6, 5] });
  await ana.select(ilsa);
  await ana.target(foe);
});

test("the space across from each ally is marked for this user alone, and those who pressure once they are enough", async () => {
  expect([green(), red(), green(gm)]).toEqual([["4,5"], [], []]);
  await table.place(rogue(), { at: [4, 4] });
  expect(green()).toEqual(["4,5", "6,6"]);
  expect(red()).toEqual(["4,4", "6,5"]);
  await table.rules({ flanking: { options: { corners: false } }, pressuring: { options: { onMap: false } } });
  expect([green(), red()]).toEqual([["4,5"], []]);
  await ana.target();
  expect(green()).toEqual([]);
});

test("every marked space does flank, and no other does, around a Large enemy", async () => {
  const giant = await table.place(ogre(), { at: [7, 4] });
  await move(foe, [15, 15]);
  await ana.target(giant);
  const marked = green();
  const flanking = [];
  for (let step = 0; step < 16; step++) {
    const at = [6 + (step % 4), 3 + Math.floor(step / 4)];
    await move(ilsa, at);
    if (ana.api.flankingAllies(ilsa, giant).length) flanking.push(at.join());
  }
  expect(marked).toEqual(flanking.sort());
  expect(marked).toEqual(expect.arrayContaining(["9,4", "9,5"]));
});

test("a Large token is shown all that it would cover", async () => {
  await gm.do(ilsa.update({ width: 2, height: 2 }));
  expect(green()).toEqual(["3,4", "3,5", "3,6", "4,4", "4,5", "4,6"]);
});

test("a space that is taken or walled off is not offered, nor any when the ally is down or the target a friend", async () => {
  const other = await table.place(goblin(), { at: [4, 5] });
  expect(green()).toEqual([]);
  await setStatus(other, "dead");
  expect(green()).toEqual(["4,5"]);
  await gm.do(pim.actor.applyDamage(99));
  expect(green()).toEqual([]);
  await gm.do(pim.actor.applyDamage(-1));
  expect(green()).toEqual(["4,5"]);
  await ana.target(pim);
  expect(green()).toEqual([]);
  await ana.target(foe);
  await wallAt(5, { sight: 0 });
  expect(green()).toEqual([]);
});

test("nothing gives away a token that is hidden, invisible or of secret disposition", async () => {
  await table.place(goblin(), { at: [4, 5], hidden: true });
  await setStatus(await table.place(goblin(), { at: [4, 5] }), "invisible");
  await table.place(goblin({ name: "Spy" }), { at: [5, 4], disposition: 1, hidden: true });
  await setStatus(await table.place(goblin({ name: "Sprite" }), { at: [4, 4], disposition: 1 }), "invisible");
  expect([green(), red()]).toEqual([["4,5"], ["6,5"]]);

  await table.place(goblin({ name: "Traitor" }), { at: [7, 5], disposition: -2 });
  for (const seat of [ana, gm]) await seat.target(pim);
  expect([red(), red(gm)]).toEqual([["5,5"], ["5,5", "7,5"]]);
});

test("it is drawn on hexes and without a grid", async () => {
  await setGrid({ type: 0 });
  expect(green()).toEqual(["4,5"]);
  await setGrid({ type: 2 });
  const { grid } = gm.canvas.scene;
  const corner = (q, r) => grid.getTopLeftPoint(grid.getOffset({ q, r, s: -q - r }));
  await gm.do(foe.update(corner(5, 5)));
  await gm.do(pim.update(corner(6, 4)));
  expect(green()).toEqual([`${corner(4, 6).x / 100},${corner(4, 6).y / 100}`]);
});

test("a blow draws nothing anew, and a failure to draw leaves the roll its advantage", async () => {
  const { grid } = ana.canvas.interface;
  grid.highlightPosition = () => {
    throw new Error("No WebGL");
  };
  await move(ilsa, [2, 2]);
  await gm.do(foe.actor.applyDamage(1));
  expect([green(), table.takeErrors()]).toEqual([["4,5"], []]);
  await move(ilsa, [4, 5]);
  await attack(ana, ilsa, "Longsword", [3, 4]);
  expect([ana.notes()[0], table.takeErrors().length > 0]).toEqual(["Flanking Advantage: flanking with Pim", true]);
  delete grid.highlightPosition;
});
