// The grid of what short and long rests restore, and the rules that limit it.
import { describe, expect, test } from "vitest";
import { group, wizard } from "../../fixtures/creatures.js";
import { breastplate, plate } from "../../fixtures/equipment.js";
import { characterClass, feature, secondWind } from "../../fixtures/items.js";
import { ana, dice, gm, REAL, table } from "../../support/table.js";
import { answer, beginRest, cancelRest, DIALOG, exhaustion, finishRest, hitDice, hp, markSafe } from "./resting.js";
import { preview, quickRest, spendHitDie, weary } from "./resting.js";

const set = (options, ...others) => table.rules({ "full-hit-dice": { options } }, ...others);
const slots = (who) => [1, 2, 3].map((level) => gm.actor(who).system.spells[`spell${level}`].value);
const spent = (who, name) => gm.item(who, name).system.uses.spent;
const recharging = (name, max, period) =>
  feature(
    name,
    { type: "utility" },
    { uses: { max: String(max), spent: max, recovery: [{ period, type: "recoverAll" }] } },
  );

/** A wizard with 4, 3 and 2 slots, which are 16 spell levels. All of them are spent. */
async function drained(changes) {
  const yara = await table.actor(wizard(changes), { owner: ana });
  const empty = [1, 2, 3].map((level) => [`system.spells.spell${level}.value`, 0]);
  return gm.do(yara.update(Object.fromEntries(empty)));
}

describe("hit dice", () => {
  test("are spent on long rests only", async () => {
    await set({ shortSpending: false, longSpending: true, longHitPoints: 0, longHitDice: "half" });
    const ilsa = await weary(ana);
    await beginRest(ana, ilsa, "short");
    expect(ana.find(`${DIALOG} [data-action="rollHitDie"]`)).toBeNull();
    await finishRest(ana);
    await quickRest(ana, ilsa, "short", { autoHD: true });
    expect([hp(ilsa), hitDice(ilsa)]).toEqual([10, 3]);

    await beginRest(ana, ilsa, "long");
    dice(6);
    await spendHitDie(ana);
    await finishRest(ana);
    expect([hp(ilsa), hitDice(ilsa), exhaustion(ilsa)]).toEqual([10 + 6 + 2, 3 - 1 + 2, 1]);
    expect(ana.text(ana.card())).toMatch(/2 hit dice/i);
  });

  test("are not spent on a breather either, if the short rest allows none", async () => {
    await set({ shortSpending: false }, "breather");
    await beginRest(ana, await weary(ana), "breather");
    expect([ana.find(`${DIALOG} [data-action="rollHitDie"]`), ana.text(".hr-breather")]).toEqual([
      null,
      expect.stringContaining("cannot be spent"),
    ]);
    await cancelRest(ana);
  });

  test("come back on a short rest, whose card still counts those that were spent", async () => {
    await set({ shortHitDice: "half" });
    const ilsa = await weary(ana);
    await beginRest(ana, ilsa, "short");
    dice(3);
    await spendHitDie(ana);
    expect(preview(ana, ".hr-tag")).toEqual(["Hit dice +2"]);
    await finishRest(ana);
    expect([hitDice(ilsa), ana.text(ana.card())]).toEqual([3 - 1 + 2, expect.stringMatching(/[^-]1 hit di/i)]);
    await table.rules({ "full-hit-dice": false });
    await quickRest(ana, ilsa, "short");
    expect(hitDice(ilsa)).toBe(4);
  });

  test("are spent by a whole party that rests at once", async () => {
    await set({ longSpending: true, longHitPoints: 0, longHitDice: "none" });
    const ilsa = await weary(ana, [], { "system.attributes.hp.value": 36 });
    await beginRest(gm, await table.actor(group(ilsa)), "long");
    await answer(gm, { autoRest: true, autoHD: true });
    dice(5);
    await finishRest(gm);
    expect([hp(ilsa), hitDice(ilsa)]).toEqual([43, 2]);
  });
});

describe("spell slots", () => {
  test("half of them is a pool of 8 levels, from which the player chooses", async () => {
    await set({ longSlots: "half" });
    const yara = await drained();
    await beginRest(ana, yara, "long");
    expect(ana.all(`${DIALOG} [data-question]`).map(({ value }) => value)).toEqual(["2", "1"]);
    await answer(ana, { slots3: "1", slots2: "1" });
    expect(preview(ana).join()).toContain("You have chosen 8 of your 8 spell levels.");
    await finishRest(ana);
    expect(slots(yara)).toEqual([3, 1, 1]);
  });

  test("an answer beyond the pool is not taken, and nothing is asked if all of them fit", async () => {
    await set({ longSlots: "half" });
    const yara = await drained();
    await quickRest(ana, yara, "long", { houseAnswers: { [yara.id]: { slots3: "2", slots2: "3", slots1: "4" } } });
    expect(slots(yara)).toEqual([0, 1, 2]);
    await beginRest(ana, yara, "long");
    expect(ana.find(`${DIALOG} [data-question]`)).toBeNull();
    await finishRest(ana);
    expect(slots(yara)).toEqual([4, 3, 2]);
  });

  test.each([
    ["long", { longSlots: "half", slotsByLevel: true }, [2, 2, 1]],
    ["long", { longSlots: "none" }, [0, 0, 0]],
    ["long", { longSlots: "pact" }, [0, 0, 0]],
    ["short", { shortSlots: "quarter" }, [1, 0, 1]],
    ["short", { shortSlots: "all" }, [4, 3, 2]],
  ])("a %s rest with %j leaves %j", async (type, options, expected) => {
    await set(options);
    const yara = await drained();
    await quickRest(ana, yara, type);
    expect(slots(yara)).toEqual(expected);
  });

  test.runIf(REAL).each([
    [{ shortSlots: "none" }, 0],
    [{ shortSlots: "quarter" }, 2],
  ])("with %j, a short rest leaves a warlock %i pact slots", async (options, expected) => {
    await set(options);
    const items = [characterClass("Warlock", 5, "d8", { spellcasting: { progression: "pact", ability: "cha" } })];
    const warlock = await table.actor({ ...wizard(), items }, { owner: ana });
    await gm.do(warlock.update({ "system.spells.pact.value": 0 }));
    await quickRest(ana, warlock, "short");
    expect(warlock.system.spells.pact.value).toBe(expected);
  });

  test.runIf(REAL)("a subclass's slots count", async () => {
    await set({ longSlots: "half", slotsByLevel: true });
    const spellcasting = { progression: "third", ability: "int" };
    const subclass = { name: "Spellblade", type: "subclass", system: { classIdentifier: "fighter", spellcasting } };
    const ilsa = await weary(ana, [subclass]);
    await quickRest(ana, ilsa, "long");
    expect(slots(ilsa)).toEqual([2, 0, 0]);
  });
});

