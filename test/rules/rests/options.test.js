// What a table can set about its rests.
import { describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { scaleMail } from "../../fixtures/equipment.js";
import { secondWind } from "../../fixtures/items.js";
import { rations, waterskin } from "../../fixtures/rests.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { beginRest, cancelRest, DIALOG, exhaustion, finishRest, hitDice, HOUR, hp, markSafe, now } from "./resting.js";
import { preview, quickRest, restCards, spendHitDie, useRules, wait, weary } from "./resting.js";

const set = (id, options, ...others) => table.rules({ [id]: { options } }, ...others);
const NIGHT = { houseAnswers: { party: { night: true } } };
const ROLL = '[data-card="question"] [data-hr-action="roll"]';

describe("breather", () => {
  test("of 15 minutes and two dice, of which two make a short rest", async () => {
    await set("breather", { minutes: 15, count: 2, hitDice: 2 });
    const ilsa = await weary(ana, [secondWind(1)]);
    await beginRest(ana, ilsa, "breather");
    expect(ana.text(".hr-breather")).toMatch(/Breather 1 of 2.*15 minutes\. You may spend 2 hit dice/);
    dice(1, 1);
    for (let spent = 0; spent < 2; spent++) await spendHitDie(ana);
    expect(ana.get(`${DIALOG} [data-action="rollHitDie"]`).disabled).toBe(true);
    await finishRest(ana);
    await quickRest(ana, ilsa, "breather");
    expect([hitDice(ilsa), now(), gm.item(ilsa, "Second Wind").system.uses.spent]).toEqual([1, 30 * 60, 0]);
    expect(ana.notes()).toEqual(["Breather The last breather in a row completes a short rest."]);
  });

  test("whose run outlasts three hours and a wound", async () => {
    await set("breather", { minutesBetween: 180, exertionBreaks: false });
    const ilsa = await weary(ana);
    await quickRest(ana, ilsa, "breather");
    await gm.do(ilsa.applyDamage(1));
    await wait(3);
    await quickRest(ana, ilsa, "breather");
    expect(ana.notes()).toEqual(["Breather Breather 2 of 6 in a row."]);
  });
});

describe("full-hit-dice, revising the rests", () => {
  test("a short rest of ten minutes and a long one of three days, until the rule goes off", async () => {
    await set("full-hit-dice", { shortMinutes: 10, longHours: 72 });
    const ilsa = await weary(ana);
    await quickRest(ana, ilsa, "short");
    expect([now(), ana.notes()]).toEqual([600, ["Short and long rests A short rest takes 10 minutes."]]);
    await quickRest(ana, ilsa, "long");
    expect(now()).toBe(600 + 72 * HOUR);
    await table.rules({ "full-hit-dice": false });
    expect(["short", "long"].map((type) => ana.CONFIG.DND5E.restTypes[type].duration.normal)).toEqual([60, 480]);
  });

  test.each([
    [{ longHitPoints: 0, longExhaustion: 0 }, [10, 5, 2], ["Hit dice +5"]],
    [{ longHitPoints: 50, longHitDice: "half" }, [32, 2, 1], ["Hit points +22", "Hit dice +2", "Exhaustion −1"]],
    [{ longHitPoints: 90, longHitDice: "none", longExhaustion: 2 }, [44, 0, 0], ["Hit points +34", "Exhaustion −2"]],
    [{ longHitDice: "quarter" }, [44, 1, 1], ["Hit points +34", "Hit dice +1", "Exhaustion −1"]],
    [{ longHitDice: "book" }, [44, 2, 1], ["Hit points +34", "Hit dice +2", "Exhaustion −1"]],
  ])("a 2014 long rest with %j leaves %j, as its dialog said", async (options, expected, gains) => {
    await useRules("legacy");
    await set("full-hit-dice", options, "food-and-water");
    const ilsa = await weary(ana, [rations(1)]);
    await gm.do(gm.item(ilsa, "Fighter").update({ "system.hd.spent": 5 }));
    await beginRest(ana, ilsa, "long");
    expect(preview(ana, ".hr-tag")).toEqual([...gains, "Slots and features"]);
    await finishRest(ana);
    expect([hp(ilsa), hitDice(ilsa), exhaustion(ilsa)]).toEqual(expected);
    if (expected[0] === 32) expect(ana.text(ana.card())).toContain("22 hit points");
  });

  test("a short rest restores a share beside its hit dice, and so does the one that breathers make", async () => {
    await set("full-hit-dice", { shortHitPoints: 25, shortExhaustion: 1 }, { breather: { options: { count: 2 } } });
    const ilsa = await weary(ana);
    await beginRest(ana, ilsa, "short");
    dice(3);
    await spendHitDie(ana);
    await finishRest(ana);
    expect([hp(ilsa), exhaustion(ilsa)]).toEqual([10 + 5 + 11, 1]);
    await quickRest(ana, ilsa, "breather");
    expect(hp(ilsa)).toBe(26);
    await quickRest(ana, ilsa, "breather");
    expect([hp(ilsa), exhaustion(ilsa)]).toEqual([37, 0]);
  });

  test("a full rest stays above a long one that is long and gives little", async () => {
    await table.rules("full-rest");
    await set("full-hit-dice", { longHours: 48, longHitPoints: 0, longHitDice: "none" });
    const ilsa = await weary(ana);
    await quickRest(ana, ilsa, "full");
    expect([hp(ilsa), hitDice(ilsa), now()]).toEqual([44, 5, 48 * HOUR]);
  });

  test("four hours are enough for a safe long rest, armor still counts, and a camp is still a night", async () => {
    const options = { longHours: 4, shortMinutes: 10, longExhaustion: 2 };
    await set("full-hit-dice", options, "safe-long-rest", "sleeping-in-armor", "camp-recovery");
    await markSafe();
    const ilsa = await weary(ana, [scaleMail()]);
    await quickRest(ana, ilsa, "long");
    await quickRest(ana, ilsa, "short", NIGHT);
    expect([hp(ilsa), exhaustion(ilsa), now(), ana.notices]).toEqual([44, 2, 10 * HOUR, []]);
  });
});

describe("safe-long-rest", () => {
  test("anywhere, at 0 hit points, every twelve hours, with four asleep", async () => {
    await set("safe-long-rest", { needsSafePlace: false, needsHitPoint: false, hoursBetween: 12, sleepHours: 4 });
    const ilsa = await weary(ana, [], { "system.attributes.hp.value": 0 });
    await quickRest(ana, ilsa, "long");
    await quickRest(ana, ilsa, "long", { houseAnswers: { party: { slept: false } } });
    expect(ana.notices).toEqual([expect.stringMatching(/It needs 4 hours of sleep\. It is 4 h too soon/)]);
    await wait(4);
    await quickRest(ana, ilsa, "long");
    expect([hp(ilsa), restCards().length]).toEqual([44, 2]);
  });

  test("for the players only, a monster sleeps anywhere", async () => {
    await set("safe-long-rest", { appliesTo: "players" });
    const both = [await weary(ana), await table.actor(goblin({ "system.attributes.hp.value": 1 }))];
    await quickRest(gm, await table.actor(group(...both)), "long", { autoRest: true });
    expect(both.map(hp)).toEqual([10, 7]);
  });
});

test.each([
  [{ pounds: 45 }, 1],
  [{ pounds: 44 }, 2],
  [{ appliesTo: "monsters" }, 1],
])("sleeping-in-armor with %j leaves a character in scale mail at level %i", async (options, level) => {
  await set("sleeping-in-armor", options);
  const ilsa = await weary(ana, [scaleMail()]);
  await quickRest(ana, ilsa, "long");
  expect(exhaustion(ilsa)).toBe(level);
});

test("camp-recovery at 15, for twice the proficiency bonus, after eight hours, and kept through a fight", async () => {
  await set("camp-recovery", { dc: 15, recovery: "2 * @prof", hours: 8, hoursBetween: 0, lostInFight: false });
  const ilsa = await weary(ana);
  await quickRest(ana, ilsa, "short", NIGHT);
  expect(ana.text(ana.card())).toMatch(/15 or more.*Rolls for 6 HP/);
  dice(14);
  await ana.click(ROLL);
  await quickRest(ana, ilsa, "short", NIGHT);
  await table.fight([[await table.place(ilsa), 10]]);
  dice(15);
  await ana.click(ROLL);
  expect([hp(ilsa), now()]).toEqual([16, 16 * HOUR]);
});

describe("food-and-water", () => {
  test("half a gallon a day, and two levels without", async () => {
    await set("food-and-water", { gallons: 0.5, thirstLevels: 2 });
    const ilsa = await weary(ana, [waterskin(1)]);
    await gm.do(gm.api.setDryGoing());
    await wait(48);
    expect([exhaustion(ilsa), ana.text(ana.card())]).toEqual([4, expect.stringContaining("Drinks 0.5 gal")]);
  });

  test("nobody shares, and monsters need rations", async () => {
    await set("food-and-water", { sharing: false, monstersForage: false });
    const pet = await table.actor(goblin({ "system.attributes.hp.value": 1 }));
    await beginRest(gm, await table.actor(group(pet, await weary(ben, [rations(5)]))), "long");
    const meals = gm.all(`[data-sleeper="${pet.uuid}"] option`).map(({ value }) => value);
    expect([meals, preview(gm, ".hr-tag", pet)]).toEqual([["ration", "other"], ["No rest"]]);
    await cancelRest(gm);
  });
});
