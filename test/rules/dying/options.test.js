import { beforeEach, describe, expect, test } from "vitest";
import { cleric, ogre } from "../../fixtures/creatures.js";
import { ana, ben, gm, REAL, table } from "../../support/table.js";
import { answer, applyRoll, card, deathSave, frailHero, hurt, marks, ROLL, sheetTally, typeAnswer } from "./support.js";

let hero;
const set = (id, options, ...others) => table.rules({ [id]: { options } }, ...others);
const tally = (who = hero) => Object.values(gm.api.deathSaveTally(gm.actor(who)));
const PIPS = (side) => `.pips[data-prop="system.attributes.death.${side}"]`;
const pips = async (seat) => {
  const sheet = await seat.openSheet(hero);
  return ["success", "failure"].map((side) => seat.all(`${PIPS(side)} .filled`, sheet).length);
};

beforeEach(async () => void (hero = await frailHero()));

describe("secret-death-saves", () => {
  const saves = (options, ...others) => set("secret-death-saves", options, ...others);

  test("the GM's sheet shows the true pips and changes them, and the player's stay empty", async () => {
    await saves({});
    await hurt(hero, 5);
    for (const face of [12, 3]) await deathSave(gm, hero, face);
    expect([await pips(ana), await pips(gm)]).toEqual([
      [0, 0],
      [1, 1],
    ]);
    await gm.click(`${PIPS("failure")} [data-n="1"]`);
    await gm.click(`${PIPS("success")} [data-n="2"]`);
    expect([tally(), await pips(gm), sheetTally(hero)]).toEqual([
      [2, 0],
      [2, 0],
      [0, 0],
    ]);
  });

  test.runIf(REAL)("a monster's sheet shows the GM its tally, and takes a typed one", async () => {
    await saves({});
    const chief = await table.place(ogre({ "system.traits.important": true }));
    for (const amount of [59, 1]) await hurt(chief, amount);
    const field = gm.get(".death-saves .failure input", await gm.openSheet(chief));
    expect(field.value).toBe("1");
    await gm.fill(field, "0");
    expect(tally(chief)).toEqual([0, 0]);
  });

  test("in the common set the dying player rolls and sees, and nobody else", async () => {
    await gm.do(gm.api.configure({ sets: { common: true } }));
    await table.rules("lingering-injuries");
    await ben.join();
    await hurt(hero, 5);
    const combat = await table.fight([[hero, 10]]);
    await answer(ana, 13);
    await gm.do(combat.nextTurn());
    await deathSave(ana, hero, 1);
    expect([tally(), await pips(ana), sheetTally(hero, ben)]).toEqual([
      [1, 2],
      [1, 2],
      [0, 0],
    ]);
    expect([ana.all(card("secretSave")).length, ana.all(ROLL).length]).toEqual([2, 1]);
    expect(ana.text(card("question"))).toContain("lingering injury");
    expect([ben.all(".chat-log .hr-card"), /13|death/i.test(ben.text(".chat-log"))]).toEqual([[], false]);
    await hurt(hero, 1);
    expect(ben.text(card("fall"))).toContain("Ilsa dies");
  });

  test.each([
    ["everyone", ana],
    ["owners", ana],
    ["gm", gm],
  ])("seen by %s, DC 11 fails a 10 and passes an 11", async (seenBy, roller) => {
    await saves({ seenBy, dc: 11 });
    await hurt(hero, 5);
    for (const face of [10, 11]) await deathSave(roller, hero, face);
    expect([tally(), sheetTally(hero)]).toEqual([[1, 1], seenBy === "everyone" ? [1, 1] : [0, 0]]);
  });

  test("a typed total is held to the DC, and a tally follows a change of who sees it", async () => {
    await saves({ dc: 15 }, "deaths-door");
    await hurt(hero, 5);
    await deathSave(ana, hero);
    await typeAnswer(14);
    await saves({ seenBy: "everyone" });
    expect(sheetTally(hero, ana)).toEqual([0, 1]);
  });

  test.each([
    ["everyone", "shortRest", 0],
    ["gm", "longRest", 2],
  ])("seen by %s, failures outlast healing until a %s", async (seenBy, clears, afterShort) => {
    const rest = (type) => gm.do(gm.actor(hero).initiateRest({ type, dialog: false }));
    await saves({ seenBy, clears });
    for (const amount of [5, 1]) await hurt(hero, amount);
    await deathSave(gm, hero, 15);
    await hurt(hero, -3);
    expect([tally(), await pips(ana)]).toEqual([
      [0, 1],
      [0, seenBy === "gm" ? 0 : 1],
    ]);
    await hurt(hero, 3);
    for (const face of [4, 20]) await deathSave(gm, hero, face);
    expect([tally(), marks(hero)]).toEqual([[0, 2], []]);
    await rest("short");
    expect(tally()).toEqual([0, afterShort]);
    await rest("long");
    expect(tally()).toEqual([0, 0]);
  });

  test("for the GM's creatures only, a character's saves stay open", async () => {
    await saves({ appliesTo: "monsters" });
    await hurt(hero, 5);
    await deathSave(ana, hero, 4);
    expect(sheetTally(hero, ana)).toEqual([0, 1]);
  });
});

