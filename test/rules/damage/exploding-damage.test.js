import { beforeEach, describe, expect, test } from "vitest";
import { cleric, fighter, goblin } from "../../fixtures/creatures.js";
import { potion, weapon } from "../../fixtures/items.js";
import { rollDamage } from "../../support/rolls.js";
import { ana, dice, gm, NO_DIALOG, table } from "../../support/table.js";

async function deal(formula, faces, config) {
  const hero = await table.actor(
    fighter({ items: [weapon("Oddity", formula, "slashing")], "system.abilities.str.value": 10 }),
    { owner: ana },
  );
  return rollDamage(ana, hero, "Oddity", faces, config);
}

describe("exploding-damage", () => {
  beforeEach(() => table.rules("exploding-damage"));

  test("2d6 rolling 3, 6, then 6, then 4 deals 19, and the card says why", async () => {
    expect(await deal("2d6", [3, 6, 6, 4])).toEqual({ slashing: 19 });
    expect(gm.notes()).toEqual(["Exploding damage A die on its highest face rolls again."]);
    expect(await deal("2d6", [3, 5])).toEqual({ slashing: 8 });
    expect(gm.notes()).toEqual([]);
  });

  test.each([
    ["1d1", [1], { slashing: 1 }],
    ["1d6xo", [6, 6], { slashing: 12 }],
    ["(1d4 + 1) * 2", [4, 1], { slashing: 12 }],
    ["max(1d4, 2)", [4, 3], { slashing: 7 }],
    ["2d6kh", [6, 2, 1], { slashing: 7 }],
    ["1d6r1", [1, 6, 2], { slashing: 8 }],
    ["2d6min3 + 3", [1, 6, 1], { slashing: 15 }],
    ["(2d6min3 + 3)", [1, 6, 1], { slashing: 15 }],
    ["2d6r1min3", [1, 6, 2, 2], { slashing: 12 }],
    ["1d8 - 1d4", [7, 4], { slashing: 3 }],
    ["1d4[fire] + 1d4[healing]", [4, 1, 4], { fire: 5, healing: 4, slashing: 0 }],
  ])("%s rolling %j", async (formula, faces, dealt) => {
    expect(await deal(formula, faces)).toEqual(dealt);
  });

  test("an unlinked monster's dice explode too", async () => {
    expect(await rollDamage(gm, await table.place(goblin()), "Scimitar", [6, 1])).toEqual({ slashing: 9 });
  });

  test("healing, temporary hit points, hit dice and d20 tests do not", async () => {
    const hero = await table.actor(cleric({ "system.attributes.hp.value": 1 }));
    await gm.do(hero.createEmbeddedDocuments("Item", [potion("Courage", "1d4", "temphp")]));
    expect(await rollDamage(gm, hero, "Cure Wounds", [8])).toEqual({ healing: 11 });
    expect(await rollDamage(gm, hero, "Courage", [4])).toEqual({ temphp: 4 });
    dice(8, 20);
    const [[hitDie], [check]] = [
      await hero.rollHitDie(),
      await hero.rollAbilityCheck({ ability: "int" }, { ...NO_DIALOG }),
    ];
    expect([hitDie.total, check.total]).toEqual([10, 20]);
  });

  test("on a critical: by the book both dice explode; under critical-hits none, or with the option the rolled ones", async () => {
    const critical = { isCritical: true };
    expect(await deal("1d6", [6, 6, 1, 2], critical)).toEqual({ slashing: 15 });
    await table.rules({ "critical-hits": "roll-plus-max" });
    expect(await deal("1d6", [6], critical)).toEqual({ slashing: 12 });
    await table.rules({ "exploding-damage": { options: { onCriticals: true } } });
    expect(await deal("1d6", [6, 2], critical)).toEqual({ slashing: 8 + 6 });
    await table.rules({ "critical-hits": "double-total" });
    expect(await deal("1d6", [6, 2], critical)).toEqual({ slashing: 16 });
  });
});
