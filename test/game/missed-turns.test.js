// Turns and fights that end while no GM is online. Foundry raises no turn event for them.
import { describe, expect, test } from "vitest";
import { check, save } from "../data-rules/support.js";
import { combatant, fightOf, fill, next, skip } from "../rules/initiative/fight.js";
import { ana, gm, secondGM, table } from "../support/table.js";

const has = (name, status, seat = ana) => combatant(name, seat).actor.statuses.has(status);
const hitPoints = (name) => combatant(name, ana).actor.system.attributes.hp.value;
const hasReaction = (name) => ana.api.turnRecord(combatant(name, ana).actor).reaction;
const react = (name) => ana.do(ana.api.setReaction(combatant(name, ana).actor, false));
const makeCheck = (name) => check(ana, combatant(name, ana), { skill: "ath" }, 10);

const deafenAfterCheck = (until) =>
  save({ id: "world.din", name: "Din", when: "after-check", then: [{ do: "status", status: "deafened", until }] });
const hurtWhen = (when) =>
  save({ id: `world.${when}`, name: when, for: "players", when, then: [{ do: "damage", formula: "1" }] });

test.each([false, true])("what lasted until a turn's end ends when the GM is back (slots: %s)", async (slots) => {
  await table.rules({ "initiative-slots": slots });
  await deafenAfterCheck("turn-end");
  await fightOf({ Ilsa: 15, Snag: 10, Pim: 5 });
  if (slots) await fill("Ilsa");
  await makeCheck("Ilsa");
  await gm.leave();
  await next(ana);
  expect(has("Ilsa", "deafened")).toBe(true);
  await gm.reload();
  expect(has("Ilsa", "deafened")).toBe(false);
});

test("each missed start and end happens once, across a round and however many GMs come", async () => {
  await fightOf({ Ilsa: 15, Pim: 10, Oren: 5 });
  await skip(4);
  await hurtWhen("turn-starts");
  await hurtWhen("turn-ends");
  const names = ["Ilsa", "Pim", "Oren"];
  const before = names.map(hitPoints);
  await gm.leave();
  await next(ana);
  await next(ana);
  await secondGM.reload();
  await gm.join();
  await secondGM.leave();
  expect(names.map((name, index) => before[index] - hitPoints(name))).toEqual([1, 1, 2]);
});

test("turns that the GM passed over are not made up for", async () => {
  await hurtWhen("turn-starts");
  await fightOf({ Ilsa: 15, Pim: 10 });
  const before = hitPoints("Pim");
  await gm.do(gm.game.combat.nextRound());
  await secondGM.join();
  expect(hitPoints("Pim")).toBe(before);
});

test("an effect or a spent reaction from after the missed start of a turn lasts until the next", async () => {
  await table.rules("fumble-opening");
  await deafenAfterCheck("next-turn");
  await fightOf({ Ilsa: 15, Pim: 10, Oren: 8, Snag: 5 });
  for (const name of ["Pim", "Oren"]) await react(name);
  for (const name of ["Pim", "Oren"]) await makeCheck(name);
  await gm.leave();
  await next(ana);
  await makeCheck("Pim");
  await next(ana);
  await next(ana);
  await react("Pim");
  await gm.reload();
  const state = (name) => ({ deafened: has(name, "deafened"), reaction: hasReaction(name) });
  expect([state("Pim"), state("Oren")]).toEqual([
    { deafened: true, reaction: false },
    { deafened: false, reaction: true },
  ]);
  await skip(2);
  expect(state("Pim")).toEqual({ deafened: false, reaction: true });
});

describe("a burst of speed", () => {
  async function rush() {
    await table.rules({ "burst-of-speed": { options: { freeTurns: 0 } } });
    await fightOf({ Pim: 15, Ilsa: 10 });
    await ana.do(ana.api.rush(combatant("Pim", ana)));
  }

  test("leaves its creature winded from a turn that began without the GM", async () => {
    await rush();
    await gm.leave();
    await next(ana);
    await gm.reload();
    expect(has("Pim", "hrWinded")).toBe(true);
  });

  test("and an effect until the fight's end are over, if the GM is cut off on ending the fight", async () => {
    await deafenAfterCheck("fight-end");
    await rush();
    await next();
    await makeCheck("Pim");
    const pim = combatant("Pim", ana).actor;
    table.world.failWrite = () => void gm.disconnect();
    void gm.game.combat.delete();
    await table.settle();
    table.world.failWrite = null;
    expect([ana.game.combats.size, [...pim.statuses].sort()]).toEqual([0, ["deafened", "hrWinded"]]);
    await gm.reload();
    expect([...pim.statuses]).toEqual([]);
  });
});
