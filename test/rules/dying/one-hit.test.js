// A weapon's damage and its riders are applied from separate cards, and count as one hit.
import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, monster, ogre, rogue } from "../../fixtures/creatures.js";
import { relentlessEndurance, ward } from "../../fixtures/dying.js";
import { applyDamage, attackFromCard, damageFromCard } from "../../support/rolls.js";
import { transform } from "../../support/shapes.js";
import { ana, ben, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { rollFromSheet, stab } from "./hits.js";
import { answer, card, deathSave, frailHero, hitPoints, hurt, marks, ROLL, sheetTally, use } from "./support.js";

const UNDO = '[data-hr-action="undo"]';

let hero, pim;
const failures = () => sheetTally(hero)[1];

const rollAlone = (...roll) => rollFromSheet(pim, ...roll);
const strike = (face = 15, target = hero) => stab(pim, target, face);

async function applyAll(cards, target = hero) {
  for (const message of cards) await applyDamage(message, target);
}

async function setUp(rules, changes) {
  await table.rules(...rules);
  hero = await frailHero(changes);
  pim = await table.place(rogue(), { at: [1, 0] });
}

describe("on a dying character", () => {
  beforeEach(async () => {
    await setUp(["lingering-injuries"]);
    await hurt(hero, 5);
  });

  test.each(["slice", "toReversed"])("it is one failure and no injury save, in either order (%s)", async (order) => {
    await applyAll((await strike())[order]());
    expect([failures(), ana.all(ROLL)]).toEqual([1, []]);
    expect(ana.text(card("fall"))).toBe("Ilsa takes more damage from the same hit, 18 in all. It counts as one hit.");
  });

  test("a critical is two failures, and she lives", async () => {
    await applyAll(await strike(20));
    expect([failures(), marks(hero), ana.all(ROLL).length]).toEqual([2, ["unconscious"], 1]);
  });

  test("it is critical if any part of it is", async () => {
    const [weapon] = await strike();
    await applyAll([weapon, await rollAlone("Sneak Attack", [1, 1, 1, 1, 1, 1], { isCritical: true })]);
    expect(failures()).toBe(2);
  });

  test("two attacks are two hits, however their cards are mixed, and the GM may reload in between", async () => {
    const [first, second] = [await strike(), await strike()];
    await applyAll([first[0], second[1]]);
    await gm.reload();
    await applyAll([first[1], second[0]]);
    expect(failures()).toBe(2);
  });

  test("a weapon's damage that is applied twice is two hits", async () => {
    const [weapon] = await strike();
    await applyAll([weapon, weapon]);
    expect(failures()).toBe(2);
  });

  test("damage that was rolled with no attack takes its rider along too", async () => {
    await applyAll([await rollAlone("Scimitar", [3]), await rollAlone("Sneak Attack", [4, 4, 4])]);
    expect(failures()).toBe(1);
  });

  test("Undo of the failure takes the rider along, and the hit can be applied again", async () => {
    const cards = await strike();
    await applyDamage(cards[0], hero);
    const failure = gm.lastMessage;
    await applyDamage(cards[1], hero);
    const rider = gm.lastMessage;
    await gm.click(UNDO, gm.card(failure));
    expect([failures(), gm.find(UNDO, gm.card(rider))]).toEqual([0, null]);
    await applyAll(cards.toReversed());
    expect(failures()).toBe(1);
  });
});

describe("a hit that takes her to 0", () => {
  test("gives no failure for its rider", async () => {
    await setUp(["secret-death-saves"]);
    await applyAll(await strike(20));
    expect([marks(hero), gm.api.deathSaveTally(gm.actor(hero)).failures]).toEqual([["unconscious"], 0]);
  });

  test.each([
    [13, ["dead"]],
    [14, ["unconscious"]],
  ])("is massive damage as a whole: 13 left over against a maximum of %i", async (max, expected) => {
    await setUp(["lingering-injuries"], { "system.attributes.hp.max": max });
    await applyAll(await strike());
    expect([marks(hero), failures()]).toEqual([expected, 0]);
  });

  test("is over once she has been healed", async () => {
    await setUp(["lingering-injuries"]);
    const [weapon, rider] = await strike();
    await applyDamage(weapon, hero);
    await hurt(hero, -20);
    await applyDamage(rider, hero);
    expect(hitPoints(hero)).toBe(8);
  });

  test("uses up one Death Ward, which leaves her at 1", async () => {
    await setUp(["lingering-injuries"], { effects: [{ name: "Death Ward" }] });
    await applyAll(await strike());
    expect([hitPoints(hero), marks(hero), gm.actor(hero).effects.getName("Death Ward")]).toEqual([1, [], undefined]);
  });

  test.each([0, 1])("can be endured, with %i riders applied before she chooses", async (before) => {
    await setUp(["lingering-injuries"], { items: [relentlessEndurance()] });
    const cards = await strike();
    await applyAll(cards.splice(0, 1 + before));
    expect(ana.all('[data-hr-action="endure"]')).toHaveLength(1);
    await ana.click('[data-hr-action="endure"]');
    await applyAll(cards);
    expect([hitPoints(hero), marks(hero)]).toEqual([1, []]);
  });

  test.each([
    [10, "slice"],
    [5, "slice"],
    [5, "toReversed"],
  ])(
    "knocks out a goblin with %i hit points if it was declared non-lethal after the rider (%s)",
    async (value, order) => {
      await setUp(["non-lethal"]);
      const foe = await table.place(goblin({ "system.attributes.hp": { value, max: 10 } }), { at: [2, 0] });
      await gm.target(foe);
      const { usage } = await attackFromCard(gm, pim, "Scimitar", [15]);
      const rider = await rollAlone("Sneak Attack", [4, 4, 4]);
      await gm.do(gm.api.declareNonLethal(gm.actor(pim)));
      await applyAll([await damageFromCard(gm, usage, [3]), rider][order](), foe);
      expect(marks(foe)).toEqual(["stable", "unconscious"]);
    },
  );

  test.each([true, false])("goes on from a cat's shape into her own (linked: %s)", async (actorLink) => {
    const cat = monster("Cat", { cr: 0, kind: "beast", scores: [3, 15, 10, 3, 12, 7], hp: 2, ac: 12, items: [] });
    const token = () => gm.canvas.scene.tokens.contents.find(({ x }) => x === 0);
    await table.rules("deaths-door");
    await table.place(fighter({ "system.attributes.hp.value": 3 }), { owner: ana, actorLink });
    pim = await table.place(rogue(), { at: [1, 0] });
    await transform(gm, token(), cat);
    for (const message of await strike(15, token())) await applyDamage(message, token());
    expect([marks(token()), sheetTally(token())]).toEqual([["unconscious"], [0, 0]]);
    expect(ana.text(card("question"))).toContain("DC 16");
  });
});

describe("Death's Door", () => {
  const owed = () => gm.actor(hero).flags["house-rules-5e"].exhaustionOwed ?? 0;

  test.each([5, 10])("with %i hit points, damage of 6 and 12 is one save at DC 18 and no failure", async (value) => {
    await setUp(["deaths-door"], { "system.attributes.hp.value": value });
    await applyAll(await strike());
    expect([ana.all(ROLL).length, ana.text(card("question")), failures()]).toEqual([
      1,
      expect.stringContaining("DC 18"),
      0,
    ]);
    await answer(ana, 15);
    expect(marks(hero)).toEqual(["unconscious"]);
  });

  async function saveBeforeRider(face, { inFight = true } = {}) {
    await setUp(["deaths-door"], { items: [ward()] });
    await use(ana, hero, "Ward");
    if (inFight) await table.fight([[hero, 10]]);
    const [weapon, rider] = await strike();
    await applyDamage(weapon, hero);
    await answer(ana, face);
    await applyDamage(rider, hero);
  }

  test("a save of 18 that was rolled before the rider still holds, and its card says so", async () => {
    await saveBeforeRider(16);
    expect([marks(hero), failures(), owed()]).toEqual([["hrDeathsDoor"], 0, 3]);
    expect(ana.text(card("question"))).toMatch(/The roll stands, and still passes.*DC 18\s*18/);
  });

  test.each([true, false])("a save of 17 no longer does, and costs nothing (in a fight: %s)", async (inFight) => {
    await saveBeforeRider(15, { inFight });
    const { statuses, system } = gm.actor(hero);
    expect([marks(hero), failures(), owed(), system.attributes.exhaustion]).toEqual([["unconscious"], 0, 0, 0]);
    expect([statuses.has("prone"), statuses.has("concentrating"), ana.all(ROLL)]).toEqual([true, false, []]);
    expect(ana.text(card("question"))).toMatch(/The roll stands, and fails.*DC 18\s*17/);
  });

  test("Undo of the fall takes back the whole hit, and the save with it", async () => {
    await saveBeforeRider(15, { inFight: false });
    await gm.click(`.chat-message:has([data-card="question"]) ${UNDO}`);
    const { statuses, system } = gm.actor(hero);
    expect([hitPoints(hero), marks(hero), owed(), system.attributes.exhaustion]).toEqual([5, [], 0, 0]);
    expect([statuses.has("concentrating"), gm.all(UNDO), gm.notices]).toEqual([true, [], []]);
  });

  test("another player learns nothing of it from the rider", async () => {
    await ben.join();
    await saveBeforeRider(16);
    expect(ben.text(".chat-log")).not.toMatch(/same hit|DC 18|dying/);
  });
});

test.each(["lingering-injuries", "secret-death-saves"])(
  "with %s, a 1 that the sheet raises to 10 is one success",
  async (rule) => {
    await setUp([rule], { "system.attributes.death.roll.min": 10 });
    await hurt(hero, 5);
    await deathSave(gm, hero, 1);
    expect(gm.api.deathSaveTally(gm.actor(hero))).toEqual({ successes: 1, failures: 0 });
  },
);

test.runIf(REAL).each([
  ["dnd5e.heroes", "Riswynn (Dwarf Rogue)"],
  ["dnd5e.actors24", "Riswynn"],
])("a critical with Sneak Attack by the rogue of %s is two failures", async (pack, name) => {
  await setUp(["lingering-injuries", { "critical-hits": "roll-plus-max" }], { "system.attributes.hp.max": 200 });
  pim = await table.place(await table.compendium(pack, name), { at: [0, 1] });
  const weapon = gm.actor(pim).items.find((item) => item.type === "weapon" && item.system.properties.has("fin")).name;
  await hurt(hero, 5);
  await gm.target(hero);
  const { usage } = await attackFromCard(gm, pim, weapon, [20]);
  table.dice.strict = false;
  await applyAll([await damageFromCard(gm, usage, []), await rollAlone("Sneak Attack", [])]);
  expect([failures(), marks(hero)]).toEqual([2, ["unconscious"]]);
});

test("after attacks on two targets, a rider goes with the damage that was rolled last", async () => {
  await setUp(["lingering-injuries"]);
  const foe = await table.place(ogre(), { at: [2, 0] });
  await hurt(hero, 5);
  await gm.target(hero);
  const first = await attackFromCard(gm, pim, "Scimitar", [20]);
  await gm.target(foe);
  await attackFromCard(gm, pim, "Scimitar", [15]);
  await gm.target(hero);
  await applyAll([
    await damageFromCard(gm, first.usage, [3, 3]),
    await rollAlone("Sneak Attack", Array(6).fill(1), { isCritical: true }),
  ]);
  expect([failures(), marks(hero)]).toEqual([2, ["unconscious"]]);
});

test("a rider goes with damage that was rolled a second time", async () => {
  await setUp(["lingering-injuries"]);
  await hurt(hero, 5);
  await gm.target(hero);
  await attackFromCard(gm, pim, "Scimitar", [15]);
  await rollAlone("Scimitar", [1]);
  await applyAll([await rollAlone("Scimitar", [3]), await rollAlone("Sneak Attack", [1, 1, 1])]);
  expect(failures()).toBe(1);
});

test("a rider that is applied while the GM is away has raised the DC once they are back", async () => {
  await setUp(["deaths-door"]);
  const [weapon, rider] = await strike();
  await applyDamage(weapon, hero);
  await gm.leave();
  await ana.do(ana.actor(hero).applyDamage([{ type: "piercing", value: 12 }], { originatingMessage: ana.own(rider) }));
  await gm.reload();
  const text = ana.text(card("question"));
  await answer(ana, 19);
  expect([text, marks(hero), ana.notices]).toEqual([expect.stringContaining("DC 18"), ["hrDeathsDoor"], []]);
});

test("a save that no longer holds is overturned although its card has been deleted", async () => {
  await setUp(["deaths-door"]);
  await table.fight([[hero, 10]]);
  const [weapon, rider] = await strike();
  await applyDamage(weapon, hero);
  await answer(ana, 5);
  await gm.do(gm.game.messages.get(gm.get(card("question")).closest("[data-message-id]").dataset.messageId).delete());
  await applyDamage(rider, hero);
  expect(marks(hero)).toEqual(["unconscious"]);
});

test.runIf(REAL).each([
  ["dnd5e.monsters", "Hobgoblin", "Longsword", "Martial Advantage"],
  ["dnd5e.monsters", "Bugbear", "Morningstar", "Surprise Attack"],
  ["dnd5e.monsters", "Centaur", "Pike", "Charge"],
  ["dnd5e.monsters", "Elk", "Ram", "Charge"],
  ["dnd5e.monsters", "Spy", "Shortsword", "Sneak Attack"],
  ["dnd5e.monsters", "Giant Spider", "Bite", "Bite"],
])("a critical with a monster's rider is two failures: %s %s", async (pack, name, weapon, rider) => {
  await setUp(["lingering-injuries"], { "system.attributes.hp.max": 200 });
  const foe = await table.place(await table.compendium(pack, name), { at: [0, 1] });
  await hurt(hero, 5);
  await gm.target(hero);
  const { usage } = await attackFromCard(gm, foe, weapon, [20]);
  table.dice.strict = false;
  const first = await damageFromCard(gm, usage, []);
  const activity = gm
    .actor(foe)
    .items.find((i) => i.name.startsWith(rider))
    .system.activities.find((a) => a.type !== "attack" && a.damage?.parts.length);
  const [roll] = await gm.do(activity.rollDamage({}, { ...NO_DIALOG }));
  await applyAll([first, roll.parent]);
  expect([failures(), marks(hero)]).toEqual([2, ["unconscious"]]);
});
