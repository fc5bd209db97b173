import { beforeEach, describe, expect, test } from "vitest";
import { goblin } from "../../fixtures/creatures.js";
import { barrowWight, scholar } from "../../fixtures/lore.js";
import { transform } from "../../support/shapes.js";
import { ana, ben, gm, secondGM, table } from "../../support/table.js";
import { clickAndRoll, rolling, screenOf } from "./support.js";

const HOUR = 3600;
const YEAR = 365 * 24 * HOUR;

let hero;
let wight;

const analyze = (target, face, how) =>
  rolling(ana, () => ana.api.analyze(ana.actor(hero), target, how), ...[face].flat());
const scrutinize = (target, skill, face) =>
  rolling(ana, () => ana.api.scrutinize(ana.actor(hero), target, skill), face);
const again = (target = wight) => ana.api.analyze(ana.actor(hero), target);
const result = (seat) => seat.text('[data-card="examination"]');
const prompt = () => ana.text('[data-card="question"]');

async function bestiary(seat) {
  await seat.do(seat.api.openBestiary());
  return seat.get(".hr-bestiary");
}

describe("examination", () => {
  beforeEach(async () => {
    await table.rules("examination");
    hero = await table.place(scholar({ Fighter: 5 }), { owner: ana });
    wight = await table.place(barrowWight(), { at: [4, 0] });
  });

  test("from the sheet, Analyze at the DC gives name, type, race and number, and Scrutinize follows free", async () => {
    await ana.click('[data-entry="examine"]', await ana.openSheet(hero));
    await ana.target(wight);
    expect(screenOf(ana)).not.toContain("Wight");
    await clickAndRoll(ana, '[data-using="wis"]', undefined, 12);
    expect(prompt()).toContain("Wisdom");
    expect(result(ana)).toContain("Barrow Wight (Undead, Dwarf), number 1");
    expect(ana.all('[data-hr-action="scrutinize"]').map(({ dataset }) => dataset.skill)).toEqual(["arc", "rel"]);
    await clickAndRoll(ana, '[data-skill="rel"]', undefined, 17);
    expect(prompt()).toContain("free after Analyze");
    expect([result(ana).includes("threshold 2 of 4"), ana.find('[data-hr-action="scrutinize"]')]).toEqual([true, null]);
  });

  test("a failure names nothing, and only the GM sees the DC", async () => {
    await analyze(wight, 11);
    await bestiary(ana);
    expect(screenOf(ana)).not.toMatch(/wight|undead|DC 12/i);
    expect(result(gm)).toContain("11 against DC 12");
  });

  test("a wrong guess wastes the try and looks like a low roll", async () => {
    await scrutinize(wight, "nat", 20);
    const wrong = ana.get('[data-card="examination"]').outerHTML;
    expect(result(gm)).toContain("wrong skill");
    await expect(ana.api.scrutinize(ana.actor(hero), wight, "arc")).rejects.toThrow(/24 hours/);
    await scrutinize(await table.place(wight.baseActor), "arc", 2);
    expect(ana.get('[data-card="examination"]').outerHTML).toBe(wrong);
  });

  const FACTS = [
    [1, /Medium/],
    [1, /Sullen/],
    [2, /12–15/],
    [2, /51–80/],
    [2, /Ambush/],
    [3, /Poison.*Necrotic.*Radiant.*Stealth \+4.*Wisdom \+4/s],
    [4, /<dd>14</],
    [4, /30 ft/],
    [4, /17 <small>\+3/],
    [4, /Flames gutter/],
    [4, /Once a king/],
    [5, /Dwarf|>67<|001/],
  ];

  test.each([
    [12, 1],
    [21, 2],
    [22, 3],
    [27, 4],
  ])("a guess that totals %d shows %d thresholds and nothing else", async (total, level) => {
    await gm.do(hero.actor.update({ "system.abilities.int.value": 30 }));
    await gm.click('[data-entry="bestiary"]', await gm.openSheet(wight));
    for (const [field, text] of Object.entries({ temperament: "Sullen", tactics: "Ambush", lore: "Once a king" }))
      await gm.fill(`[data-field="${field}"]`, text);
    const window = await bestiary(ana);
    expect(window.outerHTML).not.toContain("Wight");
    await scrutinize(wight, "arc", total - 10);
    expect(FACTS.map(([, fact]) => fact.test(window.outerHTML))).toEqual(FACTS.map(([needed]) => needed <= level));
    expect(ana.find("textarea, [data-field]", window)).toBeNull();
  });

  test("findings are kept by kind, never shrink, and outlive token and actor", async () => {
    await analyze(await table.place(goblin({ name: "<b>Goblin</b>" })), 10);
    await analyze(wight, 15);
    await scrutinize(wight, "arc", 17);
    const other = await table.place(wight.baseActor);
    await analyze(other, 15);
    expect(result(ana)).toContain("number 2");
    await scrutinize(other, "rel", 12);
    const base = wight.baseActor;
    for (const document of [wight, other, base]) await gm.do(document.delete());
    await ben.join();
    const window = await bestiary(ben);
    expect(ben.all(".hr-beast", window).map((row) => ben.text(row))).toEqual([
      "<b>Goblin</b> No. 001",
      "Barrow Wight No. 002",
    ]);
    await ben.click(".hr-beast", window);
    expect(window.textContent).toContain("51–80");
    await ben.fill('[type="search"]', "gob", window);
    expect(ben.all(".hr-beast-list > li", window).map((row) => row.hidden)).toEqual([false, true]);
  });

  test("each character tries once in 24 hours", async () => {
    await analyze(wight, 2);
    const friend = await table.actor(scholar({ Rogue: 1 }), { owner: ana });
    await rolling(ana, () => ana.api.analyze(ana.actor(friend), wight), 2);
    await gm.do(gm.game.time.advance(23 * HOUR));
    await ana.do(ana.actor(hero).initiateRest({ type: "long", dialog: false }));
    await expect(again()).rejects.toThrow(/24 hours/);
    await gm.do(gm.game.time.advance(HOUR));
    await analyze(wight, 2);
  });

  test("a try does not hold once the clock is set back two years, though it does for a round", async () => {
    await gm.do(gm.game.time.advance(3 * YEAR));
    await analyze(wight, 2);
    await gm.do(gm.game.time.advance(-6));
    await expect(again()).rejects.toThrow(/24 hours/);
    await gm.do(gm.game.time.advance(-2 * YEAR));
    await analyze(wight, 2);
  });

  test("a feature is shown without its Secret block", async () => {
    const secrets = '<section class="secret"><p>It fears its name.</p></section>';
    const revealed = '<section class="secret revealed"><p>It hates bells.</p></section>';
    const value = `<p>Flames gutter.</p>${secrets}${revealed}`;
    await gm.do(wight.baseActor.items.getName("Grave Chill").update({ "system.description.value": value }));
    await gm.do(gm.api.enterInBestiary(wight.actor, { level: 4 }));
    const page = ana.text(await bestiary(ana));
    expect([page.includes("Flames gutter. It hates bells."), page.includes("fears")]).toEqual([true, false]);
  });

  test("a failure names neither creature by more than players can see", async () => {
    const spy = await table.place(scholar({ Rogue: 1 }, { name: "Count Vargo" }), { name: "Hooded stranger" });
    await gm.do(wight.update({ displayName: 50, disposition: gm.CONST.TOKEN_DISPOSITIONS.SECRET }));
    await rolling(gm, () => gm.api.analyze(spy.actor, wight), 2);
    expect(result(ana)).toContain("Hooded stranger examines someone");
    expect(screenOf(ana)).not.toMatch(/Vargo|Wight/);
  });

  test("a creature is one target in all its shapes", async () => {
    const druid = await table.actor(scholar({ Cleric: 2 }, { name: "Wren" }), { owner: ana });
    const token = await table.place(druid, { at: [1, 0] });
    await analyze(token, 2);
    await transform(gm, druid, goblin());
    await expect(again(token)).rejects.toThrow(/24 hours/);
  });

  test("where the clock stands still a long rest renews the try, and so can the GM", async () => {
    await analyze(wight, 2);
    await ana.do(ana.actor(hero).initiateRest({ type: "long", dialog: false }));
    await analyze(wight, 2);
    await gm.target(wight);
    await gm.click('[data-entry="examine"]', await gm.openSheet(hero));
    await gm.click('.hr-examiner [data-hr-action="allow"]');
    await analyze(wight, 2);
  });

  test("a ranger takes a bonus action, or an action for advantage; nobody else does", async () => {
    await analyze(wight, 2, { careful: true });
    expect(prompt()).toContain("(an action)");
    hero = await table.place(scholar({ Ranger: 2 }), { owner: ana });
    await analyze(wight, 2);
    expect(prompt()).toContain("a bonus action");
    await analyze(await table.place(wight.baseActor), [2, 12], { careful: true });
    expect(ana.notes(ana.game.messages.contents.at(-2)).join()).toContain("Advantage: a ranger");
    expect(result(ana)).toContain("number 1");
  });

  test("a corpse must be within reach", async () => {
    await gm.do(wight.actor.toggleStatusEffect("dead"));
    await expect(again()).rejects.toThrow(/within reach/);
    await gm.do(wight.update({ x: 100 }));
    await analyze(wight, 12);
  });

  test("the GM sets a kind's DC, and which skill serves", async () => {
    await table.rules({ examination: { options: { his: "undead" } } });
    await gm.click('[data-entry="bestiary"]', await gm.openSheet(wight));
    await gm.fill('[data-field="dc"]', "5");
    await scrutinize(wight, "his", 10);
    expect(result(ana)).toContain("threshold 2");
  });

  test("a double call with two GMs online is one try", async () => {
    await secondGM.join();
    await rolling(ana, () => Promise.all([again(), again()]), 12);
    expect(ana.all('[data-card="examination"]')).toHaveLength(1);
  });

  test("hidden tokens, others' characters and the GM's controls are refused", async () => {
    await ben.join();
    await expect(again(await table.place(goblin(), { hidden: true }))).rejects.toThrow(/Target/);
    await expect(ben.api.analyze(ben.actor(hero), wight)).rejects.toThrow();
    await expect(ana.api.enterInBestiary(ana.actor(wight), { level: 4 })).rejects.toThrow();
    expect((await bestiary(gm)).textContent).toContain("No creature");
  });

  test("switched off, its windows close; the findings are there when it comes back", async () => {
    await analyze(wight, 12);
    await bestiary(ana);
    await table.rules({ examination: false });
    expect([ana.find(".hr-bestiary"), ana.find('[data-entry="examine"]', await ana.openSheet(hero))]).toEqual([
      null,
      null,
    ]);
    await table.rules("examination");
    await ana.click('[data-tool="houseRulesBestiary"]');
    expect(ana.text(".hr-bestiary")).toContain("Barrow Wight");
  });
});
