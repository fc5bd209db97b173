import { beforeEach, describe, expect, test } from "vitest";
import { dagger } from "../../fixtures/attacks.js";
import { cleric, fighter, goblin, ogre, rogue, wizard } from "../../fixtures/creatures.js";
import { longsword, shortbow } from "../../fixtures/items.js";
import { ana, gm, table } from "../../support/table.js";
import {
  attack,
  confirm,
  DIALOG,
  move,
  openAttack,
  openHud,
  reasonsInDialog,
  setGrid,
  setStatus,
  suggested,
  wallAt,
} from "./attacking.js";

let ilsa, pim, foe;

async function surround() {
  ilsa = await table.place(fighter({ items: [longsword(), dagger(), shortbow()] }), { owner: ana, at: [4, 5] });
  foe = await table.place(goblin(), { at: [5, 5] });
  pim = await table.place(rogue(), { at: [6, 5] });
  await ana.target(foe);
}

const allies = (attacker = ilsa) =>
  ana.api
    .flankingAllies(attacker, foe)
    .map(({ name }) => name)
    .join();
const hints = (seat = ana) => seat.all(".hr-target-hints li").map((hint) => seat.text(hint));

describe("flanking", () => {
  beforeEach(async () => {
    await table.rules("flanking");
    await surround();
  });

  test("it shows on targeting, the dialog preselects it and says why, and the card keeps the reason", async () => {
    expect(hints()).toEqual(["Goblin Advantage in melee: flanking with Pim"]);
    await openAttack(ana, ilsa, "Longsword");
    expect([suggested(ana), reasonsInDialog(ana)]).toEqual(["advantage", ["Advantage: flanking with Pim"]]);
    await confirm(ana, [3, 15]);
    expect(ana.lastMessage.rolls[0].d20.total).toBe(15);
    for (const seat of [ana, gm]) expect(seat.notes()).toEqual(["Flanking Advantage: flanking with Pim"]);
  });

  test("a card does not claim an advantage that the roller turned down", async () => {
    await openAttack(ana, ilsa, "Longsword");
    await confirm(ana, [3], "normal");
    expect(ana.notes()).toEqual([]);
  });

  test("it cancels against disadvantage", async () => {
    await attack(ana, ilsa, "Longsword", [3], { disadvantage: true });
    expect(ana.notes()).toEqual(["Flanking Advantage: flanking with Pim (cancelled out)"]);
  });

  test("a ranged attack gains nothing", async () => {
    await attack(ana, ilsa, "Shortbow", [3]);
    expect(ana.notes()).toEqual([]);
  });

  test("it follows the attack mode in the dialog", async () => {
    await openAttack(ana, ilsa, "Dagger");
    await ana.fill(`${DIALOG} [name=attackMode]`, "thrown");
    expect([suggested(ana), reasonsInDialog(ana)]).toEqual(["normal", []]);
    await confirm(ana, [3, 4], "advantage");
    expect(ana.notes()).toEqual([]);

    await openAttack(ana, ilsa, "Dagger", { attackMode: "thrown" });
    expect(suggested(ana)).toBe("normal");
    await ana.fill(`${DIALOG} [name=attackMode]`, "oneHanded");
    await confirm(ana, [3, 4]);
    expect(ana.notes()).toEqual(["Flanking Advantage: flanking with Pim"]);
  });

  test("moving writes nothing more, and the hint follows", async () => {
    const before = table.world.writes.length;
    await move(pim, [6, 6]);
    expect([table.world.writes.length - before, hints()]).toEqual([1, []]);
    await move(ilsa, [4, 4]);
    expect(hints()).toHaveLength(1);
  });

  test("neither may be incapacitated, dead, down or blind, nor the enemy invisible", async () => {
    const cases = ["stunned", "dead", "blinded"].map((status) => [pim, status]);
    for (const [who, status] of [...cases, [ilsa, "blinded"], [foe, "invisible"]]) {
      await setStatus(who, status);
      expect([status, allies()]).toEqual([status, ""]);
      await setStatus(who, status, false);
      expect(allies()).toBe("Pim");
    }
    await gm.do(pim.actor.update({ "system.attributes.hp.value": 0 }));
    expect(allies()).toBe("");
  });

  test("blindsight sees an invisible enemy", async () => {
    await setStatus(foe, "invisible");
    for (const { actor } of [ilsa, pim])
      await gm.do(actor.update({ "system.attributes.senses.ranges.blindsight": 10 }));
    expect(allies()).toBe("Pim");
  });

  test("a wall that blocks sight breaks it", async () => {
    await wallAt(6);
    expect(allies()).toBe("");
  });

  test("a friendly guard of the GM's helps; a neutral commoner or a hidden ally does not", async () => {
    await move(pim, [6, 5], { hidden: true });
    await table.place(goblin({ name: "Commoner" }), { at: [6, 5], disposition: 0 });
    expect(allies()).toBe("");
    await table.place(goblin({ name: "<b>Guard</b>" }), { at: [6, 5], disposition: 1 });
    await attack(ana, ilsa, "Longsword", [3, 4]);
    expect(ana.notes()).toEqual(["Flanking Advantage: flanking with <b>Guard</b>"]);
    expect(hints()[0]).toContain("<b>Guard</b>");
  });

  test("monsters flank too, and one with secret disposition is not named", async () => {
    await table.place(goblin({ name: "Assassin" }), { at: [3, 5], disposition: -2 });
    await gm.target(ilsa);
    await attack(gm, foe, "Scimitar", [3, 4]);
    expect(ana.notes()).toEqual(["Flanking Advantage: flanking with someone"]);
  });

  test("a target that hovers 5 feet up is not flanked from the ground", async () => {
    await move(foe, [5, 5], { elevation: 5 });
    expect(allies()).toBe("");
  });

  test("with several targets there is advantage only against all of them", async () => {
    await ana.target(foe, await table.place(ogre(), { at: [2, 5] }));
    await attack(ana, ilsa, "Longsword", [3]);
    expect(ana.notes()).toEqual(["Flanking Against Goblin alone there would be advantage: flanking with Pim."]);
  });

  test("without a grid, roughly opposite is enough", async () => {
    await setGrid({ type: 0 });
    await move(pim, [6.1, 5.3]);
    expect(allies()).toBe("Pim");
    await move(pim, [5.4, 6]);
    expect(allies()).toBe("");
  });

  test("with no target, no token or the rule off, the roll goes ahead as usual", async () => {
    await attack(ana, await table.actor(fighter(), { owner: ana }), "Longsword", [3]);
    await table.rules({ flanking: false });
    expect(hints()).toEqual([]);
    await attack(ana, ilsa, "Longsword", [3]);
    await table.rules("flanking");
    expect(hints()).toHaveLength(1);
    await ana.target();
    await attack(ana, ilsa, "Longsword", [3]);
    expect([ana.notes(), hints()]).toEqual([[], []]);
  });

  test("with no target, the dialog says against whom there would be advantage", async () => {
    await ana.target();
    await openAttack(ana, ilsa, "Longsword");
    expect([suggested(ana), reasonsInDialog(ana)]).toEqual([
      "normal",
      ["You have no target. Against Goblin there would be advantage: flanking with Pim."],
    ]);
    await confirm(ana, [3]);
  });

  test("walls count on a scene that this user is not viewing", async () => {
    const elsewhere = await gm.do(gm.scope.Scene.create({ name: "Elsewhere", ownership: { default: 2 } }));
    const [wall] = await wallAt(6, { door: 1 });
    await ana.do(ana.own(elsewhere).view());
    expect(allies()).toBe("");
    await gm.do(wall.update({ ds: gm.CONST.WALL_DOOR_STATES.OPEN }));
    expect(allies()).toBe("Pim");
    const { LIMITED } = gm.CONST.EDGE_SENSE_TYPES ?? gm.CONST.WALL_SENSE_TYPES;
    await gm.do(wall.update({ door: 0, sight: LIMITED }));
    expect(allies()).toBe("Pim");
  });

  test("far tokens' actors are never touched", async () => {
    const far = ana.own(await table.place(goblin(), { at: [15, 15] }));
    Object.defineProperty(far, "actor", { configurable: true, get: () => expect.unreachable() });
    expect([allies(), ana.api.isPressured(foe)]).toEqual(["Pim", true]);
    delete far.actor;
  });
});

