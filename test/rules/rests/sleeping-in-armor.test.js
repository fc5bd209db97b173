import { beforeEach, describe, expect, test } from "vitest";
import { breastplate, ofMithril, plate, scaleMail, towerShield } from "../../fixtures/equipment.js";
import { ana, table } from "../../support/table.js";
import { exhaustion, hp, rest, weary } from "./resting.js";

const kilograms = (value) => ({ weight: { value, units: "kg" } });

describe("sleeping-in-armor", () => {
  beforeEach(() => table.rules("sleeping-in-armor", "mithril"));

  test.each([
    ["a breastplate of 20 lb", breastplate(), 1],
    ["scale mail of 45 lb", scaleMail(), 2],
    ["mithril plate of 16.25 lb", ofMithril(plate()), 1],
    ["armor of 8 kg", breastplate(kilograms(8)), 1],
    ["armor of 9 kg", breastplate(kilograms(9)), 2],
    ["a shield of 30 lb", towerShield(), 1],
    ["plate in the pack", plate({ equipped: false }), 1],
  ])("two levels of exhaustion after a night with %s", async (_name, armor, expected) => {
    const ilsa = await weary(ana, [armor]);
    await rest(ana, ilsa, "long");
    expect([exhaustion(ilsa), hp(ilsa)]).toEqual([expected, 44]);
    expect(ana.notes().join()).toMatch(expected === 2 ? /removes no exhaustion/ : /^$/);
  });

  test("taking it off for the night is remembered", async () => {
    const ilsa = await weary(ana, [scaleMail()]);
    await rest(ana, ilsa, "long", { armorOn: false });
    await rest(ana, ilsa, "long");
    expect([exhaustion(ilsa), ana.item(ilsa, "Scale Mail").system.equipped]).toEqual([0, true]);
  });
});
