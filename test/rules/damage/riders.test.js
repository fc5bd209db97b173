import { beforeEach, describe, expect, test } from "vitest";
import { goblin, rogue } from "../../fixtures/creatures.js";
import { characterClass, feature, part, scimitar, spell } from "../../fixtures/items.js";
import { attackFromCard, damageByType, damageFromCard } from "../../support/rolls.js";
import { ana, dice, gm, REAL, table } from "../../support/table.js";
import { DIALOG, suggested } from "../attacks/attacking.js";

const damaging = (formula, type, allow = false) => ({
  type: "damage",
  damage: { critical: { allow }, parts: [part(formula, type)] },
});

/** Like the one that ships for 2014, it does not allow a critical. */
const sneakAttack = () => feature("Sneak Attack", damaging("1d6", "piercing"));

let pim, foe;

/** Pim has +6 to hit, and has targeted a goblin with AC 15. */
async function setUp(...items) {
  pim = await table.place(rogue({ items: [characterClass("Rogue", 5, "d8"), scimitar(), ...items] }), { owner: ana });
  foe = await table.place(goblin(), { at: [1, 0] });
  await ana.target(foe);
}

const strike = (face) => attackFromCard(ana, pim, "Scimitar", [face]);
const buttons = () => ana.all(`${DIALOG} button[type=submit]`).map(({ dataset }) => dataset.action);

async function open(name) {
  const rolling = ana.activity(pim, name, "damage").rollDamage();
  await table.settle();
  return { rolling };
}

/** Rolls an item's damage through its dialog, with the button that it suggests. */
async function roll(name, faces) {
  const { rolling } = await open(name);
  dice(...faces);
  await ana.click(`${DIALOG} [autofocus]`);
  return Object.values(damageByType(ana, await rolling))[0];
}

/** The buttons of an item's damage dialog, with the suggested one first. */
async function offered(name) {
  await open(name);
  const offer = [...new Set([suggested(ana), ...buttons()])].join();
  await ana.click(`${DIALOG} [data-action=close]`);
  return offer;
}

describe("damage that rides on an attack", () => {
  beforeEach(() => table.rules({ "critical-hits": "roll-plus-max" }, "exploding-damage"));

  test("after a natural 20, Sneak Attack's 1d6 rolling 2 deals 8, and a 6 does not explode", async () => {
    await setUp(sneakAttack());
    await strike(20);
    expect(await roll("Sneak Attack", [2])).toBe(8);
    await damageFromCard(ana, (await strike(20)).usage, [1]);
    expect(await roll("Sneak Attack", [6])).toBe(12);
  });

  test("it follows its own attack: not an earlier critical, nor one of an earlier turn", async () => {
    await setUp(sneakAttack());
    expect(await offered("Sneak Attack")).toBe("normal");
    await table.fight([pim, foe].map((token, index) => [token, 20 - index]));
    await strike(20);
    await strike(12);
    expect(await offered("Sneak Attack")).toBe("normal,critical");
    await strike(20);
    await gm.do(gm.game.combat.nextTurn());
    expect(await offered("Sneak Attack")).toBe("normal");
  });

  test("a miss in between does not take the critical from it", async () => {
    await setUp(sneakAttack());
    await strike(20);
    await strike(2);
    expect(await offered("Sneak Attack")).toBe("critical,normal");
  });

  test("a hit whose damage the roller made critical, as against the paralysed, takes it along", async () => {
    await setUp(sneakAttack());
    const { usage } = await strike(12);
    await ana.click('[data-action="rollDamage"]', ana.card(usage));
    dice(3);
    await ana.click(`${DIALOG} [data-action=critical]`);
    expect(await roll("Sneak Attack", [2])).toBe(8);
  });

  test("a table's own feature rides if it allows a critical; other damage never crits", async () => {
    await setUp(feature("Sting", damaging("1d6", "poison", true)), spell("Darts", 1, damaging("1d4", "force")));
    await strike(20);
    expect([await offered("Sting"), await offered("Darts")]).toEqual(["critical,normal", "normal"]);
    expect(await roll("Darts", [4, 1])).toBe(5);
  });

  test.runIf(REAL).each([
    ["classfeatures", "Sneak Attack", "critical,normal"],
    ["classfeatures", "Divine Smite", "critical,normal"],
    ["classfeatures", "Divine Strike", "critical,normal"],
    ["classfeatures", "Colossus Slayer", "critical,normal"],
    ["classes24", "Sneak Attack", "critical,normal"],
    ["classes24", "Brutal Strike", "critical,normal"],
    ["classes24", "Eldritch Smite", "critical,normal"],
    ["spells", "Branding Smite", "critical,normal"],
    ["spells24", "Divine Smite", "critical,normal"],
    ["spells24", "Searing Smite", "critical,normal"],
    ["spells24", "Hex", "critical,normal"],
    ["origins24", "Fire's Burn", "critical,normal"],
    ["spells", "Magic Missile", "normal"],
    ["spells24", "Spike Growth", "normal"],
    ["classfeatures", "Hurl Through Hell", "normal"],
  ])("after a natural 20, the %s %s offers %s", async (pack, name, offer) => {
    await setUp(await table.compendium(`dnd5e.${pack}`, name));
    await strike(20);
    expect(await offered(name)).toBe(offer);
  });

  test.runIf(REAL)("a weapon's extra damage rides on that weapon's attack alone", async () => {
    const name = "Dragon Slayer Rapier";
    await setUp(await table.compendium("dnd5e.items", name));
    await strike(20);
    expect(await offered(name)).toBe("normal");
    await attackFromCard(ana, pim, name, [20]);
    expect(await offered(name)).toBe("critical,normal");
  });
});

test.each([
  ["double-total", [2], 4],
  [false, [2, 3], 5],
])("a bought critical takes Sneak Attack along (critical hits: %s)", async (variant, faces, total) => {
  await table.rules("exhausting-critical", { "critical-hits": variant });
  await setUp(sneakAttack());
  await strike(12);
  await ana.click('[data-hr-action="makeCritical"]');
  expect(await roll("Sneak Attack", faces)).toBe(total);
});

test("a bought critical waits for its damage while the same card attacks again", async () => {
  await table.rules("exhausting-critical", { "critical-hits": "double-total" });
  await setUp();
  const { usage } = await strike(12);
  await ana.click('[data-hr-action="makeCritical"]');
  dice(2);
  await ana.click('[data-action="rollAttack"]', ana.card(usage));
  await ana.click(`${DIALOG} [autofocus]`);
  expect((await damageFromCard(ana, usage, [4])).rolls[0].total).toBe(14);
});
