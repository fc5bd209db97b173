import { beforeEach, describe, expect, test } from "vitest";
import { cleric, goblin, wizard } from "../../fixtures/creatures.js";
import { spareTheDying, ward } from "../../fixtures/dying.js";
import { ana, ben, gm, REAL, table } from "../../support/table.js";
import { answer, card, deathSave, frailHero, hitPoints, hurt, marks, ROLL, sheetTally, use } from "./support.js";

const UNDO = '[data-hr-action="undo"]';

let hero;
const has = (status) => gm.actor(hero).statuses.has(status);
const undo = (kind, seat = gm) => seat.click(`.chat-message:has([data-card="${kind}"]) ${UNDO}`);
const exhaustion = () => gm.actor(hero).system.attributes.exhaustion;

beforeEach(async () => void (hero = await frailHero({ items: [ward()] })));

describe("a fall or a death", () => {
  beforeEach(() => table.rules("deaths-door", "lingering-injuries"));

  test("gives back hit points, footing and concentration, takes its question away, and is the GM's to undo", async () => {
    await use(ana, hero, "Ward");
    await gm.do(gm.actor(hero).update({ "system.attributes.hp.temp": 2 }));
    await hurt(hero, 17, {}, ana);
    expect(ana.find(UNDO)).toBeNull();
    await undo("question");
    expect(gm.actor(hero).system.attributes.hp).toMatchObject({ value: 5, temp: 2 });
    expect([marks(hero), has("prone"), has("concentrating"), ana.all(ROLL)]).toEqual([[], false, true, []]);
  });

  test.runIf(REAL)("gives back what the spell had put on others", async () => {
    await use(ana, hero, "Ward");
    const friend = await table.actor(cleric());
    const flags = { dnd5e: { dependentOn: [...gm.actor(hero).concentration.effects][0].uuid } };
    await gm.do(friend.createEmbeddedDocuments("ActiveEffect", [{ name: "Warded", flags }]));
    await hurt(hero, 5);
    expect(friend.effects.getName("Warded")).toBeUndefined();
    await undo("question");
    expect(friend.effects.getName("Warded")).toBeDefined();
  });

  test("of a monster brings it back", async () => {
    const monster = await table.place(goblin());
    await hurt(monster, 30);
    await undo("fall");
    expect([hitPoints(monster), marks(monster), ana.find(card("fall"))]).toEqual([7, [], null]);
  });

  test("by a third failed save leaves two", async () => {
    await hurt(hero, 5);
    for (const face of [1, 4]) await deathSave(ana, hero, face);
    await undo("fall");
    expect([marks(hero), sheetTally(hero), ana.all(ROLL).length]).toEqual([["unconscious"], [0, 2], 1]);
  });

  test("that the GM marked by hand takes the mark off", async () => {
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    await undo("fall");
    expect([hitPoints(hero), marks(hero)]).toEqual([5, []]);
  });

  test("keeps the healing that came since, and says why where exhaustion has killed", async () => {
    await hurt(hero, 5);
    await hurt(hero, -9);
    await undo("question");
    expect([hitPoints(hero), gm.notices]).toEqual([14, []]);
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 6 }));
    await undo("fall");
    expect(gm.notices.at(-1)).toContain("sixth level");
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 5 }));
    await hurt(hero, 14);
    expect(marks(hero)).toEqual(["unconscious"]);
  });

  test("is finished by a GM who comes back, if they left before it was shown", async () => {
    await hurt(hero, 5);
    await deathSave(ana, hero, 1);
    table.world.failWrite = ({ documentName }) => void (documentName === "Actor" && gm.disconnect());
    await deathSave(ana, hero, 4);
    table.world.failWrite = null;
    await gm.join();
    expect(marks(hero)).toEqual(["dead"]);
  });

  test("a helper undoes their own Spare the Dying", async () => {
    await ben.join();
    const helper = await table.place(cleric({ items: [spareTheDying()] }), { owner: ben });
    await hurt(hero, 5);
    await deathSave(ana, hero, 4);
    await ben.target(hero);
    await use(ben, helper, "Spare the Dying");
    await undo("fall", ben);
    expect([marks(hero), sheetTally(hero)]).toEqual([["unconscious"], [0, 1]]);
  });
});

test("a secret save that killed is taken back with its announcement", async () => {
  await table.rules("secret-death-saves");
  await hurt(hero, 5);
  for (const face of [1, 4]) await deathSave(gm, hero, face);
  await undo("secretSave");
  expect([marks(hero), gm.api.deathSaveTally(gm.actor(hero)).failures]).toEqual([["unconscious"], 2]);
  expect(ana.find(card("fall"))).toBeNull();
});

test("Death's Door: its exhaustion, and then the stand, which opens the question again", async () => {
  await table.rules("deaths-door");
  await hurt(hero, 6);
  await answer(ana, 15);
  expect([exhaustion(), ana.find(UNDO)]).toEqual([3, null]);
  await undo("announcement");
  await ben.join();
  expect(exhaustion()).toBe(0);
  await undo("deathsDoor");
  expect([marks(hero), has("prone"), ana.all(ROLL).length]).toEqual([["unconscious"], true, 1]);
  expect(ana.find('[data-entry="exhaustion-owed"]', await ana.openSheet(hero))).toBeNull();
});

test("an injury comes off the sheet, and can be given again", async () => {
  await table.rules("lingering-injuries");
  await gm.do(gm.api.offerInjury(gm.actor(hero)));
  await answer(gm, 8, `${card("injury")} [data-hr-action="roll"]`);
  await gm.click('[data-hr-action="give"]');
  expect(gm.actor(hero).effects.getName("Wound fever").img).toMatch(/^systems\/dnd5e\//);
  await undo("injuryGiven");
  expect(has("poisoned")).toBe(false);
  await gm.click('[data-hr-action="give"]');
  expect(has("poisoned")).toBe(true);
});

test.each([[[]], [["lingering-injuries"]]])("a rite's end, with %j, leaves another's rite alone", async (rules) => {
  await table.rules("resurrection", ...rules);
  const other = await table.place(wizard());
  const state = () => [hitPoints(hero), marks(hero), exhaustion(), gm.actor(hero).flags["house-rules-5e"].returns];
  await hurt(hero, 5);
  await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 6 }));
  await gm.do(gm.api.openRite(gm.actor(hero), { spell: "wish" }));
  await gm.click('.hr-rite [data-hr-action="finish"]');
  expect(state()).toEqual([44, [], 5, 1]);
  await gm.do(gm.actor(other).toggleStatusEffect("dead", { active: true }));
  await gm.do(gm.api.openRite(gm.actor(other)));
  await undo("riteStory");
  expect(state()).toEqual([0, ["dead"], 6, undefined]);
  const open = gm.game.settings.get("house-rules-5e", "rites").filter(({ ending }) => !ending);
  expect(open.map(({ fallen }) => fallen.name).sort()).toEqual(["Ilsa", "Yara"]);
});
