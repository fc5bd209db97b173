import { beforeEach, expect, test } from "vitest";
import { cleric, fighter, goblin } from "../../fixtures/creatures.js";
import { feature, greataxe } from "../../fixtures/items.js";
import { applyDamage, attackFromCard, rollDamage } from "../../support/rolls.js";
import { ana, gm, table } from "../../support/table.js";

const CRITICAL = { isCritical: true };

let hero, foe;

const set = (rule, options, variant) => table.rules({ [rule]: { options, variant } });

/** Ilsa deals 1d8+4, and the goblin 1d6+2. */
beforeEach(async () => {
  hero = await table.place(fighter(), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
});

test("better criticals for players only leave monsters the book's, whose dice still explode", async () => {
  await table.rules("exploding-damage", { "critical-hits": { options: { appliesTo: "players" } } });
  expect(await rollDamage(ana, hero, "Longsword", [8], CRITICAL)).toEqual({ slashing: 8 + 4 + 8 });
  expect(await rollDamage(gm, foe, "Scimitar", [6, 1, 2], CRITICAL)).toEqual({ slashing: 9 + 2 });
  await set("exploding-damage", { appliesTo: "players", once: true });
  expect(await rollDamage(gm, foe, "Scimitar", [6])).toEqual({ slashing: 8 });
  table.dice.strict = false;
  expect((await gm.do(gm.api.checkWorld())).rules.filter(({ ok }) => !ok)).toHaveLength(0);
});

test.each([
  ["roll-plus-max", 5 + 7 + 4 + 24],
  ["double-total", 2 * (5 + 7 + 4)],
])("under %s, the die that only a critical adds can count like the others", async (variant, total) => {
  await set("critical-hits", { extrasToo: true }, variant);
  const savage = await table.actor(fighter({ items: [greataxe()], "flags.dnd5e.meleeCriticalDamageDice": 1 }));
  expect(await rollDamage(gm, savage, "Greataxe", [5, 7], CRITICAL)).toEqual({ slashing: total });
});

test("dice can explode only once, and healing too", async () => {
  await set("exploding-damage", { once: true, healing: true });
  expect(await rollDamage(ana, hero, "Longsword", [8, 8])).toEqual({ slashing: 20 });
  expect(await rollDamage(gm, await table.actor(cleric()), "Cure Wounds", [8, 2])).toEqual({ healing: 13 });
});

test("a critical can cost one level, and the card says so", async () => {
  await set("exhausting-critical", { levels: 1 });
  const { attack } = await attackFromCard(ana, hero, "Longsword", [12]);
  expect(ana.text('[data-hr-action="makeCritical"]')).toBe("Make it critical (1 exhaustion)");
  await ana.click('[data-hr-action="makeCritical"]');
  expect(hero.actor.system.attributes.exhaustion).toBe(1);
  expect(gm.notes(attack)).toEqual(["Exhausting critical A critical hit, for one level of exhaustion."]);
});

test("a critical hit in a rage can be held back, if the table allows both", async () => {
  await set("non-lethal", { criticalsKill: false, rageKills: false });
  const rage = { ...feature("Rage"), effects: [{ name: "Rage", transfer: true }] };
  await gm.do(hero.actor.createEmbeddedDocuments("Item", [rage]));
  await attackFromCard(ana, hero, "Longsword", [20]);
  await ana.click('[data-hr-action="once"]');
  await rollDamage(ana, hero, "Longsword", [8, 8], CRITICAL);
  await applyDamage(ana.lastMessage, foe);
  expect(["dead", "stable"].map((status) => foe.actor.statuses.has(status))).toEqual([false, true]);
});

test("the share for bloodied, and whom it is for, change the markers at once", async () => {
  const marked = () => [hero, foe].map(({ actor }) => actor.effects.has("houseRulesBloody"));
  await gm.do(Promise.all([hero.actor.applyDamage(24), foe.actor.applyDamage(6)]));
  await table.rules("bloodied");
  expect(marked()).toEqual([true, true]);
  await set("bloodied", { percent: 25 });
  expect(marked()).toEqual([false, true]);
  await set("bloodied", { percent: 50, appliesTo: "players" });
  expect(marked()).toEqual([true, false]);
});

test("minions can roll their damage", async () => {
  await set("minions", { average: false });
  await gm.do(gm.api.setMinions(foe));
  expect(await rollDamage(gm, foe, "Scimitar", [1])).toEqual({ slashing: 3 });
});

test("switching bloodied and minions on makes the actor of no token but the one that is hurt", async () => {
  const base = await table.actor(goblin({ "flags.house-rules-5e.minion": true }));
  const plain = foe.baseActor;
  const token = ({ id }, hp) => ({ actorId: id, delta: hp ? { system: { attributes: { hp } } } : {} });
  const tokens = [token(base), token(plain), token(plain, { value: 9, max: 9 }), token(plain, { value: 2 })];
  const cave = await gm.do(gm.scope.Scene.create({ name: "Cave", tokens }));
  await gm.leave();
  await gm.join();
  await gm.do(gm.canvas.scene.tokens.map(({ actor }) => actor));
  const before = gm.game._tokenActorsBuilt;
  await table.rules("bloodied", "minions");
  expect(gm.game._tokenActorsBuilt - before).toBe(1);
  const actors = gm.own(cave).tokens.map(({ actor }) => actor);
  expect([actors[0].system.attributes.hp.max, actors[3].statuses.has("bloodied")]).toEqual([1, true]);
});
