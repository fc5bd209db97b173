import { beforeEach, describe, expect, test } from "vitest";
import { barrowWight, copiedScroll, genericScroll, gravebite, potionOfPoison } from "../../fixtures/lore.js";
import { redVial, scholar } from "../../fixtures/lore.js";
import { ana, gm, table } from "../../support/table.js";
import { clickAndRoll, findings, rolling, undo, UNDO } from "./support.js";

const ROLL = '[data-card="question"] [data-hr-action="roll"]';

const holding = (...items) => table.place(scholar({ Fighter: 5 }, { items }), { owner: ana });

describe("lore: Undo", () => {
  beforeEach(() => table.rules("identify-items", "identify-potions", "identify-scrolls", "examination"));

  test("the GM alone takes back a study: the item is unknown again, and a later study stands", async () => {
    const hero = await holding(
      gravebite({ rarity: "common" }),
      gravebite({ unidentified: { name: "Rusty sword" }, rarity: "common" }),
    );
    const swords = ["Frosted sword", "Rusty sword"].map((name) => ana.item(hero, name));
    await rolling(ana, () => ana.api.studyItem(swords[0]), 15);
    const card = gm.lastMessage;
    await rolling(ana, () => ana.api.studyItem(swords[1]), 5);
    expect([swords[0].name, ana.find(UNDO)]).toEqual(["Gravebite Blade", null]);
    await expect(ana.api.undo(ana.lastMessage)).rejects.toThrow(/GM/);

    await gm.do(gm.api.undo(card));
    expect(swords[0].name).toBe("Frosted sword");
    expect(ana.text('[data-lore="study"]', await ana.openSheet(swords[0]))).not.toContain("Rarity");
    await expect(ana.api.studyItem(swords[1])).rejects.toThrow(/long rest/);
    await clickAndRoll(ana, ROLL, undefined, 2);
    expect(findings(ana)).toContain("learns nothing new");
  });

  test("a study that the GM has edited since says so", async () => {
    const sword = gm.item(await holding(gravebite()), "Frosted sword");
    await rolling(ana, () => ana.api.studyItem(ana.own(sword)), 15);
    await gm.fill('[data-index="2"] textarea', "Cold", await gm.openSheet(sword));
    await expect(gm.api.undo(gm.lastMessage)).rejects.toThrow(/Frosted sword/);
  });

  test.each([redVial, potionOfPoison])("a player takes back a taste, of a potion and a poison alike", async (data) => {
    const vial = ana.item(await holding(data()), "Red vial");
    await ana.do(ana.api.tastePotion(vial));
    expect(vial.name).toMatch(/^Potion of/);
    await undo(ana);
    expect([vial.name, vial.system.identified]).toEqual(["Red vial", false]);
  });

  test.each([1, 3])("a ruined scroll comes back to a stack of %d", async (quantity) => {
    const hero = await holding(copiedScroll("Fly", 3, { quantity }));
    const left = () => gm.actor(hero).items.getName("Spell Scroll: Fly")?.system.quantity ?? 0;
    await rolling(ana, () => void ana.activity(hero, "Spell Scroll: Fly").use(), 2);
    expect([left(), ana.find(UNDO)]).toEqual([quantity - 1, null]);
    await undo(gm);
    expect(left()).toBe(quantity);
  });

  test("a scroll that was cast from its sheet is its player's to take back", async () => {
    const hero = await holding(genericScroll());
    const sheet = await gm.openSheet(gm.item(hero, "Spell Scroll, 3rd Level"));
    await gm.fill('[data-hr-action="spell"]', "Haste", sheet);
    await gm.click('[data-lore="scroll"] [data-hr-action="allow"]', sheet);
    await ana.click('[data-hr-action="cast"]', await ana.openSheet(ana.item(hero, "Spell Scroll, 3rd Level")));
    expect(gm.actor(hero).itemTypes.consumable).toEqual([]);
    await undo(ana);
    expect(gm.actor(hero).itemTypes.consumable).toHaveLength(1);
  });

  test("an entry that an examination made goes with it, and a later entry stays", async () => {
    const hero = await holding();
    const cards = [];
    for (const name of ["Barrow Wight", "Bog Wight"]) {
      const wight = await table.place(barrowWight({ name }), { at: [4, 0] });
      await rolling(ana, () => ana.api.analyze(ana.actor(hero), wight), 12);
      cards.push(gm.lastMessage);
    }
    await gm.do(gm.api.undo(cards[0]));
    await gm.do(gm.api.openBestiary());
    expect(gm.all(".hr-beast").map((row) => gm.text(row))).toEqual(["Bog Wight No. 002"]);
  });

  test("an examination gives back its try and its findings after a reload, and keeps later ones and notes", async () => {
    const hero = await holding();
    const wight = await table.place(barrowWight(), { at: [4, 0] });
    await rolling(ana, () => ana.api.analyze(ana.actor(hero), wight), 12);
    const analysis = gm.lastMessage;
    await rolling(ana, () => ana.api.scrutinize(ana.actor(hero), wight, "rel"), 12);
    await gm.do(gm.api.openBestiary());
    await gm.fill('[data-field="temperament"]', "Sullen");
    await gm.reload();
    await gm.do(gm.api.undo(gm.own(analysis)));
    await ana.do(ana.api.openBestiary());
    expect(ana.text(".hr-beast-page")).toMatch(/No\. \?\?\?.*Sullen/);
    await expect(ana.api.scrutinize(ana.actor(hero), ana.own(wight), "rel")).rejects.toThrow(/24 hours/);
    await clickAndRoll(ana, ROLL, undefined, 12);
    expect(ana.text(".hr-beast-page")).toContain("No. 001");
  });
});