describe("lingering-injuries", () => {
  test.each([
    ["fall", [5]],
    ["firstFailure", [5, 1]],
  ])("the save comes once, at the %s, against the table's DC", async (when, blows) => {
    await set("lingering-injuries", { when, dc: 15 });
    for (const amount of blows) {
      expect(ana.all(ROLL)).toEqual([]);
      await hurt(hero, amount);
    }
    expect(ana.text(card("question"))).toContain("DC 15");
    await answer(ana, 12);
    await hurt(hero, 1);
    expect([gm.all(card("injury")).length, ana.all(ROLL)]).toEqual([1, []]);
  });

  test("the desk names an injury, and healing need not ask about it", async () => {
    await set("lingering-injuries", { asksAfterHealing: false });
    await gm.do(gm.api.offerInjury(gm.actor(hero)));
    await answer(gm, 12, `${card("injury")} [data-hr-action="roll"]`);
    await gm.click('[data-hr-action="give"]');
    await applyRoll(await table.actor(cleric()), "Cure Wounds", hero, [1]);
    await gm.do(gm.api.openDesk());
    expect([gm.find(card("cure")), gm.text("#house-rules-desk")]).toEqual([null, expect.stringContaining("Cracked")]);
  });
});

describe("deaths-door", () => {
  test("half of 31 is DC 15, 1 exhaustion lands in mid-fight, and nobody has to notice", async () => {
    await set("deaths-door", { dc: "half", levels: 1, lands: "atOnce", noticeDC: 0 });
    const helper = await table.actor(cleric());
    await table.fight([[hero, 10]]);
    await hurt(hero, 31);
    expect(ana.text(card("question"))).toMatch(/costs 1 exhaustion.*DC 15/);
    await answer(ana, 13);
    expect([marks(hero), gm.actor(hero).system.attributes.exhaustion]).toEqual([["hrDeathsDoor"], 1]);
    await gm.do(gm.api.tryToStabilise(helper, gm.actor(hero)));
    expect(gm.text(card("question"))).toContain("Medicine");
  });

  test("for everyone and for nothing, a monster that makes death saves stands, and is hard to see through", async () => {
    await set("deaths-door", { appliesTo: "everyone", levels: 0, noticeDC: 18 });
    const chief = await table.place(ogre({ "system.traits.important": true }));
    await hurt(chief, 59);
    await typeAnswer(59);
    expect([marks(chief), gm.actor(chief).system.attributes.exhaustion]).toEqual([["hrDeathsDoor"], 0]);
    await ana.click('[data-hr-action="stabilise"]');
    expect(ana.text(card("question"))).toContain("Wisdom check, DC 18");
  });
});

test("resurrection: the table's own odds, one place, and a soul that can be called again", async () => {
  const act = (action) => `.hr-rite [data-hr-action="${action}"]`;
  await set("resurrection", {
    baseDC: 8,
    perReturn: 2,
    contributors: 1,
    perSuccess: 5,
    perFailure: 4,
    losesSoul: false,
  });
  await gm.do(gm.actor(hero).update({ "flags.house-rules-5e.returns": 2 }));
  await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
  for (const [total, sum] of [
    [2, "DC 16 25%"],
    [19, "DC 7 70%"],
  ]) {
    await gm.do(gm.api.openRite(gm.actor(hero)));
    await gm.fill('.hr-rite [data-field="name"]', "Marta");
    for (const action of ["join", "ask"]) await gm.click(act(action));
    await typeAnswer(total);
    expect([gm.text(".hr-rite-sum"), gm.find(act("join"))]).toEqual([sum, null]);
    await answer(gm, 7, act("rollFate"));
  }
  expect(marks(hero)).toEqual([]);
});
