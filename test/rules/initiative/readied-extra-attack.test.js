import { beforeEach, describe, expect, test } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { characterClass, feature, greatclub, longsword } from "../../fixtures/items.js";
import { ana, ben, dice, gm, REAL, table } from "../../support/table.js";
import { combatant, fightOf, fill, next } from "./fight.js";

const WEAPON = '[data-card="readied"] [data-hr-action="attack"]';
const veteran = (levels = 5) => ({
  items: [characterClass("Fighter", levels, "d10"), longsword(), feature("Extra Attack")],
});
const shown = (name) => combatant(name, ana).actor.statuses.has("hrReadied");

async function attack(seat) {
  await seat.click(WEAPON);
  dice(10);
  await seat.click('.roll-configuration [data-action="normal"]');
}

describe("readied-extra-attack", () => {
  beforeEach(() => table.rules("readied-extra-attack"));

  test("with the GM away, attacks lapse at a missed turn's start unless they were readied after it", async () => {
    await fightOf({ Pim: 20, Ilsa: 15, Oren: 12, Snag: 10 }, { changes: { Ilsa: veteran(), Oren: veteran() } });
    const ready = (name) => ana.do(ana.api.readyAttacks(combatant(name, ana).actor));
    await ready("Oren");
    await gm.leave();
    await next(ana);
    await ready("Ilsa");
    await next(ana);
    await gm.reload();
    expect([shown("Ilsa"), shown("Oren")]).toEqual([true, false]);
  });

  test("a warlock with Devouring Blade readies three attacks", async () => {
    const named = (name) => (REAL ? table.compendium("dnd5e.classes24", name) : feature(name));
    const items = [longsword(), await named("Thirsting Blade"), await named("Devouring Blade")];
    await fightOf({ Ilsa: 15, Snag: 10 }, { changes: { Ilsa: { items } } });
    await ana.do(ana.api.readyAttacks(combatant("Ilsa", ana).actor));
    await attack(ana);
    expect(gm.text('[data-card="readied"]')).toContain("Attacks made: 1 of 3");
  });

  test.each([
    [5, 2],
    [11, 3],
  ])("a fighter %i readies by name, and one reaction makes all %i attacks", async (levels, attacks) => {
    await fightOf({ Ilsa: 15, Snag: 10 }, { changes: { Ilsa: veteran(levels) } });
    const sheet = await ana.openSheet(combatant("Ilsa"));
    expect(ana.text('[data-entry="ready"]', sheet)).toBe("Ready Extra Attack");
    await ana.click('[data-entry="ready"]', sheet);
    await next(ana);
    expect(shown("Ilsa")).toBe(true);
    for (let made = 0; made < attacks; made++) await attack(ana);
    expect(gm.text('[data-card="readied"]')).toContain(`Attacks made: ${attacks} of ${attacks}`);
    expect([shown("Ilsa"), ana.find(WEAPON), gm.game.messages.filter(({ rolls }) => rolls.length).length]).toEqual([
      false,
      null,
      attacks,
    ]);

    await ana.click('[data-entry="ready"]', sheet);
    await ana.click(WEAPON);
    expect(ana.notices).toEqual([expect.stringContaining("cannot take a reaction")]);
  });

  test("it lapses when their next turn starts, in whichever slot that is", async () => {
    await table.rules("initiative-slots");
    await fightOf({ Ilsa: 15, Pim: 10 }, { changes: { Ilsa: veteran() } });
    await fill("Ilsa");
    await ana.do(ana.api.readyAttacks(combatant("Ilsa", ana).actor));
    await next();
    await next();
    await fill("Pim");
    expect([shown("Ilsa"), !!ana.find(WEAPON)]).toEqual([true, true]);
    await next();
    expect([shown("Ilsa"), ana.find(WEAPON)]).toEqual([false, null]);
  });

  test("a monster readies Multiattack on a card that players do not see", async () => {
    await fightOf({ Ogre: 15, Pim: 10 }, { changes: { Ogre: { items: [greatclub(), feature("Multiattack")] } } });
    await gm.do(gm.api.readyAttacks(combatant("Ogre").actor));
    await next();
    expect([shown("Ogre"), ana.find('[data-card="readied"]')]).toEqual([true, null]);
    await attack(gm);
    await attack(gm);
    expect(gm.text('[data-card="readied"]')).toContain("Attacks made: 2.");
  });

  test("it is refused without the feature or the character, and ends with the rule", async () => {
    await ben.join();
    await fightOf({ Ilsa: 15, Pim: 10 }, { changes: { Ilsa: veteran() } });
    await expect(ana.api.readyAttacks(combatant("Pim", ana).actor)).rejects.toThrow(
      "neither Extra Attack nor Multiattack",
    );
    await expect(ben.api.readyAttacks(combatant("Ilsa", ben).actor)).rejects.toThrow("that you own");
    await ana.do(ana.api.readyAttacks(combatant("Ilsa", ana).actor));
    await table.rules({ "readied-extra-attack": false });
    expect(shown("Ilsa")).toBe(false);
  });

  test.runIf(REAL)("it knows the system's features of both editions", async () => {
    const owners = [];
    for (const pack of ["dnd5e.monsters", "dnd5e.actors24"]) owners.push(await table.compendium(pack, "Brown Bear"));
    for (const pack of ["dnd5e.classfeatures", "dnd5e.classes24"])
      owners.push(fighter({ items: [await table.compendium(pack, "Extra Attack")] }));
    for (const data of owners) {
      const actor = await table.actor(data);
      await gm.do(gm.api.readyAttacks(actor));
      expect(actor.statuses.has("hrReadied")).toBe(true);
    }
  });
});