describe("pressuring", () => {
  beforeEach(async () => {
    await table.rules("pressuring");
    await surround();
  });

  test("two enemies give everyone advantage, at range too", async () => {
    const yara = await table.place(wizard(), { owner: ana, at: [12, 5] });
    await attack(ana, yara, "Fire Bolt", [3, 4]);
    expect(ana.notes()).toEqual(["Pressuring Advantage: pressured by Ilsa and Pim"]);
    await move(pim, [7, 5]);
    await attack(ana, yara, "Fire Bolt", [3]);
  });

  test.each([
    ["tiny", 2],
    ["lg", 3],
    ["huge", 3],
    ["grg", 5],
  ])("size %s takes %i", async (size, needed) => {
    await move(pim, [12, 12]);
    await gm.do(foe.actor.update({ "system.traits.size": size }));
    for (let count = 1; count < needed; count++) {
      expect(ana.api.isPressured(foe)).toBe(false);
      await table.place(pim.actor, { at: [4 + ((count - 1) % 3), count < 4 ? 4 : 6] });
    }
    expect(ana.api.isPressured(foe)).toBe(true);
  });

  test("the unconscious, and those behind a wall, do not count", async () => {
    await setStatus(await table.place(cleric(), { at: [5, 4] }), "unconscious");
    await wallAt(6);
    expect(ana.api.isPressured(foe)).toBe(false);
  });

  test("the GM declares it from the HUD, however many enemies are next to it; a player cannot", async () => {
    await move(pim, [12, 12]);
    await openHud(gm, foe);
    await gm.click("[data-entry=pressured]");
    expect(hints()).toEqual(["Goblin Advantage: pressured, as the GM has decided"]);
    await move(pim, [6, 5]);
    await gm.click("[data-entry=pressured]");
    expect(hints()).toEqual([]);
    await gm.click("[data-entry=pressured]");
    expect(hints()).toEqual(["Goblin Advantage: pressured by Ilsa and Pim"]);
    await expect(ana.api.declarePressured(ilsa, false)).rejects.toThrow(/GM/);
  });

  test("switching the rule off forgets declarations", async () => {
    await gm.do(gm.api.declarePressured(foe, false));
    await table.rules({ pressuring: false });
    await table.rules("pressuring");
    expect(ana.api.isPressured(foe)).toBe(true);
  });

  test.each([2, 5])("hex grid %i: opposite is flanked, 120° apart only pressured", async (type) => {
    await table.rules("flanking");
    await setGrid({ type });
    const { grid } = gm.canvas.scene;
    const put = (token, q, r) => gm.do(token.update(grid.getTopLeftPoint(grid.getOffset({ q, r, s: -q - r }))));
    await put(foe, 5, 5);
    await put(ilsa, 4, 5);
    await put(pim, 6, 5);
    expect([allies(), ana.api.isPressured(foe)]).toEqual(["Pim", true]);
    await put(pim, 5, 6);
    expect([allies(), ana.api.isPressured(foe)]).toEqual(["", true]);
    await put(pim, 6, 6);
    expect(ana.api.isPressured(foe)).toBe(false);
  });
});