describe("features", () => {
  const features = () => [secondWind(1), recharging("Rage", 3, "lr"), recharging("Charm", 2, "dawn")];

  test.each([
    ["short", { shortFeatures: "none" }, [1, 3]],
    ["long", { shortFeatures: "none" }, [0, 0]],
    ["long", { longFeatures: "none" }, [1, 3]],
    ["long", { longFeatures: "half" }, [0, 1]],
  ])("a %s rest with %j leaves these uses spent: %j", async (type, options, expected) => {
    await set(options);
    const ilsa = await weary(ana, features());
    await quickRest(ana, ilsa, type);
    expect([spent(ilsa, "Second Wind"), spent(ilsa, "Rage")]).toEqual(expected);
  });

  test.runIf(REAL)("none includes an activity's uses and a resource, but not what recharges at dawn", async () => {
    await set({ longFeatures: "none" });
    const uses = { max: "2", spent: 2, recovery: [{ period: "lr", type: "recoverAll" }] };
    const resource = { "system.resources.primary": { value: 1, max: 4, lr: true } };
    const ilsa = await weary(ana, [...features(), feature("Trick", { type: "utility", uses })], resource);
    await quickRest(ana, ilsa, "long");
    const [trick] = gm.item(ilsa, "Trick").system.activities;
    expect([trick.uses.spent, ilsa.system.resources.primary.value, spent(ilsa, "Charm"), hitDice(ilsa)]).toEqual([
      2, 1, 0, 5,
    ]);
  });
});

describe("sleeping in armor", () => {
  test.each([
    [{ hitPoints: "none", hitDice: "none" }, plate, [10, 3, 2]],
    [{ hitPoints: "half", hitDice: "quarter", keepsExhaustion: false }, plate, [32, 4, 1]],
    [{ armor: "medium", hitPoints: "none" }, breastplate, [10, 5, 2]],
    [{ armor: "heavy", hitPoints: "none" }, breastplate, [44, 5, 1]],
  ])("with %j", async (options, armor, expected) => {
    await table.rules({ "sleeping-in-armor": { options } });
    const ilsa = await weary(ana, [armor()]);
    await quickRest(ana, ilsa, "long");
    expect([hp(ilsa), hitDice(ilsa), exhaustion(ilsa)]).toEqual(expected);
  });

  test("limits a full rest too, and the card does not promise all hit dice", async () => {
    await set({}, "full-rest", { "sleeping-in-armor": { options: { hitDice: "none" } } });
    const ilsa = await weary(ana, [plate()]);
    await quickRest(ana, ilsa, "full");
    expect([hitDice(ilsa), ana.notes().join()]).toEqual([3, expect.not.stringContaining("Every spent hit die")]);
  });
});

describe("a long rest in a place that is not safe", () => {
  const PARTIAL = { "safe-long-rest": { options: { elsewhere: "half", hoursBetween: 0 } } };

  test("restores half, and all in a safe one", async () => {
    await table.rules(PARTIAL);
    const yara = await drained({ "system.attributes.hp.value": 1 });
    await quickRest(ana, yara, "long");
    expect([hp(yara), slots(yara)]).toEqual([1 + 13, [0, 1, 2]]);
    await markSafe();
    await quickRest(ana, yara, "long");
    expect([hp(yara), slots(yara)]).toEqual([27, [4, 3, 2]]);
  });

  test("keeps a lower share of the table's, and asks for the slots once", async () => {
    await set({ longSlots: "quarter", longHitPoints: 25 }, PARTIAL);
    const yara = await drained({ "system.attributes.hp.value": 1 });
    await beginRest(ana, yara, "long");
    expect(ana.all(`${DIALOG} [data-question="slots3"]`)).toHaveLength(1);
    await finishRest(ana);
    expect([hp(yara), slots(yara)]).toEqual([1 + 6, [1, 0, 1]]);
  });
});

test.for(["realms", "sylvania", "coromor", "club", "common"])("the grid holds with the set %s", async (name) => {
  await gm.do(gm.api.configure({ sets: { [name]: true } }));
  await set({ longHitPoints: 50, longSlots: "quarter", longFeatures: "none" }, { "food-and-water": false });
  await markSafe();
  const yara = await drained({ "system.attributes.hp.value": 1 });
  await quickRest(ana, yara, "long");
  expect([hp(yara), slots(yara)]).toEqual([14, [1, 0, 1]]);
});
