import { describe, expect, test } from "vitest";
import { barrowWight, copiedScroll, gravebite, hexer, hidden, scholar } from "../../fixtures/lore.js";
import { ana, gm, NO_DIALOG, table } from "../../support/table.js";
import { beginRest, cancelRest } from "../rests/resting.js";
import { findings, rolling } from "./support.js";

const choose = (rule, options) => table.rules({ [rule]: { options } });
const holding = (...items) => table.place(scholar({ Fighter: 5 }, { items }), { owner: ana });

describe("lore: a table's own numbers", () => {
  test("an item's DCs", async () => {
    await choose("identify-items", { minor: 2, major: 6, unique: 9, curse: 11, rarityStep: 1 });
    const sword = gm.item(await holding(gravebite()), "Frosted sword");
    const dcs = gm.all(".hr-dc", await gm.openSheet(sword)).map((dc) => dc.textContent);
    expect(dcs).toEqual(["DC 4", "DC 4", "DC 8", "DC 13"]);
    await rolling(ana, () => ana.api.studyItem(ana.own(sword)), 8);
    expect(findings(ana)).toMatch(/Identified: Gravebite Blade\.$/);
  });

  test("a study that outlasts a short rest is offered only in a long one", async () => {
    await choose("identify-items", { minutes: 90 });
    const hero = await holding(gravebite());
    const offered = [];
    for (const type of ["short", "long"]) {
      await beginRest(ana, hero, type);
      offered.push(!!ana.find('[name="studyItem"]'));
      await cancelRest(ana);
    }
    expect(offered).toEqual([false, true]);
    expect(ana.text(await ana.openSheet(ana.item(hero, "Frosted sword")))).toContain("Study for 90 minutes");
  });

  test("a scroll's DC, and a failure that does not ruin it", async () => {
    await choose("identify-scrolls", { castDC: 15, ruins: false });
    const hero = await holding(copiedScroll("Fly", 3));
    await rolling(ana, () => void ana.activity(hero, "Spell Scroll: Fly").use(), 17);
    expect(ana.text('[data-card="question"]')).toMatch(/wastes the action.*DC 18|DC 18.*wastes the action/);
    expect([findings(ana), gm.item(hero, "Spell Scroll: Fly").system.quantity]).toEqual([
      expect.stringContaining("nothing happens"),
      1,
    ]);
  });

  test.each([
    [10, true],
    [11, false],
  ])("with %d to read a cantrip, a passive Arcana of 13 reads level 3: %s", async (passive, reads) => {
    await choose("identify-scrolls", { passive });
    const items = [copiedScroll("Fly", 3, hidden("Dusty scroll"))];
    const hero = await table.actor(scholar({ Fighter: 5 }, { skills: ["arc"], items }), { owner: ana });
    await ana.do(ana.api.readScroll(ana.item(hero, "Dusty scroll")));
    expect(findings(ana).includes("it holds Fly")).toBe(reads);
  });

  test.each([
    [{ nameAt: 7 }, "the name"],
    [{ nameAt: 8 }, "a casting"],
    [{ slotAt: 7 }, "name and slot"],
  ])("with %j a passive of 10 makes out of a Fireball: %s", async (options, degree) => {
    await choose("identify-spells", options);
    await holding();
    const caster = await table.place(hexer(), { at: [2, 0] });
    await gm.do(gm.activity(caster, "Fireball").use({ create: false, subsequentActions: false }, { ...NO_DIALOG }));
    expect(gm.text(".hr-witnesses .hr-tag")).toBe(`Sefa: ${degree}`);
  });

  test("one examination in 2 hours for the whole party, and a word on a wrong guess", async () => {
    await choose("examination", { hours: 2, shared: true, tellsWrong: true });
    const first = await holding();
    const second = await holding();
    const wight = await table.place(barrowWight(), { at: [4, 0] });
    await rolling(ana, () => ana.api.scrutinize(ana.actor(first), wight, "nat"), 20);
    expect(ana.text('[data-card="examination"]')).toContain("does not suit it");
    await expect(ana.api.scrutinize(ana.actor(second), wight, "rel")).rejects.toThrow(/within 2 hours/);
    await gm.do(gm.game.time.advance(2 * 3600));
    await rolling(ana, () => ana.api.scrutinize(ana.actor(second), wight, "rel"), 12);
    expect(ana.text('[data-card="examination"]')).toContain("threshold 1");
  });
});
