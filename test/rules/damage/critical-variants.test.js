// The critical hits in which one die matters.
import { describe, expect, test } from "vitest";
import { fighter, ogre, rogue } from "../../fixtures/creatures.js";
import { greataxe, longsword, weapon } from "../../fixtures/items.js";
import { rule } from "../../data-rules/support.js";
import { attackFromCard, damageFromCard, rollDamage } from "../../support/rolls.js";
import { ana, gm, REAL, table } from "../../support/table.js";

const SAVAGE = { "flags.dnd5e.meleeCriticalDamageDice": 1 };
const dealing = (formula) => weapon("Oddity", formula, "slashing");

/** The fighter adds 4. */
async function critical(item, faces, changes) {
  const hero = await table.actor(fighter({ items: [item], ...changes }), { owner: ana });
  return rollDamage(ana, hero, item.name, faces, { isCritical: true });
}

describe.each([
  [
    "one-die-max",
    [
      ["1d8", longsword(), [3], { slashing: 3 + 8 + 4 }],
      ["2d6", dealing("2d6"), [1, 2, 3], { slashing: 6 + 6 + 4 }],
      ["1d8 and 1d10 fire", longsword({ extra: [["1d10", "fire"]] }), [1, 2, 3], { slashing: 3 + 4, fire: 3 + 10 }],
      ["typed terms", dealing("1d4 + 1d6[cold]"), [1, 2, 3], { slashing: 1 + 3 + 4, cold: 2 + 6 }],
      ["dice in brackets", dealing("(1d6 + 1) * 2"), [3], { slashing: (3 + 6 + 1) * 2 + 4 }],
      ["a subtracted die", dealing("1d6 - 1d8"), [5, 2], { slashing: 5 + 6 - 2 + 4 }],
      ["rerolled dice", dealing("2d6r<=2"), [3, 4, 1, 5], { slashing: 3 + 4 + 5 + 6 + 4 }],
    ],
    { savage: 5 + 12 + 7 + 4, weapon: [[2], 2 + 6 + 3], rider: [[1, 1, 1, 2, 2, 2], 9], maximised: 8 + 8 + 4 },
  ],
  [
    "max-plus-die",
    [
      ["1d8", longsword(), [3], { slashing: 8 + 3 + 4 }],
      ["2d6", dealing("2d6"), [1], { slashing: 12 + 1 + 4 }],
      ["1d8 and 1d10 fire", longsword({ extra: [["1d10", "fire"]] }), [3], { slashing: 8 + 4, fire: 10 + 3 }],
      ["typed terms", dealing("1d4 + 1d6[cold]"), [2], { slashing: 4 + 4, cold: 6 + 2 }],
      ["dice in brackets", dealing("(1d6 + 1) * 2"), [3], { slashing: 14 + 3 + 4 }],
      ["a subtracted die", dealing("1d6 - 1d8"), [2, 5], { slashing: 6 - 2 + 5 + 4 }],
      ["rerolled dice", dealing("2d6r<=2"), [1, 5], { slashing: 12 + 5 + 4 }],
    ],
    { savage: 12 + 5 + 7 + 4, weapon: [[2], 6 + 2 + 3], rider: [[], 18], maximised: 8 + 8 + 4 },
  ],
])("%s", (variant, cases, expected) => {
  test.each(cases)("with %s", async (_name, item, faces, damage) => {
    await table.rules({ "critical-hits": variant });
    expect(await critical(item, faces)).toEqual(damage);
  });

  test("a die that only a critical adds comes on top", async () => {
    await table.rules({ "critical-hits": variant });
    expect(await critical(greataxe(), [5, 7], SAVAGE)).toEqual({ slashing: expected.savage });
  });

  test("a hit has one such die, so Sneak Attack gets none", async () => {
    await table.rules({ "critical-hits": variant });
    const pim = await table.place(rogue(), { owner: ana });
    await ana.target(await table.place(ogre(), { at: [1, 0] }));
    const { usage } = await attackFromCard(ana, pim, "Scimitar", [20]);
    const { rolls } = await damageFromCard(ana, usage, expected.weapon[0]);
    const sneak = await rollDamage(ana, pim, "Sneak Attack", expected.rider[0]);
    expect([rolls[0].total, Object.values(sneak)]).toEqual([expected.weapon[1], [expected.rider[1]]]);
  });

  test("an own rule that maximises the dice comes afterwards", async () => {
    await table.rules({ "critical-hits": variant });
    await rule("most", { when: "before-damage", then: [{ do: "maximise" }] });
    expect(await critical(longsword(), [])).toEqual({ slashing: expected.maximised });
  });

  test.for(["realms", "sylvania", "coromor", "club", "common"])("replaces the variant of the set %s", async (set) => {
    await gm.do(gm.api.configure({ sets: { [set]: true }, rules: { "critical-hits": { variant } } }));
    expect(await critical(longsword(), [8])).toEqual({ slashing: 8 + 8 + 4 });
  });

  test.runIf(REAL)("with the system's own greatsword", async () => {
    await table.rules({ "critical-hits": variant });
    const faces = variant === "one-die-max" ? [1, 1, 1] : [1];
    expect(await critical(await table.compendium("dnd5e.equipment24", "Greatsword"), faces)).toEqual({
      slashing: (variant === "one-die-max" ? 3 + 6 : 12 + 1) + 4,
    });
  });
});
