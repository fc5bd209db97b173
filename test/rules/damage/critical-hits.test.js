import { beforeEach, describe, expect, test } from "vitest";
import { cleric, fighter, ogre, rogue, wizard } from "../../fixtures/creatures.js";
import { greataxe, longsword, weapon } from "../../fixtures/items.js";
import { damageByType, rollDamage } from "../../support/rolls.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../../support/table.js";

const strength = (modifier) => ({ "system.abilities.str.value": 10 + 2 * modifier });
const SAVAGE = { "flags.dnd5e.meleeCriticalDamageDice": 1 };

async function critical(item, faces, changes) {
  const hero = await table.actor(fighter({ items: [item], ...changes }), { owner: ana });
  return rollDamage(ana, hero, item.name, faces, { isCritical: true });
}

/** A weapon whose damage is exactly this formula. */
const dealing = (formula) => [weapon("Oddity", formula, "slashing"), strength(0)];

describe("critical-hits: roll-plus-max", () => {
  beforeEach(() => table.rules({ "critical-hits": "roll-plus-max" }));

  test("1d8+4 rolling 6 deals 18, and the card says why", async () => {
    expect(await critical(longsword(), [6])).toEqual({ slashing: 18 });
    for (const seat of [ana, gm]) expect(seat.notes()).toEqual(["Critical hits +8, the maximum of the dice."]);
  });

  test("2d6+5 adds 12", async () => {
    expect(await critical(weapon("Maul", "2d6", "bludgeoning"), [1, 2], strength(5))).toEqual({
      bludgeoning: 3 + 5 + 12,
    });
  });

  test("a bonus die is rolled and not maximised", async () => {
    expect(await critical(greataxe(), [5, 7], { ...strength(3), ...SAVAGE })).toEqual({ slashing: 27 });
  });

  test("so is damage that only a critical adds", async () => {
    expect(await critical(longsword({ criticalBonus: "2d6[necrotic]" }), [6, 1, 2])).toEqual({
      slashing: 18,
      necrotic: 3,
    });
  });

  test("each damage type keeps its share", async () => {
    expect(await critical(longsword({ extra: [["2d6", "fire"]] }), [2, 1, 4], strength(3))).toEqual({
      slashing: 13,
      fire: 17,
    });
  });

  test.each([
    ["(1d6 + 2) * 2", [3], 10 + 12],
    ["(1d6 + 1d4)", [1, 1], 2 + 10],
    ["(1 + 2)d4", [1, 1, 1], 3 + 12],
    ["(1d2)d6", [1, 3], 3 + 12],
    ["2d10kh", [3, 4], 4 + 10],
    ["4d6dl", [1, 2, 3, 4], 9 + 18],
    ["2d6r<=2", [1, 3, 4], 7 + 12],
    ["1d8max5", [2], 2 + 5],
    ["1d6x", [6, 1], 7 + 6],
    ["floor(1d6 / 2)", [5], 2 + 3],
    ["1d8 - 1d4", [6, 2], 4 + 8],
  ])("%s adds the most that its dice can give", async (formula, faces, total) => {
    const [item, changes] = dealing(formula);
    expect(await critical(item, faces, changes)).toEqual({ slashing: total });
  });

  test("it does not stack with the system's own settings", async () => {
    for (const key of ["criticalDamageMaxDice", "criticalDamageModifiers"])
      await gm.do(gm.game.settings.set("dnd5e", key, true));
    expect(await critical(longsword(), [6])).toEqual({ slashing: 18 });
  });

  test("a normal hit is untouched", async () => {
    const hero = await table.actor(fighter(SAVAGE), { owner: ana });
    expect(await rollDamage(ana, hero, "Longsword", [6])).toEqual({ slashing: 10 });
    expect(ana.notes()).toEqual([]);
  });

  test("it holds for monsters, spells and Sneak Attack, but not for healing", async () => {
    const crit = { isCritical: true };
    expect(await rollDamage(gm, await table.place(ogre()), "Greatclub", [1, 2], crit)).toEqual({ bludgeoning: 7 + 16 });
    expect(await rollDamage(gm, await table.actor(wizard()), "Fire Bolt", [3], crit)).toEqual({ fire: 13 });
    expect(await rollDamage(gm, await table.actor(rogue()), "Sneak Attack", [1, 2, 3], crit)).toEqual({
      piercing: 6 + 18,
    });
    expect(await rollDamage(gm, await table.actor(cleric()), "Cure Wounds", [2], crit)).toEqual({ healing: 5 });
  });

  describe("through the roll dialog", () => {
    async function viaDialog(bonus, button, faces) {
      const hero = await table.actor(fighter(strength(3)), { owner: ana });
      const rolling = ana.activity(hero, "Longsword").rollDamage({ isCritical: true });
      await table.settle();
      await ana.fill('[name="roll.0.situational"]', bonus);
      dice(...faces);
      await ana.click(`.roll-configuration [data-action="${button}"]`);
      return damageByType(ana, await rolling);
    }

    test("dice typed into it keep their type", async () => {
      expect(await viaDialog("2d6[radiant]", "critical", [4, 2, 5])).toEqual({ slashing: 15, radiant: 19 });
    });

    test("after an edit, Normal adds no maximum", async () => {
      expect(await viaDialog("1", "normal", [4])).toEqual({ slashing: 8 });
    });

    test("after an edit, Critical adds exactly one", async () => {
      expect(await viaDialog("1", "critical", [4])).toEqual({ slashing: 16 });
    });
  });

  test.each([
    ["a 19 with a threshold of 19", 19, {}, [19], 18],
    ["disadvantage on 20 and 9", null, { disadvantage: true }, [20, 9], 10],
  ])("the card's damage button follows the attack: %s", async (name, threshold, config, faces, total) => {
    const hero = await table.actor(fighter({ items: [longsword({ threshold })] }), { owner: ana });
    const attack = ana.activity(hero, "Longsword");
    const { message } = await ana.do(attack.use({ subsequentActions: false }, NO_DIALOG));
    dice(...faces, 6);
    await ana.do(attack.rollAttack({ ...config, event: { target: ana.card(message) } }, NO_DIALOG));
    await ana.click('[data-action="rollDamage"]', ana.card(message));
    await ana.click(".roll-configuration button[autofocus]");
    expect(ana.lastMessage.rolls[0].total).toBe(total);
  });

  test.runIf(REAL).each(["dnd5e.items", "dnd5e.equipment24"])("the greatsword of %s", async (pack) => {
    expect(await critical(await table.compendium(pack, "Greatsword"), [1, 2])).toEqual({ slashing: 3 + 4 + 12 });
  });
});

