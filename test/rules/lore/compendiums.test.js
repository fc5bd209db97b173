// The real system's compendiums. The sweeps load every entry and take minutes, so they run only with SWEEP=1.
import { describe, expect, test } from "vitest";
import { ana, gm, REAL, table } from "../../support/table.js";

const ITEM_PACKS = ["dnd5e.items", "dnd5e.equipment24"];
const MINUTES = 60_000;

/** Markup, or an enricher that was not spelt out. */
const DEBRIS = /<\/?[a-z]+>|@\w+\[|\[\[|&\w+[[;]|undefined|NaN|\[object|HOUSERULES|DND5E\./;

function load(seat, packId, name) {
  const pack = seat.game.packs.get(packId);
  return pack.getDocument(pack.index.getName(name, { strict: true })._id);
}

describe.runIf(REAL)("identify-items: drafts of the system's items", () => {
  // Model-labelled, from each item's description and the rule's table.
  test.each([
    [0, "Longsword +1", { minor: [/uncommon/i, /\+1 to attack/], major: [], unique: [] }],
    [0, "Frost Brand Longsword", { major: [/extra 1d6 cold/], unique: [/resistance to fire/] }],
    [0, "Flame Tongue Longsword", { major: [], unique: [/extra 2d6 fire/] }],
    [0, "Dragon Slayer Longsword", { minor: [/\+1 bonus/], major: [], unique: [/extra 3d6/] }],
    [0, "Dagger of Venom", { minor: [/\+1 bonus/], unique: [/poisoned/] }],
    [0, "Staff of Healing", { minor: [/10 charges/], major: [/bard, cleric/, /Cure Wounds/] }],
    [0, "Belt of Hill Giant Strength", { minor: [/attunement/], major: [/Strength score changes to 21/], unique: [] }],
    [0, "Ring of Fire Resistance", { major: [], unique: [/resistance to fire/] }],
    [
      0,
      "Berserker Battleaxe",
      { minor: [/\+1 bonus/], unique: [/hit point maximum/], curse: [/unwilling to part.*berserk/] },
    ],
    [0, "Crossbow Bolt +3", { minor: [/\+3/], major: [], unique: [] }],
    [0, "Mithral Chain Mail", { unique: [/Stealth/] }],
    [0, "Ring of Spell Storing", { major: [], unique: [/stores spells/] }],
    [0, "Bag of Holding", { major: [], unique: [/500 pounds/] }],
    [1, "Wand of Fireballs", { minor: [/7 charges/], major: [/Spellcaster/, /Fireball/], unique: [] }],
    [1, "Staff of Fire", { major: [/Druid/, /Burning Hands.*Wall of Fire/], unique: [/Resistance to Fire/] }],
    [1, "Amulet of Health", { major: [/Constitution is 19/], unique: [] }],
    [1, "Cloak of Protection", { minor: [/\+1 bonus to Armor Class/], major: [], unique: [] }],
    [1, "Mace of Terror", { minor: [/3 charges/], unique: [/Frightened/] }],
    [1, "Holy Avenger", { minor: [/\+3 bonus/], major: [/Paladin/], unique: [/extra 2d10 Radiant/] }],
    [1, "Frost Brand", { major: [/extra 1d6 Cold/], unique: [/Resistance to Fire/] }],
    [1, "Demon Armor", { unique: [/Abyssal/], curse: [/can't doff/] }],
  ])("pack %d: %s", async (pack, name, expected) => {
    const draft = await gm.api.draftProperties(await load(gm, ITEM_PACKS[pack], name));
    for (const [tier, patterns] of Object.entries({ curse: [], ...expected })) {
      const text = draft.flatMap((property) => (property.tier === tier ? property.text : [])).join(" ");
      if (!patterns.length) expect(text, tier).toBe("");
      for (const pattern of patterns) expect(text, tier).toMatch(pattern);
    }
  });

  test("an enchantment's text is drafted from the item that it embeds, where its curse is hidden too", async () => {
    await table.rules("identify-items");
    const source = await load(ana, ITEM_PACKS[1], "Berserker Axe");
    const description = { value: `<p>An axe.</p><p>@Embed[${source.uuid} caption=false]</p>` };
    const axe = new gm.CONFIG.Item.documentClass({
      name: "Axe",
      type: "weapon",
      system: { description, rarity: "rare" },
    });
    expect((await gm.api.draftProperties(axe)).at(-1)).toEqual({
      tier: "curse",
      text: expect.stringContaining("unwilling"),
    });
    expect(source.system.description.value).not.toMatch(/curse/i);
  });
});

test.runIf(REAL)("examination: a link that the system's text leaves unclosed reads as its word", async () => {
  await table.rules("examination");
  await gm.api.enterInBestiary(await load(gm, "dnd5e.actors24", "Adult Black Dragon"), { level: 4 });
  await ana.do(table.settle().then(() => ana.api.openBestiary()));
  expect(ana.text(".hr-beast-page")).toContain("to maintain Concentration until");
  expect(ana.text(".hr-beast-page")).not.toMatch(DEBRIS);
});

describe.runIf(REAL && process.env.SWEEP)("sweeps", { timeout: 20 * MINUTES }, () => {
  test.each(ITEM_PACKS)(
    "identify-items: every magic item of %s has a clean draft, and keeps its curse",
    async (packId) => {
      await table.rules("identify-items");
      const faults = [];
      let count = 0;
      for (const item of await gm.game.packs.get(packId).getDocuments()) {
        if (!item.system.rarity && !item.system.properties?.has("mgc")) continue;
        const draft = await gm.api.draftProperties(item);
        const cursed = /<strong>Curse\b/.test(item.system.description.value);
        const seen = cursed && (await load(ana, packId, item.name)).system.description.value;
        const checks = {
          short: draft.length >= 2,
          debris: draft.every(({ text }) => text && !DEBRIS.test(text)),
          curse: draft.some(({ tier }) => tier === "curse") === cursed,
          leak: !cursed || !/curse/i.test(seen + draft.flatMap(({ tier, text }) => (tier === "curse" ? [] : text))),
        };
        for (const [fault, passed] of Object.entries(checks)) if (!passed) faults.push(`${item.name}: ${fault}`);
        count++;
      }
      expect([faults, count > 200]).toEqual([[], true]);
    },
  );

  test.each(["dnd5e.monsters", "dnd5e.actors24"])(
    "examination: every monster of %s through the four thresholds",
    async (packId) => {
      await table.rules("examination");
      await ana.do(ana.api.openBestiary());
      const pack = gm.game.packs.get(packId);
      const faults = [];
      const monsters = pack.index.filter(({ type }) => type === "npc");
      for (const { _id } of monsters) {
        const monster = await pack.getDocument(_id);
        const { ac, hp } = monster.system.attributes;
        for (const level of [1, 2, 3, 4]) {
          const id = await gm.do(gm.api.enterInBestiary(monster, { analyzed: true, level }));
          await ana.do(ana.api.openBestiary(id));
          const page = ana.get(".hr-beast-page");
          const values = (threshold) => ana.all(`[data-threshold="${threshold}"] dd`, page).map((dd) => dd.textContent);
          const holds = (range, truth) =>
            range.split("–").every((edge, high) => (high ? truth <= edge : truth >= edge));
          const checks = {
            debris: !DEBRIS.test(page.textContent),
            earned: [2, 3, 4].every((threshold) => values(threshold).length > 0 === level >= threshold),
            range: level < 2 || (holds(values(2)[0], ac.value) && holds(values(2)[1], hp.max)),
            exact: level < 4 || values(4)[0] === String(ac.value),
          };
          for (const [fault, passed] of Object.entries(checks))
            if (!passed) faults.push(`${monster.name} at ${level}: ${fault}`);
        }
      }
      expect([faults, monsters.length > 300]).toEqual([[], true]);
    },
  );
});
