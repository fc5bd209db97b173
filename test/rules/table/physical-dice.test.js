import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { weapon } from "../../fixtures/items.js";
import { ana, dice, gm, NO_DIALOG, table } from "../../support/table.js";

const SWITCH = '#players [data-hr-action="physicalDice"]';
const ALLOW = '[data-hr-action="allowDice"]';
const methods = () => ana.game.settings.get("core", "diceConfiguration");

/** Types the faces into Foundry's window for manual rolls, as it asks for them. */
async function typed(rolling, faces) {
  await table.settle();
  while (faces.length) {
    const empty = ana.all(".roll-resolver input").filter((input) => !input.disabled && !input.value);
    expect(empty).not.toEqual([]);
    for (const input of empty) input.value = faces.shift();
    await ana.click('.roll-resolver [type="submit"]');
  }
  return (await ana.do(rolling))[0];
}

describe("physical-dice", () => {
  let hero;
  const damage = (config) => ana.activity(hero, "Maul").rollDamage(config, { ...NO_DIALOG });
  const check = () => ana.actor(hero).rollSkill({ skill: "ath" }, { ...NO_DIALOG });

  beforeEach(async () => {
    hero = await table.actor(fighter({ items: [weapon("Maul", "2d6", "bludgeoning")] }), { owner: ana });
    await table.rules("physical-dice");
  });
  // The setting belongs to the browser, which outlives the world.
  afterEach(() => table.rules({ "physical-dice": false }));

  test("the GM is told of the missing permission once, and grants it with a click", async () => {
    await ana.click(SWITCH);
    expect(ana.notices).toEqual([expect.stringContaining("The GM has been asked")]);
    expect([gm.all(ALLOW).length, ana.find(ALLOW)]).toEqual([1, null]);
    await gm.click(ALLOW);
    expect(gm.text('[data-card="dicePermission"]')).toContain("Every player may");
    await ana.click(SWITCH);
    expect(ana.get(SWITCH).getAttribute("aria-pressed")).toBe("true");
    expect((await typed(check(), [11])).total).toBe(15);
  });

  describe("once switched on", () => {
    beforeEach(async () => {
      await gm.click(ALLOW);
      await ana.click('[data-entry="physicalDice"]', await ana.openSheet(hero));
    });

    test.each([
      ["roll-plus-max", 3 + 5 + 4 + 12],
      ["double-total", 2 * (3 + 5 + 4)],
    ])("a %s critical asks for the normal dice only", async (variant, total) => {
      await table.rules({ "critical-hits": variant });
      expect((await typed(damage({ isCritical: true }), [3, 5])).total).toBe(total);
    });

    test("an explosion asks for each further die", async () => {
      await table.rules("exploding-damage");
      expect((await typed(damage({}), [3, 6, 6, 4])).total).toBe(19 + 4);
    });

    test("a roll that a rule asks for is typed in", async () => {
      await table.rules("deaths-door");
      await gm.do(hero.update({ "system.attributes.hp.value": 5 }));
      await gm.do(hero.applyDamage([{ value: 17, type: "slashing" }]));
      await ana.click('[data-card="question"] [data-hr-action="roll"]');
      await ana.click('.roll-configuration [data-action="normal"]');
      await typed([], [15]);
      expect(hero.statuses.has("hrDeathsDoor")).toBe(true);
    });

    test("a reroll with inspiration is typed in too, while the GM's dice stay digital", async () => {
      await table.rules({ inspiration: "pool" });
      await gm.do(gm.api.startSession());
      dice(2);
      await gm.do(hero.rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
      await typed(
        ana.api.rerollWithInspiration(ana.lastMessage).then(() => []),
        [17],
      );
      expect(gm.lastMessage.rolls[0].total).toBe(21);
    });

    test.each([
      ["a second click", () => ana.click(SWITCH)],
      ["the rule going off", () => table.rules({ "physical-dice": false })],
    ])("%s brings digital dice back", async (_what, undo) => {
      await undo();
      expect(Object.values(methods())).not.toContain("manual");
      dice(5);
      expect((await ana.do(check()))[0].total).toBe(9);
    });
  });
});
