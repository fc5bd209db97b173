import { describe, expect, test } from "vitest";
import { fighter, group, ogre } from "../../fixtures/creatures.js";
import { characterClass } from "../../fixtures/items.js";
import { ana, gm, table } from "../../support/table.js";
import { hitDice, rest, useRules } from "./resting.js";

const spent = () =>
  fighter({
    items: [characterClass("Fighter", 5, "d10", { spent: 5 }), characterClass("Wizard", 5, "d6", { spent: 4 })],
  });

describe("full-hit-dice", () => {
  test.each([
    ["legacy", false, 6],
    ["legacy", true, 10],
    ["modern", true, 10],
  ])("under the %s rules, on: %s, a multiclass character wakes with %i", async (version, on, expected) => {
    await useRules(version);
    await table.rules({ "full-hit-dice": on });
    const ilsa = await table.actor(spent(), { owner: ana });
    await rest(ana, ilsa, "long");
    expect(hitDice(ilsa)).toBe(expected);
    expect(ana.notes()).toEqual(on ? ["Short and long rests Every spent hit die comes back."] : []);
  });

  test("a short rest restores none", async () => {
    await table.rules("full-hit-dice");
    const ilsa = await table.actor(spent(), { owner: ana });
    await rest(ana, ilsa, "short");
    expect([hitDice(ilsa), ana.notes()]).toEqual([1, []]);
  });

  test("a group's rest restores a monster's too", async () => {
    await useRules("legacy");
    await table.rules("full-hit-dice");
    const ilsa = await table.actor(spent(), { owner: ana });
    const pet = await table.actor(
      ogre({ "system.attributes.hp.formula": "7d10 + 21", "system.attributes.hd.spent": 7 }),
    );
    await rest(gm, await table.actor(group(ilsa, pet)), "long", { autoRest: true });
    expect([ilsa, pet].map(hitDice)).toEqual([10, 7]);
  });
});
