// What a table can set about drinking potions.
import { beforeEach, describe, expect, test, vi } from "vitest";
import { fighter, goblin, rogue } from "../../fixtures/creatures.js";
import { potion } from "../../fixtures/items.js";
import { potionOfPoison } from "../../fixtures/lore.js";
import { container, inside } from "../../fixtures/potions.js";
import { rollDamage } from "../../support/rolls.js";
import { ana, ben, dice, gm, REAL, table } from "../../support/table.js";

const HEALING = "Potion of Healing";
const USAGE = ".activity-usage";
const ROLL = ".roll-configuration";

const healing = (system) => potion(HEALING, "2d4 + 2", "healing", { quantity: 3, ...system });
const carrying = (...items) => table.place(fighter({ items }), { owner: ana });
const cost = (who) => ana.activity(who, HEALING).activation.type;
const ways = () => ana.all(`${USAGE} [name="drunkAs"]`).map(({ value, checked }) => (checked ? `[${value}]` : value));

async function begin(who) {
  void ana.activity(who, HEALING).use();
  await table.settle();
}

async function drink(way) {
  if (way) await ana.click(`${USAGE} [name="drunkAs"][value="${way}"]`);
  await ana.click(`${USAGE} [data-action="use"]`);
  return ana.lastMessage;
}

async function heal(...faces) {
  dice(...faces);
  await ana.click(`${ROLL} [type="submit"]`);
  return ana.lastMessage.rolls[0].total;
}

describe("the common rule: rolled as a bonus action, maximised as an action", () => {
  beforeEach(() => gm.do(gm.api.configure({ sets: { common: true } })));

  test("in a fight the drinker chooses in the potion's dialog, and each card keeps its choice", async () => {
    const ilsa = await carrying(healing());
    await table.fight([[ilsa, 10]]);
    await begin(ilsa);
    expect(ways()).toEqual(["[quick]", "action"]);
    const slow = await drink("action");
    expect(ana.notes(slow)).toContain("Maximum potions It takes an action, and heals its maximum.");
    expect(await heal()).toBe(10);
    await begin(ilsa);
    await drink();
    expect(await heal(1, 2)).toBe(5);
    await ana.click('[data-action="rollHealing"]', ana.card(slow));
    expect(await heal()).toBe(10);
  });

  test("outside a fight it takes the action unless told otherwise", async () => {
    const ilsa = await carrying(healing());
    await begin(ilsa);
    expect(ways()).toEqual(["quick", "[action]"]);
    await drink("quick");
    expect(await heal(1, 1)).toBe(4);
  });

  test("given to another it takes an action anyway, and there is nothing to choose", async () => {
    const ilsa = await carrying(healing());
    await table.fight([[ilsa, 10]]);
    await ana.target(await table.place(rogue(), { at: [1, 0], owner: ben }));
    await begin(ilsa);
    expect(ways()).toEqual([]);
    await drink();
    expect(await heal()).toBe(10);
  });

  test("an unidentified potion's dialog does not tell that it heals", async () => {
    const ilsa = await carrying(healing({ identified: false }));
    void ana.actor(ilsa).items.contents[0].system.activities.contents[0].use({ subsequentActions: false });
    await table.settle();
    expect(ways()).toEqual([]);
    await drink();
  });

  test("a tasted Potion of Poison costs and asks what the healing potion that it passes for does", async () => {
    await table.rules("identify-potions", { "potion-action": "healing-bonus" });
    await gm.do(gm.scope.Item.create(healing()));
    const ilsa = await carrying(potionOfPoison("poison"));
    await ana.do(ana.api.tastePotion(ana.actor(ilsa).items.contents[0]));
    await begin(ilsa);
    expect([cost(ilsa), ways()]).toEqual(["bonus", ["quick", "[action]"]]);
    await ana.click(`${USAGE} [data-action="close"]`);
  });

  test.runIf(REAL).each(["dnd5e.items", "dnd5e.equipment24"])("the last potion from %s", async (pack) => {
    const ilsa = await carrying(await table.compendium(pack, HEALING));
    await table.fight([[ilsa, 10]]);
    await begin(ilsa);
    const card = await drink("action");
    const pills = ana.all(".pill", ana.card(card)).map((pill) => ana.text(pill));
    expect([pills.filter((pill) => pill.includes("Action")), await heal()]).toEqual([["Action"], 10]);
  });
});

test("a maximised potion's dialog shows no dice", async () => {
  await table.rules("maximum-potions");
  await begin(await carrying(healing()));
  await drink();
  expect(ana.text(ROLL)).toContain("8 + 2");
  expect([ana.text(ROLL).includes("d4"), await heal(), ana.notes()]).toEqual([
    false,
    10,
    ["Maximum potions 2d4 counts as 8."],
  ]);
});

