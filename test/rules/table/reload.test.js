import { expect, test } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { potion } from "../../fixtures/items.js";
import { ana, dice, gm, NO_DIALOG, table } from "../../support/table.js";

test("inspiration, potion-action, potion-market and moonlight come back after the GM reloads", async () => {
  const hero = await table.actor(fighter({ items: [potion()] }), { owner: ana });
  await table.rules({ inspiration: "player", "potion-action": "healing-bonus" }, "potion-market", "moonlight");
  await gm.do(gm.canvas.scene.update({ "flags.house-rules-5e.openSky": true }));
  await gm.do(hero.update({ "system.attributes.inspiration": true }));
  await ana.do(ana.api.declareInspiration(ana.actor(hero)));
  dice(4, 2, 1);
  await gm.do(gm.api.openMarket());

  await gm.reload();
  expect(gm.activity(hero, "Potion of Healing").activation.type).toBe("bonus");
  expect(gm.text('[data-card="market"] [data-grade="0"]')).toContain("4 left");
  dice(3, 12);
  expect((await gm.do(gm.actor(hero).rollSkill({ skill: "ath" }, { ...NO_DIALOG })))[0].total).toBe(16);
  expect(gm.canvas.scene.environment.darknessLevel).toBe(1);
  await table.rules({ moonlight: false });
  expect(gm.canvas.scene.environment.darknessLevel).toBe(0);
});
