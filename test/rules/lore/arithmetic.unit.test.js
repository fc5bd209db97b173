import { expect, test } from "vitest";
import { armorRange, hitPointRange } from "../../../src/rules/lore/examination/ranges";
import { dcFor, thresholdsMet } from "../../../src/rules/lore/examination/thresholds";
import { propertyDC } from "../../../src/rules/lore/items/properties";
import { readDescription } from "../../../src/rules/lore/items/reading";

test.each([
  ["minor", "common", 5],
  ["minor", undefined, 5],
  ["major", "uncommon", 15],
  ["curse", "rare", 30],
  ["unique", "veryRare", 30],
  ["minor", "legendary", 25],
  ["minor", "artifact", Infinity],
])("identify-items: a %s property of a %s item is DC %d", (tier, rarity, dc) =>
  expect(propertyDC(tier, rarity)).toBe(dc),
);

test.each([
  ["You gain a +2 bonus to attack and damage rolls made with this magic weapon.", "minor"],
  ["This rod has 5 charges.", "minor"],
  ["Ring (requires attunement by a bard)", "major"],
  ["You can use an action to cast Fly from it.", "major"],
  ["Your Wisdom score is 19 while you wear it.", "major"],
  ["This spear deals an extra 1d4 acid damage.", "major"],
  ["When you hit a giant, it takes an extra 2d6 damage.", "unique"],
  ["The target must succeed on a saving throw or be stunned.", "unique"],
  ["You have resistance to cold damage.", "unique"],
  ["You can walk on clouds.", "unique"],
  ["A plain band of tin.", undefined],
])("identify-items: “%s” is %s", (text, tier) => expect(readDescription([text])[0]?.tier).toBe(tier));

test("examination: the DC and its thresholds", () => {
  expect([0.25, 1, 5, 30].map((cr) => dcFor(10, cr))).toEqual([10, 10, 12, 25]);
  expect([11, 12, 16, 17, 22, 26, 27, 60].map((total) => thresholdsMet(total, 12, 5))).toEqual([
    0, 1, 1, 2, 3, 3, 4, 4,
  ]);
});

test("examination: a range holds the truth, and is the same for every value in it", () => {
  for (const range of [armorRange, hitPointRange]) {
    for (let value = 1; value <= 1000; value++) {
      const [low, high] = range(value);
      expect([low <= value, value <= high, low < high, range(low), range(high)]).toEqual([
        true,
        true,
        true,
        [low, high],
        [low, high],
      ]);
    }
  }
});
