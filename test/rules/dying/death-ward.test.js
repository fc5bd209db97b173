import { beforeEach, expect, test } from "vitest";
import { cleric } from "../../fixtures/creatures.js";
import { deathWard } from "../../fixtures/dying.js";
import { ana, ben, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { frailHero, hitPoints, hurt, marks } from "./support.js";

const HOUR = 3600;

let hero, caster;

const cast = () => ben.do(ben.activity(caster, "Death Ward").use({ consume: false }, { ...NO_DIALOG }));
const wards = (who = hero) => gm.actor(who).effects.filter(({ name }) => name === "Death Ward").length;

beforeEach(async () => {
  await table.rules("lingering-injuries");
  await ben.join();
  hero = await frailHero();
  const spell = REAL ? await table.compendium("dnd5e.spells", "Death Ward") : deathWard();
  caster = await table.place(cleric({ items: [spell] }), { owner: ben, at: [1, 0] });
});

test("cast on an ally, it leaves her at 1 hit point once, however often it was cast", async () => {
  await ben.target(hero);
  await cast();
  await cast();
  expect(ana.text(".chat-log")).toContain("Ilsa is under Death Ward");
  await hurt(hero, 20);
  expect([hitPoints(hero), marks(hero), wards()]).toEqual([1, [], 0]);
  await hurt(hero, 1);
  expect(marks(hero)).toEqual(["unconscious"]);
});

test.each([
  [8 * HOUR - 1, 1],
  [8 * HOUR, 0],
])("after %i seconds, a blow leaves %i", async (seconds, left) => {
  await ben.target(hero);
  await cast();
  await gm.do(gm.game.time.advance(seconds));
  await hurt(hero, 20);
  expect(hitPoints(hero)).toBe(left);
});

test("cast with no target, its card offers to apply it: to the target, or else to the caster", async () => {
  await cast();
  await ben.click('[data-hr-action="ward"]');
  expect([wards(), wards(caster)]).toEqual([0, 1]);
  await ben.click('[data-hr-action="undo"]');
  await ben.target(hero);
  await ben.click('[data-hr-action="ward"]');
  expect([wards(), wards(caster), ben.find('[data-hr-action="ward"]')]).toEqual([1, 0, null]);
});
