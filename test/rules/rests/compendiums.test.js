// All the armor and food that the real system ships. The expected lists are model-labelled.
import { describe, expect, test } from "vitest";
import { fighter, group } from "../../fixtures/creatures.js";
import { shipped } from "../equipment/shipped.js";
import { ana, gm, REAL, table } from "../../support/table.js";
import { beginRest, cancelRest } from "./resting.js";

const OVER_20_LB = /Scale Mail|Plate|Ring Mail|Chain Mail|Splint|Armor of (Inv|V)ulnerability|Demon Armor/;

/** Rations and pints in one of each. */
const PROVISIONS = {
  "dnd5e.items": { Feed: [0, 0], Rations: [1, 0], Waterskin: [0, 4] },
  "dnd5e.equipment24": {
    Rations: [1, 0],
    "Water (Pint)": [0, 1],
    "Water, fresh (Pint)": [0, 1],
    "Water, salt (Pint)": [0, 0],
  },
};

/** A player character for each item, who carries just that. */
function bearersOf(items) {
  const ownership = { [ana.id]: 3 };
  return gm.do(
    gm.scope.Actor.createDocuments(items.map((item) => fighter({ name: item.name, items: [item], ownership }))),
  );
}

describe.runIf(REAL).each(Object.keys(PROVISIONS))("%s", (pack) => {
  test("sleeping-in-armor asks about scale mail, half plate and heavy armor, magical or not", async () => {
    await ana.leave();
    await table.rules("sleeping-in-armor");
    const armors = await shipped(pack, "equipment", "light", "medium", "heavy", "shield");
    for (const { system } of armors) system.equipped = true;
    const sleepers = await bearersOf(armors);
    await beginRest(gm, await table.actor(group(...sleepers)), "long");
    const asked = gm.all('[data-question="armorOn"]').map((box) => gm.text("strong", box.closest("[data-sleeper]")));
    expect(asked.sort()).toEqual(
      armors
        .map(({ name }) => name)
        .filter((name) => OVER_20_LB.test(name))
        .sort(),
    );
    await cancelRest(gm);
  });

  test("food-and-water knows rations and fresh water, loose or in a pack", async () => {
    await table.rules("food-and-water");
    const foods = await shipped(pack, "consumable", "food");
    const bearers = await bearersOf(foods);
    await gm.do(gm.api.openDesk());
    for (const [index, { uuid }] of bearers.entries()) {
      const { name, system } = foods[index];
      const [rations, gallons] = gm
        .all(`.hr-provisions [data-actor="${uuid}"] td`)
        .map((cell) => Number(gm.text(cell)));
      expect([rations, gallons * 8], name).toEqual(PROVISIONS[pack][name].map((each) => each * system.quantity));
    }
    expect(new Set(foods.map(({ name }) => name))).toEqual(new Set(Object.keys(PROVISIONS[pack])));
  });
});
