import { describe, expect, test } from "vitest";
import { cleric, fighter, goblin, rogue } from "../../fixtures/creatures.js";
import { activities, item, potion } from "../../fixtures/items.js";
import { container, inside } from "../../fixtures/potions.js";
import { rollDamage } from "../../support/rolls.js";
import { ana, ben, gm, REAL, table } from "../../support/table.js";

const HEALING = "Potion of Healing";
const healing = (system) => potion(HEALING, "2d4 + 2", "healing", system);
const consumable = (name, kind, activity) =>
  item(name, "consumable", { type: { value: kind }, activities: activities(activity) });
const climbing = (type = "action") =>
  consumable("Potion of Climbing", "potion", { type: "utility", activation: { type } });
const carrying = (...items) => table.actor(fighter({ items }), { owner: ana });
const cost = (actor, name = HEALING, seat = ana) => seat.activity(actor, name).activation.type;

async function drink(actor, name = HEALING) {
  const { message } = await ana.do(ana.activity(actor, name).use({ subsequentActions: false }, { configure: false }));
  return ana.notes(message);
}

describe("potion-action: healing-bonus", () => {
  const start = () => table.rules({ "potion-action": "healing-bonus" });

  test("a loose healing potion is a bonus action, any other an action, and sheet and card say so", async () => {
    const hero = await carrying(healing(), climbing("bonus"), potion("Potion of Heroism", "10", "temphp"));
    await start();
    expect([cost(hero), cost(hero, "Potion of Climbing"), cost(hero, "Potion of Heroism")]).toEqual([
      "bonus",
      "action",
      "action",
    ]);
    const said = "Drinking potions A bonus action to drink, as it is within easy reach; an action to give.";
    expect(ana.text(".hr-note", await ana.openSheet(ana.item(hero, HEALING)))).toBe(said);
    expect(await drink(hero)).toEqual([said]);
  });

  test("a backpack is out of reach until it is marked on its own sheet", async () => {
    await start();
    const hero = await carrying(container("Backpack", "pack"), healing({ quantity: 2, ...inside("pack") }));
    expect(await drink(hero)).toEqual(["Drinking potions An action: it is in Backpack, out of easy reach."]);
    await ana.fill('[data-hr-action="easyReach"]', true, await ana.openSheet(ana.item(hero, "Backpack")));
    expect([cost(hero), cost(hero, HEALING, gm)]).toEqual(["bonus", "bonus"]);
  });

  test("a pouch is within reach, but not inside a backpack", async () => {
    await start();
    const hero = await carrying(container("Backpack", "pack"), container("Pouch", "pouch"), healing(inside("pouch")));
    expect(cost(hero)).toBe("bonus");
    await ana.do(ana.item(hero, "Pouch").update({ system: inside("pack") }));
    expect(cost(hero)).toBe("action");
  });

  test("an unidentified potion's cost gives nothing away", async () => {
    await start();
    const hero = await carrying(healing({ identified: false }));
    expect(ana.actor(hero).items.contents[0].system.activities.contents[0].activation.type).toBe("action");
  });

  test("giving it is an action; an enemy who is still targeted is not given it", async () => {
    await start();
    const hero = await carrying(healing({ quantity: 2 }));
    await table.place(hero);
    await ana.target(await table.place(rogue({ name: "<i>Pim</i>" }), { at: [1, 0], owner: ben }));
    expect(await drink(hero)).toEqual(["Drinking potions An action: it is given to <i>Pim</i>."]);
    await ana.target(await table.place(goblin(), { at: [0, 1] }));
    expect(await drink(hero)).toEqual([expect.stringContaining("A bonus action")]);
  });
});

describe("potion-action: the other variants", () => {
  test("any-bonus covers any drink, but not food, oil or what is thrown, unless the GM says so", async () => {
    await table.rules({ "potion-action": "any-bonus" });
    const others = [
      consumable("Dark Ale", "food", { type: "utility" }),
      consumable("Rations", "food", { type: "utility" }),
      consumable("Oil of Gliding", "potion", { type: "utility" }),
      consumable("Acid", "potion", { type: "save" }),
    ];
    const hero = await carrying(climbing(), ...others);
    expect(others.map(({ name }) => cost(hero, name))).toEqual(["bonus", "action", "action", "action"]);
    expect(await drink(hero, "Potion of Climbing")).toEqual([expect.stringContaining("An action or a bonus action")]);
    await gm.fill('[data-hr-action="drunk"]', true, await gm.openSheet(gm.item(hero, "Oil of Gliding")));
    expect(cost(hero, "Oil of Gliding")).toBe("bonus");
  });

  test("after a burst of speed it costs an action", async () => {
    await table.rules({ "potion-action": "any-bonus" }, "burst-of-speed");
    const hero = await carrying(healing());
    await gm.do(hero.toggleStatusEffect("hrWinded", { active: true }));
    expect(cost(hero)).toBe("action");
    expect(await drink(hero)).toEqual([expect.stringContaining("burst of speed")]);
  });

  test("action-only holds for an unlinked monster, stores nothing, and ends with the rule", async () => {
    const token = await table.place(goblin({ items: [climbing("bonus")] }));
    const stored = gm.item(token, "Potion of Climbing").toObject();
    await table.rules({ "potion-action": "action-only" });
    expect(cost(token, "Potion of Climbing", gm)).toBe("action");
    expect(gm.item(token, "Potion of Climbing").toObject()).toEqual(stored);
    await table.rules({ "potion-action": false });
    expect(cost(token, "Potion of Climbing", gm)).toBe("bonus");
  });
});

