import { expect, test } from "vitest";
import { fighter, goblin } from "../fixtures/creatures.js";
import { answer, frailHero, hurt, marks, typeAnswer } from "../rules/dying/support.js";
import { ana, gm, table } from "../support/table.js";
import { enable, running, set, told } from "./support.js";

enable("lib-wrapper", "custom-dnd5e");

const custom = (key, value) => set("custom-dnd5e", key, value);

test("with its defaults, the rules run and nobody is told", async () => {
  await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
  expect([running(), told()]).toEqual([
    expect.arrayContaining(["non-lethal", "critical-hits", "initiative-slots"]),
    [],
  ]);
});

test.each([
  ["non-lethal", "apply-dead", true, "Apply Dead", false],
  ["critical-hits", "use-average-damage", "both", "Use Average Damage", false],
  ["critical-hits", "use-average-damage", "npc", "Use Average Damage", true],
  ["non-lethal", "use-average-damage", "character", "Use Average Damage", false],
  ["minions", "use-average-damage", "npc", "Use Average Damage", true],
  ["level-up-hit-points", "level-up-hit-points-reroll-minimum-value", 3, "Rolling Hit Points", false],
  ["initiative-slots", "reroll-initiative-each-round", "rerollAll", "Reroll Initiative", false],
])("%s with %s at %s: the GM is told of %s, and it runs: %s", async (rule, key, value, setting, runs) => {
  await table.rules(rule);
  await custom(key, value);
  table.dice.strict = false;
  const [{ ok, text }] = (await gm.do(gm.api.checkWorld())).rules;
  expect([ok, running(ana).includes(rule), told(ana)]).toEqual([runs, runs, []]);
  expect(told()).toEqual([expect.stringContaining(`Custom D&D 5e (${setting}`)]);
  expect(text).toContain(setting);
});

test("a creature that both mark at 0 has each mark once", async () => {
  await table.rules("secret-death-saves");
  await custom("apply-dead", true);
  await custom("apply-unconscious", true);
  const [hero, foe] = [await table.place(fighter(), { owner: ana }), await table.place(goblin())];
  await hurt(hero, 50);
  await hurt(foe, 10);
  expect([marks(hero), marks(foe)]).toEqual([["unconscious"], ["dead"]]);
});

test("its target for death saves holds for a prompt, rolled or typed", async () => {
  await table.rules("secret-death-saves");
  await custom("death-saves-target-value", 15);
  const hero = await frailHero();
  await hurt(hero, 5);
  for (const reply of [() => typeAnswer(15), () => typeAnswer(14), () => answer(gm, 14)]) {
    await ana.do(ana.actor(hero).rollDeathSave());
    await reply();
  }
  expect(gm.api.deathSaveTally(gm.actor(hero))).toEqual({ successes: 1, failures: 2 });
  expect(told()).toEqual([expect.stringContaining("Target Value")]);
});
