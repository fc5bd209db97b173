// Ilsa has +7 to hit, +0 in History, +1 to initiative and a speed of 30 feet.
import { describe, expect, test } from "vitest";
import { attack, attributes, check, edit } from "../../data-rules/support.js";
import { fighter, ogre, wizard } from "../../fixtures/creatures.js";
import { deathSave } from "../../own-rules/play.js";
import { transform } from "../../support/shapes.js";
import { ana, dice, gm, REAL, table } from "../../support/table.js";
import { premade } from "../../sweeps/premades.js";

const exhaust = (who, levels) => edit(who, { "system.attributes.exhaustion": levels });
const speedOf = (who) => attributes(who).movement.speed;

describe.for(["modern", "legacy"])("under the %s rules", (edition) => {
  async function seat(data, options = {}) {
    await gm.do(gm.game.settings.set("dnd5e", "rulesVersion", edition));
    for (const client of [gm, ana]) await client.reload();
    const token = await table.place(data, { owner: ana });
    await table.rules({ "flat-exhaustion": { options } });
    return token;
  }

  test("five levels take 5 from each d20 test, and nothing else", async () => {
    const ilsa = await seat(fighter());
    await exhaust(ilsa, 5);
    const roll = await attack(ana, ilsa, "Longsword", 10);
    expect([roll.total, ana.notes(roll.parent).join()]).toEqual([10 + 7 - 5, expect.stringMatching(/5: exhaustion 5/)]);
    expect((await check(ana, ilsa, { skill: "his" }, 10)).total).toBe(10 - 5);
    expect([speedOf(ilsa), attributes(ilsa).hp.max]).toEqual([30, 44]);
    const combat = await table.fight([[ilsa, null]], { start: false });
    dice(10);
    await gm.do(combat.rollAll());
    expect(combat.combatants.contents[0].initiative).toBe(10 + 1 - 5);
    await edit(ilsa, { "system.attributes.hp.value": 0 });
    expect((await deathSave(ana, ilsa, 12)).total).toBe(12 - 5);
  });

  test("the table's numbers count, an immune creature is spared, and switching it off restores dnd5e's", async () => {
    const oren = await seat(wizard(), { rolls: 0, spellDC: 2, feet: 10 });
    const { dc } = attributes(oren).spell;
    const numbers = () => [attributes(oren).spell.dc, speedOf(oren)];
    await exhaust(oren, 2);
    expect(numbers()).toEqual([dc - 4, 10]);
    await edit(oren, { "system.traits.ci.value": ["exhaustion"] });
    expect(numbers()).toEqual([dc, 30]);
    await edit(oren, { "system.traits.ci.value": [] });
    await table.rules({ "flat-exhaustion": false });
    expect(numbers()).toEqual([dc, edition === "modern" ? 30 - 2 * 5 : 30 / 2]);
  });
});

test("initiative that is rolled in its dialog has the penalty once", async () => {
  const ilsa = await table.place(fighter(), { owner: ana });
  await table.rules("flat-exhaustion");
  await exhaust(ilsa, 2);
  const combat = await table.fight([[ilsa, null]], { start: false });
  dice(10);
  await ana.do(ana.actor(ilsa).rollInitiativeDialog({}, { configure: false }));
  expect(combat.combatants.contents[0].initiative).toBe(10 + 1 - 2);
});

test("it follows a creature into another shape, and holds after a reload", async () => {
  const data = REAL ? await premade({ edition: 2024, className: "fighter", level: 1 }) : fighter();
  const hero = await table.place(data, { owner: ana });
  await table.rules("flat-exhaustion");
  await exhaust(hero, 2);
  const form = await transform(ana, hero, ogre());
  await ana.reload();
  const { total } = ana.actor(form).system.skills.his;
  expect((await check(ana, form, { skill: "his" }, 10)).total).toBe(10 + total - 2);
});

test("the handout names only the penalties that the table uses", async () => {
  await table.rules({ "flat-exhaustion": { options: { spellDC: 0, feet: 5 } } });
  await ana.do(ana.api.openHandout());
  expect(ana.text("#house-rules-handout")).toContain("costs you 1 on d20 tests and 5 feet of speed.");
});