test("temporary hit points can be maximised too", async () => {
  await table.rules({ "maximum-potions": { options: { temporaryToo: true } } });
  const ilsa = await carrying(potion("Potion of Vigour", "2d6", "temphp"));
  expect(await rollDamage(ana, ilsa, "Potion of Vigour", [])).toEqual({ temphp: 12 });
});

test("a free interaction needs no bonus action, and may still be traded for the maximum", async () => {
  const free = { variant: "healing-bonus", options: { cost: "free" } };
  await table.rules(
    { "potion-action": free, "maximum-potions": { options: { onlyAsAction: true } } },
    "burst-of-speed",
  );
  const ilsa = await carrying(healing());
  await gm.do(ilsa.actor.toggleStatusEffect("hrWinded", { active: true }));
  expect([cost(ilsa), ana.activity(ilsa, HEALING).labels.activation]).toEqual(["special", "Free Interaction"]);
  await begin(ilsa);
  expect(ana.text(".hr-drink-choice")).toContain("Free Interaction: roll its healing");
  expect(ana.notes(await drink("quick"))[0]).toContain("A free interaction to drink");
  expect(await heal(1, 1)).toBe(4);
  const { rules } = await gm.do(gm.api.checkWorld());
  expect(rules.filter(({ ok }) => !ok)).toEqual([]);
});

test("a table may let a potion be drunk from a backpack, or given, as a bonus action", async () => {
  await table.rules({ "potion-action": { options: { needsReach: false, givingIsAction: false } } });
  const ilsa = await carrying(container("Backpack", "pack"), healing(inside("pack")));
  await ana.target(await table.place(rogue(), { at: [1, 0], owner: ben }));
  const { message } = await ana.do(ana.activity(ilsa, HEALING).use({ subsequentActions: false }, { configure: false }));
  expect([cost(ilsa), ana.notes(message)]).toEqual([
    "bonus",
    ["Drinking potions A bonus action to drink; a bonus action to give."],
  ]);
});

test("switching potion-action prepares only those whose potions change, and makes no token's actor", async () => {
  const carriers = [healing(), potion("Potion of Vigour", "2d6", "temphp")].map((one) => fighter({ items: [one] }));
  const actors = await gm.do(gm.scope.Actor.createDocuments(carriers));
  const base = await table.actor(goblin({ items: [healing()] }));
  await gm.do(gm.scope.Scene.create({ name: "Cave", tokens: [{ actorId: base.id, actorLink: false }] }));
  const built = gm.game._tokenActorsBuilt;
  const resets = actors.map((actor) => vi.spyOn(actor, "reset"));
  await table.rules({ "potion-action": "healing-bonus" });
  await table.rules({ "potion-action": false });
  expect([resets.map(({ mock }) => mock.calls.length), gm.game._tokenActorsBuilt]).toEqual([[1, 0], built]);
});

test.runIf(REAL)(
  "a potion that is carried when the rule goes on shows its cost as one that is prepared afresh",
  async () => {
    const ilsa = await table.actor(fighter({ items: [potion()] }), { owner: ana });
    await table.rules({ "potion-action": "healing-bonus" });
    const labels = () => JSON.stringify(ana.item(ilsa, HEALING).labels);
    const shown = labels();
    ana.actor(ilsa).reset();
    expect([shown, shown]).toEqual([labels(), expect.stringContaining("Bonus Action")]);
  },
);

test.each([false, true])(
  "a potion that is given to an ally is rolled (only as an action: %s)",
  async (onlyAsAction) => {
    await table.rules(
      { "maximum-potions": { options: { onlyAsAction, rolledWhenGiven: true } } },
      { "potion-action": "any-bonus" },
    );
    const ilsa = await carrying(healing());
    await ana.target(await table.place(rogue(), { owner: ben, at: [1, 0] }));
    await begin(ilsa);
    expect(ways()).toEqual([]);
    expect(ana.notes(await drink()).join()).not.toContain("maximum");
    expect(await heal(1, 2)).toBe(5);
    await ana.target();
    await begin(ilsa);
    await drink();
    expect(await heal()).toBe(10);
  },
);

test("any potion is a bonus action, if it is within easy reach", async () => {
  await table.rules({ "potion-action": { variant: "any-bonus", options: { anyNeedsReach: true } } });
  const ilsa = await carrying(
    container("Backpack", "pack"),
    potion("Potion of Heroism", "10", "temphp"),
    healing(inside("pack")),
  );
  expect([ana.activity(ilsa, "Potion of Heroism").activation.type, cost(ilsa)]).toEqual(["bonus", "action"]);
  await gm.fill('[data-hr-action="easyReach"]', true, await gm.openSheet(gm.item(ilsa, "Backpack")));
  expect(cost(ilsa)).toBe("bonus");
});
