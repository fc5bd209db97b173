import { beforeEach, describe, expect, test } from "vitest";
import { item } from "../../fixtures/items.js";
import { gravebite, hidden, scholar } from "../../fixtures/lore.js";
import { ana, ben, FOUNDRY, gm, REAL, secondGM, table } from "../../support/table.js";
import { beginRest } from "../rests/resting.js";
import { clickAndRoll, findings, rolling, screenOf } from "./support.js";

const STUDY = '[data-hr-action="study"]';
const STUDY_IN_REST = '[name="studyItem"]';
const FINISH_REST = '.application.rest button[type="submit"]';
const CURSE = /curse|hungers|barrows/i;

async function holding(changes) {
  const hero = await table.actor(scholar({ Fighter: 5 }, { items: [gravebite(changes)] }), { owner: ana });
  return [hero, hero.items.find(({ type }) => type === "weapon")];
}

const study = (sword, ...faces) => rolling(ana, () => ana.api.studyItem(ana.own(sword)), ...faces);
const rest = (hero, type) => ana.do(ana.actor(hero).initiateRest({ type, dialog: false }));

/** Gives the hero +10 to Arcana. */
const enlighten = (hero) => gm.do(hero.update({ "system.abilities.int.value": 30 }));

describe("identify-items", () => {
  beforeEach(() => table.rules("identify-items"));

  test("17 reveals the minor properties, and that there is more", async () => {
    const [, sword] = await holding();
    const sheet = await ana.openSheet(sword);
    await clickAndRoll(ana, STUDY, sheet, 17);
    for (const text of [findings(ana), ana.text('[data-lore="study"]', sheet)])
      expect(text).toMatch(/Rarity: rare\. ?\+1 to attack and damage rolls\. There is more to learn\./i);
    expect(screenOf(ana)).not.toMatch(/Gravebite|extra 1d6|hungers|A curse/);
    expect(sword.system.identified).toBe(false);
  });

  test.runIf(REAL)(
    "the system's sheets keep an unidentified item's dice, bonus, charges and spells from its holder",
    async () => {
      const [hero, sword] = await holding({ magicalBonus: "17" });
      const wand = await table.compendium("dnd5e.equipment24", "Wand of Fireballs");
      Object.assign(wand.system, hidden("Charred stick"), { attuned: true, equipped: true, uses: { max: "73" } });
      for (const { visibility } of Object.values(wand.system.activities)) visibility.requireIdentification = false;
      await gm.do(hero.createEmbeddedDocuments("Item", [{ ...wand, img: sword.img }]));
      const giveaways = [/1d6/, /\+(<\/span>)?20/, /\b73\b/, /Fireball/];
      for (const seat of [gm, ana]) {
        const shown = (await seat.openSheet(hero)).outerHTML + (await seat.openSheet(sword)).outerHTML;
        expect(giveaways.map((giveaway) => giveaway.test(shown))).toEqual(giveaways.map(() => seat === gm));
      }
    },
  );

  test("21 reveals both, says nothing of more, and identifies it without its curse", async () => {
    const [hero, sword] = await holding();
    await enlighten(hero);
    const sheet = await ana.openSheet(sword);
    await study(sword, 11);
    expect(findings(ana)).toMatch(/extra 1d6 Cold damage\. Identified: Gravebite Blade\.$/);
    expect(findings(gm)).toContain("A curse is still hidden");
    await gm.do(sword.displayCard());
    expect(sheet.textContent).toContain("Rime never leaves");
    expect(ana.card().textContent).toContain("Rime never leaves");
    expect(screenOf(ana)).not.toMatch(CURSE);
    expect((await gm.openSheet(sword)).textContent).toContain("hungers");
    expect(ana.own(sword).toObject().system.description.value).toContain("hungers");
  });

  test.runIf(REAL)("neither its tooltip nor its row in the inventory tells of a curse", async () => {
    const [, sword] = await holding({ identified: true });
    const shown = (await ana.own(sword).richTooltip()).content + (await ana.own(sword).getChatData()).description;
    expect([shown.includes("Rime"), CURSE.test(shown)]).toEqual([true, false]);
  });

  test("the curse is found at its DC, after the item is identified", async () => {
    const [hero, sword] = await holding({ identified: true });
    await enlighten(hero);
    const sheet = await ana.openSheet(sword);
    await study(sword, 19);
    expect(screenOf(ana)).not.toMatch(CURSE);
    await rest(hero, "long");
    await clickAndRoll(ana, STUDY, sheet, 20);
    expect(findings(ana)).toContain("The sword hungers");
    expect(ana.own(sword).system.description.value).toContain("hungers");
  });

  test("a cursed item and a harmless one offer the same", async () => {
    const panels = [];
    for (const changes of [{}, { description: { value: "<p>Rime.</p>" } }]) {
      const [, sword] = await holding({ identified: true, ...changes });
      panels.push(ana.get('[data-lore="study"]', await ana.openSheet(sword)).outerHTML);
    }
    expect(panels[0]).toBe(panels[1]);
  });

  test("attunement gives advantage, and the roll says why", async () => {
    const [, sword] = await holding({ attunement: "required", attuned: true });
    await study(sword, 2, 15);
    expect(ana.notes(ana.game.messages.contents.at(-2))).toEqual(["Identifying items Advantage: attuned to the item"]);
    expect(findings(ana)).toContain("It needs attunement");
  });

  test("the same character retries only after a long rest, and another at once", async () => {
    const [hero, sword] = await holding();
    await study(sword, 3);
    expect(findings(ana)).toContain("learns nothing new");
    await rest(hero, "short");
    await expect(ana.api.studyItem(ana.own(sword))).rejects.toThrow(/long rest/);
    const other = await table.actor(scholar({ Rogue: 1 }, { items: [sword.toObject()] }), { owner: ana });
    await study(
      other.items.find(({ type }) => type === "weapon"),
      4,
    );
    await rest(hero, "long");
    await study(sword, 15);
    expect(findings(ana)).toContain("Rarity");
  });

  test("the GM allows another try", async () => {
    const [, sword] = await holding();
    const sheet = await ana.openSheet(sword);
    await study(sword, 3);
    expect(ana.find(STUDY, sheet)).toBeNull();
    await gm.click('[data-hr-action="allow"]', await gm.openSheet(sword));
    expect(ana.find(STUDY, sheet)).not.toBeNull();
  });

  test("the hour can be part of a rest", async () => {
    const [hero, sword] = await holding();
    const resting = ana.actor(hero).initiateRest({ type: "short" });
    await table.settle();
    await ana.fill('[name="studyItem"]', sword.id);
    await clickAndRoll(ana, '.rest button[name="rest"], .rest button[type="submit"]', undefined, 16);
    await resting;
    expect(findings(ana)).toContain("Rarity");
  });

  test("an item that was studied in last night's rest is offered again, though not for a short rest", async () => {
    const [hero, sword] = await holding();
    for (const face of [3, 16]) {
      await beginRest(ana, hero, "long");
      await ana.fill(STUDY_IN_REST, sword.id);
      await rolling(ana, () => ana.get(FINISH_REST).click(), face);
    }
    expect(findings(ana)).toContain("Rarity");
    await beginRest(ana, hero, "short");
    expect(ana.find(STUDY_IN_REST)).toBeNull();
    await ana.click(FINISH_REST);
  });

  test("an item chosen in a refused rest is studied by its player once the GM allows that rest", async () => {
    await table.rules("safe-long-rest");
    const [hero, sword] = await holding();
    await beginRest(ana, hero, "long");
    await ana.fill(STUDY_IN_REST, sword.id);
    await ana.click(FINISH_REST);
    await gm.click('.chat-log [data-hr-action="allow"]');
    await clickAndRoll(ana, '[data-card="question"] [data-hr-action="roll"]', undefined, 16);
    expect(findings(ana)).toContain("Rarity");
  });

  test("items of one name can be told apart in a rest's list", async () => {
    const alike = (name, system) => item(name, "equipment", { ...hidden("Unidentified Equipment"), ...system });
    const items = [
      alike("Ring of Warmth", { type: { value: "ring" }, equipped: true }),
      alike("Wand of Sparks", { type: { value: "wand" } }),
      alike("Wand of Frost", { type: { value: "wand" } }),
    ];
    await beginRest(ana, await table.actor(scholar({ Fighter: 5 }, { items }), { owner: ana }), "short");
    const labels = ana.all(`${STUDY_IN_REST} option`).map((option) => ana.text(option));
    expect([new Set(labels).size, /Warmth|Sparks|Frost/.test(labels.join())]).toEqual([4, false]);
    await ana.click(FINISH_REST);
  });

  test("an unidentified item's effects go by its other name until it is identified", async () => {
    const [hero, sword] = await holding();
    const blessing = { name: "Gravebite’s Ward", description: "<p>Of Gravebite.</p>" };
    await gm.do(sword.createEmbeddedDocuments("ActiveEffect", [{ ...blessing, transfer: true }]));
    await gm.do(hero.createEmbeddedDocuments("ActiveEffect", [{ ...blessing, origin: sword.uuid }]));
    const shown = () =>
      [...ana.actor(hero).allApplicableEffects()].flatMap(({ name, description }) => [name, description]);
    expect(shown()).toEqual(["Frosted sword", "", "Frosted sword", ""]);
    await gm.do(sword.update({ "system.identified": true }));
    expect(shown()).toEqual([...Object.values(blessing), ...Object.values(blessing)]);
  });

  test.runIf(REAL).each(["dnd5e.items", "dnd5e.equipment24"])(
    "the Ring of Protection of %s is not named wherever the system names the source of a bonus",
    async (pack) => {
      const data = await table.compendium(pack, "Ring of Protection");
      Object.assign(data.system, hidden("Plain ring"), { attuned: true, equipped: true });
      const { changes } = FOUNDRY < 14 ? data.effects[0] : data.effects[0].system;
      const adds = FOUNDRY < 14 ? { mode: 2 } : { type: "add" };
      changes.push({ key: "system.attributes.hp.bonuses.overall", value: "5", ...adds });
      const hero = await table.actor(scholar({ Fighter: 5 }, { items: [data] }), { owner: ana });
      await gm.do(hero.update({ "system.attributes.ac.calc": "default" }));
      await gm.game.packs.get(pack).getIndex();
      const actor = ana.actor(hero);
      const { ArmorClassConfig, HitPointsConfig } = ana.dnd5e.applications.actor;
      const shown = [await actor.getAttributionData("attributes.ac")];
      for (const Config of [ArmorClassConfig, HitPointsConfig])
        shown.push((await ana.do(new Config({ document: actor }).render({ force: true }))).element.outerHTML);
      for (const markup of shown) expect([/Plain ring/.test(markup), /Protection/.test(markup)]).toEqual([true, false]);
      for (const markup of shown) {
        const lines = ana.all("tr, .form-group", ana.foundry.utils.parseHTML(`<div>${markup}</div>`));
        const ringLines = lines.map((line) => ana.text(line)).filter((text) => text.includes("Plain ring"));
        expect(ringLines).toEqual([expect.stringMatching(/^\D*\?\D*$/)]);
      }
      await ana.openSheet(hero);
      expect(screenOf(ana)).not.toMatch(/Protection/);
      expect(actor.system.attributes.ac.value).toBe(11);
      expect(actor.system.attributes.hp.bonuses.overall).toContain("5");
    },
  );

  test("an artifact cannot be identified", async () => {
    const [hero, sword] = await holding({ rarity: "artifact" });
    await enlighten(hero);
    await study(sword, 20);
    expect([findings(ana).includes("nothing new"), sword.system.identified]).toEqual([true, false]);
  });

  test("the GM sees tiers and DCs, edits them, and reveals a curse", async () => {
    const [, sword] = await holding();
    const [sheet, anas] = [await gm.openSheet(sword), await ana.openSheet(sword)];
    expect(gm.all(".hr-dc", sheet).map((dc) => dc.textContent)).toEqual(["DC 15", "DC 15", "DC 20", "DC 30"]);
    expect(ana.find(".hr-properties", anas)).toBeNull();
    await gm.fill('[data-index="2"] select', "minor", sheet);
    await gm.fill('[data-index="2"] textarea', "<b>Cold</b> to the touch", sheet);
    await gm.click('[data-index="1"] [data-hr-action="remove"]', sheet);
    await study(sword, 15);
    expect(findings(ana)).toMatch(/<b>Cold<\/b> to the touch Identified/);
    await gm.fill('[data-index="2"] [data-hr-action="known"]', true, sheet);
    expect(anas.textContent).toContain("hungers");
  });

  test("a paragraph that the GM marks as a curse is hidden too", async () => {
    const [, sword] = await holding({
      identified: true,
      description: { value: "<p>Rime.</p><p>You can never sleep indoors.</p>" },
    });
    await gm.fill('[data-index="3"] select', "curse", await gm.openSheet(sword));
    expect((await ana.openSheet(sword)).outerHTML).not.toContain("indoors");
  });

  test("a player cannot tick it as identified", async () => {
    const [, sword] = await holding();
    await ana.do(ana.own(sword).update({ "system.identified": true }));
    expect([sword.system.identified, ana.notices.length]).toEqual([false, 1]);
  });

  test("a double call with two GMs online makes one check", async () => {
    await secondGM.join();
    const [, sword] = await holding();
    await rolling(ana, () => Promise.all([1, 2].map(() => ana.api.studyItem(ana.own(sword)))), 17);
    expect(gm.all('[data-card="findings"]')).toHaveLength(1);
  });

  test("it is refused for another's item, in a fight, and with no GM", async () => {
    await ben.join();
    const [hero, sword] = await holding();
    await expect(ben.api.studyItem(ben.own(sword))).rejects.toThrow();
    await table.fight([[await table.place(hero), 10]]);
    await expect(ana.api.studyItem(ana.own(sword))).rejects.toThrow(/fight/);
    const own = ana.own(sword);
    await gm.leave();
    await expect(ana.api.studyItem(own)).rejects.toThrow(/GM/);
    expect(ana.find("[data-card]")).toBeNull();
  });

  test("a failed write costs no try", async () => {
    const [, sword] = await holding();
    table.world.failWrite = ({ documentName }) => documentName === "Item";
    await expect(study(sword, 17)).rejects.toThrow();
    await table.settle();
    table.world.failWrite = null;
    table.takeErrors();
    await study(sword, 17);
    expect(findings(ana)).toContain("Rarity");
  });

  test("switched off, the sheet is the system's again", async () => {
    const [, sword] = await holding({ identified: true });
    const sheet = await ana.openSheet(sword);
    await table.rules({ "identify-items": false });
    expect([ana.find("[data-lore]", sheet), sheet.textContent.includes("hungers")]).toEqual([null, true]);
    await table.rules("identify-items");
    expect(sheet.outerHTML).not.toMatch(CURSE);
  });

  test("a curse is hidden from the first moment after a reload", async () => {
    const [, sword] = await holding({ identified: true });
    await ana.reload();
    expect((await ana.openSheet(sword)).outerHTML).not.toMatch(CURSE);
  });
});
