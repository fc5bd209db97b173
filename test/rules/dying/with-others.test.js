// Where the dying rules meet the GM's desk and inspiration.
import { beforeEach, describe, expect, test } from "vitest";
import { cleric, goblin, rogue, wizard } from "../../fixtures/creatures.js";
import { ana, ben, gm, table } from "../../support/table.js";
import { answer, card, deathSave, frailHero, hurt, marks, ROLL, sheetTally } from "./support.js";

const REROLL = '.chat-log [data-hr-action="reroll"]';
const inRite = (action) => `.hr-rite [data-hr-action="${action}"]`;

let hero;
beforeEach(async () => void (hero = await frailHero()));

describe("on the GM's desk", () => {
  const cell = (id) => `#house-rules-desk [data-actor="${hero.actorId}"] [data-cell="${id}"]`;

  test("secret-death-saves and deaths-door: tallies and exhaustion owed are shown and edited", async () => {
    await table.rules("secret-death-saves", "deaths-door");
    const combat = await table.fight([[hero, 10]]);
    const chief = await table.place(goblin({ "system.traits.important": true }));
    for (const who of [chief, chief, chief, hero]) await hurt(who, 6);
    await answer(ana, 18);
    await gm.do(gm.api.openDesk());
    await gm.fill(cell("failures"), "2");
    const tallies = gm.all('#house-rules-desk .hr-tallies [role="img"]').map((pips) => pips.getAttribute("aria-label"));
    expect([tallies, sheetTally(hero, ana)]).toEqual([
      ["Passed 0, failed 2", "Passed 0, failed 1"],
      [0, 0],
    ]);
    expect(gm.get(cell("exhaustion-owed")).value).toBe("3");
    await gm.fill(cell("exhaustion-owed"), "1");
    await gm.do(combat.delete());
    expect(gm.actor(hero).system.attributes.exhaustion).toBe(1);
  });

  test("resurrection: returns are edited, and a rite is opened by hand, even for a lost soul", async () => {
    await table.rules("resurrection");
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    await gm.do(gm.api.openDesk());
    await gm.fill(cell("returns"), "4");
    await gm.fill(cell("soul-lost"), "1");
    await gm.fill('[data-field="spell"]', "reincarnate");
    await gm.fill('[data-field="casterName"]', "<i>The hermit</i>");
    await gm.click('.hr-rite-opening [data-hr-action="open"]');
    await gm.click('.dialog [data-action="yes"]');
    expect(ana.text(".hr-rite-altar")).toContain("Reincarnate, cast by <i>The hermit</i>");
    expect(gm.text(".hr-rite-sum")).toBe("DC 14 35%");
  });
});

describe("with a pool of inspiration", () => {
  const award = (seat) => gm.do(gm.api.awardInspiration(gm.game.users.get(seat.id)));
  beforeEach(async () => {
    await table.rules({ inspiration: { variant: "pool", options: { sessionPoints: 0 } } });
    await award(ana);
  });

  test("secret-death-saves: a pledged save passes at the turn's start, with no prompt", async () => {
    await table.rules("secret-death-saves");
    await hurt(hero, 5);
    await ana.do(ana.api.pledgeInspiration(ana.actor(hero)));
    await table.fight([[hero, 10]]);
    expect([gm.all(ROLL), sheetTally(hero, ana)]).toEqual([[], [0, 0]]);
    await deathSave(gm, hero, 2);
    expect(gm.api.deathSaveTally(gm.actor(hero))).toEqual({ successes: 1, failures: 1 });
  });

  test("deaths-door: a rerolled save stands the character up", async () => {
    await table.rules("deaths-door");
    await hurt(hero, 12);
    await answer(ana, 2);
    await answer(ana, 10, REROLL);
    expect(marks(hero)).toEqual(["hrDeathsDoor"]);
  });

  test("lingering-injuries: a rerolled save takes the injury back", async () => {
    await table.rules("lingering-injuries");
    for (const amount of [5, 1, 1]) await hurt(hero, amount);
    await answer(ana, 2);
    await answer(ana, 8, REROLL);
    expect(gm.find(card("injury"))).toBeNull();
  });

  test("resurrection: a reroll changes the odds, for one contribution only", async () => {
    await table.rules("resurrection");
    await ben.join();
    await table.actor(rogue(), { owner: ana });
    await table.actor(wizard(), { owner: ben });
    await award(ben);
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    await gm.do(gm.api.openRite(gm.actor(hero), { caster: await table.actor(cleric()) }));
    for (const seat of [ana, ben]) {
      await seat.click(inRite("join"));
      await gm.click(inRite("ask"));
      await answer(seat, 2);
    }
    expect(gm.text(".hr-rite-sum")).toBe("DC 12 45%");
    await answer(ana, 19, REROLL);
    expect(gm.text(".hr-rite-sum")).toBe("DC 8 65%");
    await expect(
      ben.do(ben.api.rerollWithInspiration(ben.game.messages.find(({ isAuthor, rolls }) => isAuthor && rolls.length))),
    ).rejects.toThrow();
    expect(ben.api.inspirationOf()).toBe(1);
  });
});
