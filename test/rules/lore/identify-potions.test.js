import { beforeEach, describe, expect, test } from "vitest";
import { potionOfPoison, redVial, scholar } from "../../fixtures/lore.js";
import { ana, ben, gm, table } from "../../support/table.js";
import { findings, screenOf } from "./support.js";

async function holding(data) {
  const hero = await table.actor(scholar({ Fighter: 1 }, { items: [data] }), { owner: ana });
  return hero.items.find(({ type }) => type === "consumable");
}

const taste = async (vial) => ana.click('[data-hr-action="taste"]', await ana.openSheet(vial));

describe("identify-potions", () => {
  beforeEach(() => table.rules("identify-potions"));

  test("a taste identifies a potion and uses none of it", async () => {
    const vial = await holding(redVial());
    await taste(vial);
    expect(findings(ana)).toContain("Sefa tastes Red vial: Potion of Vigour.");
    expect([vial.system.identified, vial.system.quantity, vial.system.uses.spent]).toEqual([true, 1, 0]);
  });

  test.each(["potion", "poison"])("a Potion of Poison of type %s keeps its disguise", async (type) => {
    const vial = await holding(potionOfPoison(type));
    await taste(vial);
    expect(findings(ana)).toMatch(/Sefa tastes Red vial: Potion of Healing\.$/);
    expect(findings(gm)).toContain("really Potion of Poison");
    expect(screenOf(ana)).not.toMatch(/poison/i);
    expect(vial.system.identified).toBe(false);
  });

  test("another poison gives nothing away", async () => {
    const vial = await holding(redVial({ type: { value: "poison" } }));
    await taste(vial);
    expect(findings(ana)).toContain("cannot place it");
    expect(screenOf(ana)).not.toMatch(/poison|vigour/i);
  });

  test("the GM says what a poison passes for", async () => {
    const vial = await holding(redVial());
    await gm.fill('[data-hr-action="disguise"]', "<i>Elixir</i>", await gm.openSheet(vial));
    await taste(vial);
    expect([findings(ana).includes("<i>Elixir</i>"), vial.system.identified]).toEqual([true, false]);
  });

  test("only its holder tastes it, and only while the rule is on", async () => {
    await ben.join();
    const vial = await holding(redVial());
    await expect(ben.api.tastePotion(ben.own(vial))).rejects.toThrow();
    await table.rules({ "identify-potions": false });
    await expect(ana.api.tastePotion(ana.own(vial))).rejects.toThrow();
    expect([ana.find("[data-lore]", await ana.openSheet(vial)), vial.system.identified]).toEqual([null, false]);
  });
});
