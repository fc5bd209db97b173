// Where the dying rules meet the GM's desk and inspiration.
import { beforeEach, describe, expect, test } from "vitest";
import { cleric, goblin, rogue, wizard } from "../../fixtures/creatures.js";
import { ana, ben, gm, table } from "../../support/table.js";
import { answer, card, deathSave, frailHero, hurt, marks, ROLL, sheetTally, typeAnswer } from "./support.js";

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
    await gm.fill(cell("soul-lost"), true);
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

  test.each([[[]], [["secret-death-saves"]], [["deaths-door"]]])(
    "with %j, a pledged save is the turn's one save, unless the GM rolls more",
    async (rules) => {
      await table.rules(...rules);
      const combat = await table.fight([[hero, 10]]);
      const isSecret = rules.includes("secret-death-saves");
      const passed = () => gm.api.deathSaveTally(gm.actor(hero)).successes;
      await hurt(hero, 5);
      await ana.do(ana.api.pledgeInspiration(ana.actor(hero)));
      for (let click = 0; click < 2; click++) await deathSave(ana, hero);
      expect([passed(), gm.all(ROLL), ana.notices.at(-1)]).toEqual([1, [], expect.stringContaining("this turn")]);
      await deathSave(gm, hero, 3);
      await gm.do(combat.nextTurn());
      await (isSecret ? answer(gm, 12) : deathSave(ana, hero, 12));
      expect(gm.api.deathSaveTally(gm.actor(hero))).toEqual({ successes: 2, failures: 1 });
    },
  );

  test("secret-death-saves: a pledge settles the prompt that the GM has already", async () => {
    await table.rules("secret-death-saves");
    await hurt(hero, 5);
    await table.fight([[hero, 10]]);
    await ana.do(ana.api.pledgeInspiration(ana.actor(hero)));
    expect([gm.all(ROLL), gm.api.deathSaveTally(gm.actor(hero))]).toEqual([[], { successes: 1, failures: 0 }]);
  });

  test("a pledge that healing makes needless gives the point back", async () => {
    await hurt(hero, 5);
    await ana.do(ana.api.pledgeInspiration(ana.actor(hero)));
    await hurt(hero, -3);
    expect(ana.api.inspirationOf()).toBe(1);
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

test("the API refuses in words what is not a creature", async () => {
  await table.rules("secret-death-saves", "lingering-injuries", "deaths-door", "resurrection");
  for (const wrong of [undefined, "Ilsa"]) {
    expect(() => gm.api.deathSaveTally(wrong)).toThrow(/actor/);
    for (const name of ["offerInjury", "tryToStabilise", "openRite"])
      await expect(gm.api[name](wrong)).rejects.toThrow(/actor/);
  }
  await expect(gm.api.openRite(gm.actor(hero), null)).rejects.toThrow("Ilsa is not dead");
  expect(gm.game.messages.size).toBe(0);
});

test("a disguised or secret creature falls, is hurt and is raised under the name that players see", async () => {
  await table.rules("lingering-injuries", "deaths-door", "resurrection");
  const hooded = await table.place(rogue({ name: "Duke Varn" }), { name: "Hooded stranger" });
  const secret = await table.place(wizard({ name: "Queen Mab" }), { disposition: -2 });
  for (const who of [hooded, secret]) {
    await hurt(who, gm.actor(who).system.attributes.hp.value);
    await typeAnswer(99);
    for (const amount of [1, 1, 1]) await hurt(who, amount);
    await gm.do(gm.api.openRite(gm.actor(who), { spell: "wish" }));
    await gm.click(inRite("finish"));
  }
  expect(ana.text(".chat-log")).toContain("Hooded stranger returns");
  expect(ana.text(".chat-log")).not.toMatch(/Varn|Mab/);
});