describe("critical-hits: double-total", () => {
  beforeEach(() => table.rules({ "critical-hits": "double-total" }));

  test("1d8+4 rolling 6 deals 20", async () => {
    expect(await critical(longsword(), [6])).toEqual({ slashing: 20 });
    expect(ana.notes()).toEqual(["Critical hits The whole roll is doubled."]);
  });

  test("a bonus die comes on top, undoubled", async () => {
    expect(await critical(greataxe(), [5, 7], { ...strength(3), ...SAVAGE })).toEqual({ slashing: 16 + 7 });
  });

  test("types and penalties are doubled each on their own", async () => {
    const [item, changes] = dealing("1d8 + 1d6[fire] - 1");
    expect(await critical(item, [5, 3], changes)).toEqual({ slashing: 8, fire: 6 });
  });

  test.each([
    ["1d8 + 4", 16],
    ["(1d8 + 4)", 16],
  ])("with the option, %s doubles its dice only", async (formula, total) => {
    await table.rules({ "critical-hits": { options: { diceOnly: true } } });
    const [item, changes] = dealing(formula);
    expect(await critical(item, [6], changes)).toEqual({ slashing: total });
  });
});

test("critical-hits: switched off, the system doubles the dice again", async () => {
  await table.rules("critical-hits");
  await table.rules({ "critical-hits": false });
  expect(await critical(longsword(), [6, 1])).toEqual({ slashing: 11 });
});

test.each([
  ["off", true, [6, 1], 11],
  ["on", false, [6], 18],
])("critical-hits: going %s under an open damage dialog gives one critical", async (way, wasOn, faces, total) => {
  await table.rules({ "critical-hits": wasOn });
  const rolling = ana.activity(await table.actor(fighter(), { owner: ana }), "Longsword").rollDamage();
  await table.settle();
  await table.rules({ "critical-hits": !wasOn });
  dice(...faces);
  await ana.click('.roll-configuration [data-action="critical"]');
  expect(damageByType(ana, await rolling)).toEqual({ slashing: total });
});