describe("maximum-potions", () => {
  test.each([
    ["2d4 + 2", 10],
    ["4d4 + 4", 20],
    ["8d4 + 8", 40],
  ])("%s heals %i", async (formula, total) => {
    await table.rules("maximum-potions", "exploding-damage");
    expect(await rollDamage(ana, await carrying(potion(HEALING, formula)), HEALING, [])).toEqual({ healing: total });
    expect(ana.notes()).toEqual([expect.stringMatching(/^Maximum potions \dd4 counts as \d+\.$/)]);
  });

  test("spells and temporary hit points still roll, and so do potions with the rule off", async () => {
    const hero = await carrying(healing(), potion("Potion of Vigour", "1d4", "temphp"));
    expect(await rollDamage(ana, hero, HEALING, [1, 1])).toEqual({ healing: 4 });
    await table.rules("maximum-potions");
    expect(await rollDamage(ana, hero, "Potion of Vigour", [1])).toEqual({ temphp: 1 });
    expect(await rollDamage(ana, await table.actor(cleric(), { owner: ana }), "Cure Wounds", [2])).toEqual({
      healing: 5,
    });
  });
});

describe.runIf(REAL)("the potion rules on the system's own content", () => {
  const MAXIMA = { Healing: 10, Greater: 20, Superior: 40, Supreme: 60, Restorative: 18 };
  /** By name, which the rules never read. */
  const isPotion = (name) => /^(Potion of|Philter|Elixir|Antitoxin|Restorative Ointment)/.test(name);
  const isHealing = (name) => /Healing|Restorative/.test(name);
  const isBeverage = (name) => /^Water/.test(name);

  async function carryAll(packId) {
    const documents = await gm.game.packs.get(packId).getDocuments({ type: "consumable" });
    const wanted = documents.filter(({ system }) => ["potion", "food", "poison"].includes(system.type.value));
    const items = [...new Map(wanted.map((each) => [each.name, gm.game.items.fromCompendium(each)])).values()];
    for (const { system } of items) system.container = null;
    return table.actor(fighter({ items }));
  }

  test.each(["dnd5e.items", "dnd5e.equipment24"])(
    "every potion, poison and food in %s",
    async (packId) => {
      const hero = await carryAll(packId);
      const costs = () =>
        hero.items.contents.flatMap(({ name, system }) =>
          system.activities.map((each) => [name, each.activation.type ?? ""]),
        );
      const shipped = costs();
      expect(shipped.filter(([name]) => isPotion(name)).length).toBeGreaterThan(25);
      for (const [variant, expected] of Object.entries({
        "healing-bonus": (name) => isPotion(name) && (isHealing(name) ? "bonus" : "action"),
        "any-bonus": (name) => (isPotion(name) || isBeverage(name)) && "bonus",
        "action-only": (name) => isPotion(name) && "action",
      })) {
        await table.rules({ "potion-action": variant }, "maximum-potions");
        expect(costs()).toEqual(shipped.map(([name, type]) => [name, expected(name) || type]));
      }
      for (const { name } of hero.items.filter(({ name }) => isHealing(name))) {
        const [, total] = Object.entries(MAXIMA).findLast(([word]) => name.includes(word));
        expect([name, await rollDamage(gm, hero, name, [])]).toEqual([name, { healing: total }]);
      }
    },
    120_000,
  );

  test("the last potion, drunk from the sheet, heals its maximum; row and card show the cost", async () => {
    await table.rules({ "potion-action": "healing-bonus" }, "maximum-potions");
    const hero = await carrying(await table.compendium("dnd5e.items", HEALING));
    const row = `[data-item-id="${hero.items.contents[0].id}"]`;
    expect(ana.text(row, await ana.openSheet(hero))).toContain("Bonus Action");
    await ana.do(ana.activity(hero, HEALING).use({}, { configure: false }));
    expect(ana.text(ana.card())).toContain("Bonus Action");
    await ana.click('.roll-configuration [type="submit"]');
    expect([ana.lastMessage.rolls[0].total, hero.items.size]).toEqual([10, 0]);
  });

  test("a 2024 potion that casts a spell shows the cost on the spell's card", async () => {
    await table.rules({ "potion-action": "action-only" });
    const hero = await carrying(await table.compendium("dnd5e.equipment24", "Potion of Gaseous Form"));
    expect(await drink(hero, "Potion of Gaseous Form")).toEqual(["Drinking potions An action, like every potion."]);
  });
});

test.each(["healing-bonus", "action-only"])(
  "potion-action (%s) and maximum-potions pass Check this world",
  async (variant) => {
    await table.rules({ "potion-action": variant }, "maximum-potions");
    const { rules } = await gm.do(gm.api.checkWorld());
    expect(rules.map(({ ok }) => ok)).toEqual([true, true]);
  },
);