describe("elevation-distance", () => {
  const path = (...points) => points.map(([column, elevation]) => ({ x: column * 100, y: 0, elevation }));
  const labels = (ruler, points) =>
    ruler
      ._labels(points)
      .map(({ distance }) => distance.total)
      .join();

  test("it holds between tokens, in feet or metres, while it is on", async () => {
    const archer = await table.place(rogue(), { at: [0, 0] });
    const bird = await table.place(goblin(), { at: [12, 0], elevation: 20 });
    expect(gm.api.distance(archer, bird)).toBe(60);
    await table.rules("elevation-distance");
    expect(gm.api.distance(archer, bird)).toBe(70);
    await setGrid({ distance: 1.5, units: "m" });
    await move(bird, [6, 0], { elevation: 12 });
    expect(gm.api.distance(archer, bird)).toBe(55);
  });

  test("it holds for both rulers, leg by leg", async () => {
    const { object } = await table.place(rogue());
    await table.rules("elevation-distance");
    for (const ruler of [gm.canvas.controls.ruler, object.ruler])
      expect(labels(ruler, path([0, 0], [12, 20], [18, 60]))).toBe("70,125");
    expect(object.ruler._labels(path([0, 0], [12, 20]))[0].cost.total).toBe("70");
    await table.rules({ "elevation-distance": false });
    expect(labels(gm.canvas.controls.ruler, path([0, 0], [12, 20]))).toBe("60");
  });

  test("whether two spaces touch is unchanged", async () => {
    await table.rules("elevation-distance", "pressuring");
    await surround();
    await move(foe, [5, 5], { elevation: 5 });
    expect([gm.api.distance(ilsa, foe), gm.api.isPressured(foe)]).toEqual([7.5, true]);
  });
});

describe("a scene's units", () => {
  test.each([
    ["metros", 1.5, 30, "metres"],
    ["Felder", 1, 30, "5 feet each"],
  ])("“%s” on squares of %d make six squares %d feet, and the GM is told", async (units, distance, feet, told) => {
    await table.rules("pressuring", "flanking");
    const archer = await table.place(rogue(), { owner: ana });
    const bird = await table.place(goblin(), { at: [6, 0] });
    await setGrid({ distance, units });
    expect(ana.api.distance(archer, bird)).toBe(feet);
    expect([gm.notices, ana.notices]).toEqual([[expect.stringContaining(told)], []]);
  });

  test("nothing is said of units that are known", async () => {
    await table.rules("pressuring");
    await setGrid({ distance: 1.5, units: "m" });
    expect(gm.notices).toEqual([]);
  });
});
