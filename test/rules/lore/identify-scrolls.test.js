import { beforeEach, describe, expect, test } from "vitest";
import { fireball } from "../../fixtures/items.js";
import { copiedScroll, genericScroll, hidden, linkedScroll, scholar } from "../../fixtures/lore.js";
import { ana, ben, cleo, dice, gm, NO_DIALOG, REAL, table } from "../../support/table.js";
import { clickAndRoll, findings, rolling, screenOf } from "./support.js";

async function holding(classes, data, more) {
  const hero = await table.actor(scholar(classes, { items: [], ...more }), { owner: ana });
  const [scroll] = await gm.do(hero.createEmbeddedDocuments("Item", [data]));
  return [hero, scroll];
}

const use = (scroll) => ana.own(scroll).system.activities.contents[0].use({ create: false }, { ...NO_DIALOG });
const castings = () => gm.game.messages.filter(({ type }) => type === "usage");
const linked = async (changes) =>
  linkedScroll(await gm.do(gm.scope.Item.create({ ...fireball(), ownership: { default: 0 } })), changes);

describe("identify-scrolls", () => {
  beforeEach(() => table.rules("identify-scrolls"));

  test.each([
    ["a wizard too low to cast it", { Wizard: 1 }, {}, true],
    ["a fighter proficient in Arcana, passive 15", { Fighter: 5 }, { int: 2, skills: ["arc"] }, true],
    ["a fighter proficient in Arcana, passive 14", { Fighter: 5 }, { int: 1, skills: ["arc"] }, false],
    ["a fighter with passive 15 and no proficiency", { Fighter: 5 }, { int: 5 }, false],
    ["a cleric", { Cleric: 9 }, {}, false],
  ])("Fireball is read by %s: %#", async (_who, classes, more, known) => {
    const [, scroll] = await holding(classes, copiedScroll("Fireball", 3, hidden("Old scroll")), more);
    await ana.click('[data-hr-action="read"]', await ana.openSheet(scroll));
    expect([scroll.system.identified, /fireball/i.test(screenOf(ana))]).toEqual([known, known]);
  });

  test.each([
    [{ Wizard: 5 }, "Fireball", 3, true],
    [{ Wizard: 4 }, "Fireball", 3, false],
    [{ Wizard: 1, Cleric: 8 }, "Fireball", 3, false],
    [{ Wizard: 1, Cleric: 5 }, "Revivify", 3, true],
    [{ Paladin: 8 }, "Revivify", 3, false],
    [{ Paladin: 9 }, "Revivify", 3, true],
    [{ Warlock: 4, Wizard: 1 }, "Fly", 3, false],
    [{ Warlock: 5 }, "Fly", 3, true],
    [{ Warlock: 5 }, "Hold Person", 2, true],
    [{ Wizard: 1 }, "Fire Bolt", 0, true],
  ])("%j casts %s (level %d) freely: %s", async (classes, name, level, free) => {
    const [, scroll] = await holding(classes, copiedScroll(name, level));
    const text = ana.text('[data-lore="scroll"]', await ana.openSheet(scroll));
    expect(text).toContain(free ? "at a level they can cast" : `Arcana, DC ${10 + level}`);
  });

  test.each([
    ["casting", { "system.attributes.spellcasting": "wis", "system.abilities.wis.value": 16 }, 11],
    ["casting", {}, 12],
    ["int", { "system.attributes.spellcasting": "wis", "system.abilities.wis.value": 16 }, 12],
  ])("with the check %s and %j, DC 8 + 2 × the level needs a %i", async (check, changes, face) => {
    await table.rules({ "identify-scrolls": { options: { check, castDC: 8, perLevel: 2, ruins: false } } });
    const [hero, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3), { int: 2, skills: ["arc"] });
    await gm.do(hero.update(changes));
    await rolling(ana, () => use(scroll), face - 1);
    expect(castings()).toHaveLength(0);
    await rolling(ana, () => use(scroll), face);
    expect(castings()).toHaveLength(1);
  });

  test("after its check, a scroll is cast with the configuration that its caller gave", async () => {
    const [, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3));
    const message = { data: { flags: { world: { macro: "boom" } } } };
    await ana.do(ana.own(scroll).system.activities.contents[0].use({ create: false }, { ...NO_DIALOG }, message));
    dice(20);
    await ana.click(".roll-configuration button[autofocus]");
    expect(castings().map(({ flags }) => flags.world?.macro)).toEqual(["boom"]);
  });

  describe.each([
    ["copied activities", async (changes) => copiedScroll("Fireball", 3, changes)],
    ["a cast activity", linked],
  ])("a scroll with %s", (_shape, make) => {
    test("is cast at once by a wizard, and the card says why", async () => {
      const [hero, scroll] = await holding({ Wizard: 5 }, await make());
      await ana.do(use(scroll));
      expect([castings().length, hero.items.has(scroll.id)]).toEqual([1, false]);
      expect(ana.notes().join()).toContain("on the reader’s list");
    });

    test("is cast by a fighter on 13, and the next of the stack takes a new check", async () => {
      const [, scroll] = await holding({ Fighter: 5 }, await make({ quantity: 3 }));
      await rolling(ana, () => Promise.all([use(scroll), use(scroll)]), 13);
      expect([castings().length, scroll.system.quantity]).toEqual([1, 2]);
      await rolling(ana, () => use(scroll), 12);
      expect([castings().length, scroll.system.quantity]).toEqual([1, 1]);
    });

    test("is ruined on 12, and an unread one never names its spell", async () => {
      const [hero, scroll] = await holding({ Fighter: 5 }, await make(hidden("Old scroll")));
      await ana.openSheet(hero);
      await ana.openSheet(scroll);
      expect(screenOf(ana)).not.toMatch(/fireball/i);
      await rolling(ana, () => use(scroll), 12);
      expect(findings(ana)).toMatch(/misreads Old scroll, and it is ruined\.$/);
      expect([castings().length, hero.items.has(scroll.id)]).toEqual([0, false]);
      expect(screenOf(ana)).not.toMatch(/fireball|DC 13/i);
    });
  });

  test("a generic scroll waits for the GM to name its spell, then works like the others", async () => {
    const [hero, scroll] = await holding({ Fighter: 5 }, genericScroll());
    const sheet = await ana.openSheet(scroll);
    await ana.click('[data-hr-action="cast"]', sheet);
    expect(ana.notices.join()).toContain("which spell");
    await gm.fill('[data-hr-action="spell"]', "Fireball", await gm.openSheet(scroll));
    expect(ana.text('[data-lore="scroll"]', sheet)).toContain("DC 13");
    await clickAndRoll(ana, '[data-hr-action="cast"]', sheet, 13);
    expect([findings(ana).includes("casts Fireball"), hero.items.has(scroll.id)]).toEqual([true, false]);
  });

  test("someone who can cast it teaches it", async () => {
    await ben.join();
    await cleo.join();
    await table.actor(scholar({ Wizard: 5 }, { name: "Yara" }), { owner: ben });
    await table.actor(scholar({ Wizard: 3 }, { name: "Novice" }), { owner: cleo });
    const [, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3));
    await ana.click('[data-hr-action="learn"]', await ana.openSheet(scroll));
    expect([ana, ben, cleo].map((seat) => seat.all('[data-hr-action="teach"]').length)).toEqual([0, 1, 0]);
    await ben.click('[data-hr-action="teach"]');
    await ana.do(use(scroll));
    expect(ana.notes().join()).toContain("has been taught");
  });

  test("undoing a lesson leaves a check waived that the GM had waived before it", async () => {
    await ben.join();
    await table.actor(scholar({ Wizard: 5 }, { name: "Yara" }), { owner: ben });
    const [, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3));
    await ana.click('[data-hr-action="learn"]', await ana.openSheet(scroll));
    await gm.click('[data-hr-action="allow"]', await gm.openSheet(scroll));
    await gm.do(gm.own(scroll).update({ "system.identified": false }));
    await ben.click('[data-hr-action="teach"]');
    await gm.click('[data-hr-action="undo"]');
    await ana.do(use(scroll));
    expect(castings()).toHaveLength(1);
  });

  test("the GM waives the check", async () => {
    const [, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3));
    await gm.click('[data-hr-action="allow"]', await gm.openSheet(scroll));
    await ana.do(use(scroll));
    expect(castings()).toHaveLength(1);
  });

  test("with no GM the scroll is kept; with the rule off it is just cast", async () => {
    const [, scroll] = await holding({ Fighter: 5 }, copiedScroll("Fireball", 3));
    const reference = { uuid: scroll.uuid };
    await gm.leave();
    await ana.do(use(reference));
    expect([ana.notices.length, ana.own(reference).system.quantity]).toEqual([1, 1]);
    await gm.join();
    await table.rules({ "identify-scrolls": false });
    await ana.do(use(reference));
    expect(castings()).toHaveLength(1);
  });

  test.runIf(REAL).each(["dnd5e.spells", "dnd5e.spells24"])(
    "the system's own scrolls of a spell in %s",
    async (pack) => {
      const { Item } = gm.CONFIG;
      const source = gm.game.packs.get(pack);
      const spell = await source.getDocument(source.index.getName("Fireball")._id);
      const copy = await gm.scope.Item.create(await table.compendium(pack, "Fireball"));
      for (const from of [spell, copy]) {
        const made = await Item.documentClass.createScrollFromSpell(from, {}, { dialog: false });
        const [, scroll] = await holding({ Wizard: 5 }, made.toObject());
        expect(ana.text('[data-lore="scroll"]', await ana.openSheet(scroll))).toMatch(
          /Fireball, level 3 .*they can cast/,
        );
      }
    },
  );
});
