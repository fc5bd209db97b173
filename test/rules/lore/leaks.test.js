// A player's view of the real system's magic items while they are unidentified. The whole sweep needs SWEEP=1.
import { beforeEach, describe, expect, test } from "vitest";
import { ana, gm, REAL, table } from "../../support/table.js";
import { LeakSearch } from "./leaks.js";

const MINUTES = 60_000;
const ITEMS_PER_CHARACTER = 20;

const SAMPLE = {
  "dnd5e.items": ["Frost Brand Longsword", "Bag of Holding", "Plate Armor +2", "Potion of Poison"],
  "dnd5e.equipment24": [
    "Cloak of Protection",
    "Wand of Fireballs",
    "Staff of Power",
    "Horn of Valhalla",
    "Candle of Invocation",
  ],
};

const sample = () =>
  Promise.all(Object.entries(SAMPLE).flatMap(([pack, names]) => names.map((name) => table.compendium(pack, name))));

const isMagicItem = ({ system }) => "identified" in system && (!!system.rarity || system.properties.has("mgc"));

const lines = ({ leaks }) => leaks.map(({ item, place, phrases }) => `${item}: ${place}: ${phrases.join(" | ")}`);

describe.runIf(REAL)("unidentified magic items", () => {
  beforeEach(() => table.rules("identify-items", "identify-potions", "identify-scrolls"));

  test("a sample shows its holder nothing that a plain item does not", async () => {
    const search = await new LeakSearch(ana).search(await sample());
    expect(lines(search)).toEqual([]);
    expect(search.counts.dialogs).toBeGreaterThan(10);
  });

  test("the same search finds their secrets on the GM's screen", async () => {
    // The GM's sheet would load one of Foundry's own icons for the candle, and the stand-in has none.
    const items = (await sample()).filter(({ name }) => name !== "Candle of Invocation");
    const found = lines(await new LeakSearch(gm).search(items)).join("\n");
    for (const secret of [
      /^Frost Brand Longsword: damage dialog: .*Cold/m,
      /^Bag of Holding: sheet: .*500/m,
      /^Plate Armor \+2: row, carried: .*20 AC/m,
      /^Cloak of Protection: row, carried: .*Attunement Required/m,
      /^Wand of Fireballs: macro: .*Wand of Fireballs/m,
      /^Wand of Fireballs: favorite, carried: .*7/m,
      /^Staff of Power: attack dialog: .*\+ 2/m,
      /^Staff of Power: character sheet: .*Hold Monster/m,
      /^Horn of Valhalla: tooltip: .*Valhalla/m,
    ])
      expect(found).toMatch(secret);
  });

  test.runIf(process.env.SWEEP).each(["dnd5e.equipment24", "dnd5e.items"])(
    "sweep: no magic item of %s shows its holder anything",
    { timeout: 60 * MINUTES },
    async (packId) => {
      const documents = (await gm.game.packs.get(packId).getDocuments()).filter(isMagicItem);
      const items = documents.map((item) => gm.game.items.fromCompendium(item, { clearFolder: true }));
      const search = new LeakSearch(ana);
      while (items.length) {
        await search.search(items.splice(0, ITEMS_PER_CHARACTER));
      }
      console.log(packId, search.counts);
      expect(lines(search)).toEqual([]);
      expect(search.counts.items).toBeGreaterThan(200);
    },
  );
});
