import { beforeEach, describe, expect, test } from "vitest";
import { copiedScroll, gravebite, identify, potionOfPoison, scholar } from "../../fixtures/lore.js";
import { ana, ben, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { findings, screenOf, undo } from "./support.js";

const PICK = '[data-lore="identify"] select';
const IDENTIFY = '[data-lore="identify"] [data-hr-action="identify"]';

const wizard = (...items) => table.actor(scholar({ Wizard: 5 }, { items }), { owner: ana });
const choices = (seat) => seat.all(`${PICK} option`).map((option) => seat.text(option));

async function cast(hero, name = "Identify") {
  return (await ana.do(ana.activity(hero, name).use({ consume: false }, { ...NO_DIALOG }))).message;
}

async function touch(item) {
  await ana.fill(PICK, item.uuid);
  await ana.click(IDENTIFY);
}

describe("identify-items: the Identify spell", () => {
  beforeEach(() => table.rules("identify-items"));

  test("the caster picks one item, and learns all but its curse with no check", async () => {
    const hero = await wizard(identify(), gravebite(), gravebite({ unidentified: { name: "Rusty sword" } }));
    const sword = hero.items.getName("Frosted sword");
    await ben.join();
    await cast(hero);
    expect([choices(ana), ben.find(PICK)]).toEqual([["Frosted sword", "Rusty sword"], null]);
    await touch(sword);
    expect(findings(ana)).toMatch(/\+1 to attack.*extra 1d6 Cold damage\. Identified: Gravebite Blade\.$/);
    expect([sword.system.identified, ana.find(PICK)]).toEqual([true, null]);
    expect(screenOf(ana)).not.toMatch(/curse|hungers/i);
  });

  test("it works from a scroll, on an ally's artifact", async () => {
    const ally = await table.actor(scholar({ Fighter: 1 }, { items: [gravebite({ rarity: "artifact" })] }), {
      owner: ben,
    });
    const sword = ally.items.getName("Frosted sword");
    await cast(await wizard(copiedScroll("Identify", 1)), "Spell Scroll: Identify");
    await touch(sword);
    expect(sword.system.identified).toBe(true);
  });

  test("it shows a poison that has passed for a potion", async () => {
    await table.rules("identify-potions");
    const hero = await wizard(identify(), potionOfPoison());
    const vial = hero.items.getName("Red vial");
    await ana.do(ana.api.tastePotion(ana.own(vial)));
    await cast(hero);
    expect(choices(ana)).toEqual(["Potion of Healing"]);
    await touch(vial);
    expect(ana.own(vial).name).toBe("Potion of Poison");
  });

  test("the GM takes it back, and the caster picks again", async () => {
    const hero = await wizard(identify(), gravebite());
    const sword = hero.items.getName("Frosted sword");
    await cast(hero);
    await touch(sword);
    await undo(gm);
    expect([sword.system.identified, choices(ana)]).toEqual([false, ["Frosted sword"]]);
  });

  test("a table can leave the spell to the GM", async () => {
    await table.rules({ "identify-items": { options: { spell: false } } });
    await cast(await wizard(identify(), gravebite()));
    expect(ana.find(PICK)).toBeNull();
  });

  test.runIf(REAL).each(["dnd5e.spells", "dnd5e.spells24"])("the spell of %s", async (pack) => {
    const hero = await wizard(await table.compendium(pack, "Identify"), gravebite());
    await cast(hero);
    await touch(hero.items.getName("Frosted sword"));
    expect(findings(ana)).toContain("Identified: Gravebite Blade.");
  });
});
