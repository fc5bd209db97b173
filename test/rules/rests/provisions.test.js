// Whose food and water it is, how it is counted, and what thirst leaves behind.
import { beforeEach, describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { activities, item } from "../../fixtures/items.js";
import { pints, rations, waterskin } from "../../fixtures/rests.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, gm, NO_DIALOG, table } from "../../support/table.js";
import { answer, answerRequest, beginRest, cancelRest, carried, exhaustion, finishRest, hp } from "./resting.js";
import { HOUR, now, preview, quickRest, REFUSAL, rest, wait, weary } from "./resting.js";

const wolf = () => goblin({ name: "Wolf", items: [], "system.details.type.value": "beast" });
const goDry = (dry = true) => gm.do(gm.api.setDryGoing(dry));
const give = (who, ...items) => gm.do(gm.actor(who).createEmbeddedDocuments("Item", items));

beforeEach(() => table.rules("food-and-water"));

describe("a druid in a wolf's shape", () => {
  test("is one traveller, who drinks her own gallon once", async () => {
    const druid = await weary(ana, [waterskin(2)]);
    await table.actor(group(druid));
    const shape = await transform(ana, druid, wolf());
    await goDry();
    await gm.do(gm.api.openDesk());
    expect(gm.all(".hr-provisions [data-actor]").map((row) => gm.text("td:nth-of-type(2)", row))).toEqual(["1"]);
    await wait(24);
    expect([gm.all('[data-card="dry-days"] li').length, exhaustion(shape)]).toEqual([1, 2]);
    await revert(ana, shape);
    expect([gm.item(druid, "Waterskin").system.uses.spent, exhaustion(druid)]).toEqual([8, 2]);
  });

  test("keeps what her group's rest gave her, though the system rests her own shape", async () => {
    const druid = await weary(ana, [rations(2)]);
    const party = await table.actor(group(druid));
    const shape = await transform(ana, druid, wolf());
    await quickRest(gm, party, "long", { autoRest: true });
    await revert(ana, shape);
    expect([carried(druid, "Rations"), exhaustion(druid)]).toEqual([1, 1]);
  });

  test("eats her own ration, and takes her thirst back to her own shape", async () => {
    const druid = await weary(ana, [rations(2)]);
    const shape = await transform(ana, druid, wolf());
    await goDry();
    await wait(24);
    await quickRest(ana, shape, "long");
    await revert(ana, shape);
    await quickRest(ana, druid, "long");
    expect([carried(druid, "Rations"), exhaustion(druid)]).toEqual([undefined, 3]);
  });
});

describe("after a dry day without water", () => {
  let ilsa;
  beforeEach(async () => {
    ilsa = await weary(ana, [rations(5)]);
    await goDry();
    await wait(24);
  });

  const asGroup = async (autoRest) => rest(gm, await table.actor(group(ilsa)), "long", { autoRest });
  test.each([
    ["from the sheet", () => rest(ana, ilsa, "long")],
    ["by a macro", () => ana.do(ana.actor(ilsa).longRest({ dialog: false }))],
    ["with the group", () => asGroup(true)],
    [
      "by request",
      () =>
        asGroup(false)
          .then(() => answerRequest(ana, ilsa))
          .then(() => finishRest(ana)),
    ],
  ])("a long rest %s leaves the level, and says why", async (_way, sleep) => {
    await sleep();
    expect([hp(ilsa), exhaustion(ilsa)]).toEqual([44, 3]);
    expect(ana.notes()).toContainEqual(expect.stringContaining("thirsty"));
  });

  test.each([
    ["water is at hand again", () => goDry(false)],
    ["the next day's gallon is drunk", () => give(ilsa, waterskin(2)).then(() => wait(24))],
  ])("once %s, a long rest removes one", async (_how, drink) => {
    await drink();
    await quickRest(ana, ilsa, "long");
    expect(exhaustion(ilsa)).toBe(2);
  });

  test("a gallon that is found before the night is drunk at the rest", async () => {
    await give(ilsa, waterskin(3));
    await quickRest(ana, ilsa, "long");
    await quickRest(ana, ilsa, "long", { duration: 0 });
    expect([exhaustion(ilsa), gm.item(ilsa, "Waterskin").system.uses.spent]).toEqual([1, 8]);
  });
});

test("a night that ends a dry day removes no exhaustion, whoever's rest moves the clock", async () => {
  const both = [await weary(ana, [rations(1)]), await weary(ana, [rations(1)])];
  await goDry();
  await wait(22);
  for (const who of both) await quickRest(ana, who, "long");
  expect(both.map(exhaustion)).toEqual([3, 3]);
});

test("a waterskin of eight uses holds a gallon", async () => {
  const ilsa = await weary(ana, [item("Waterskin", "consumable", { type: { value: "food" }, uses: { max: "8" } })]);
  await goDry();
  await wait(24);
  expect([exhaustion(ilsa), gm.item(ilsa, "Waterskin").system.uses.spent]).toEqual([2, 8]);
});

describe("a 2024 waterskin that is emptied with its own button", () => {
  let ilsa;
  const water = () => gm.item(ilsa, "Water (Pint)").system;
  beforeEach(async () => {
    ilsa = await weary(ana, [rations(1), item("Waterskin", "container")]);
    const lastPint = pints(1, gm.item(ilsa, "Waterskin").id);
    lastPint.system.activities = activities({
      type: "utility",
      consumption: { targets: [{ type: "itemUses", value: "1" }] },
    });
    await give(ilsa, lastPint);
  });

  async function drinkLastPint() {
    await ana.do(ana.activity(ilsa, "Water (Pint)").use({}, { ...NO_DIALOG }));
    expect(carried(ilsa, "Water (Pint)")).toBeUndefined();
  }

  test("is refilled when water is at hand again, and Undo empties it", async () => {
    await goDry();
    await drinkLastPint();
    await goDry(false);
    expect([water().quantity, water().container]).toEqual([4, gm.item(ilsa, "Waterskin").id]);
    await gm.do(gm.api.undo(gm.lastMessage));
    expect(carried(ilsa, "Water (Pint)")).toBeUndefined();
  });

  test("is refilled at a long rest while water is at hand", async () => {
    await drinkLastPint();
    await quickRest(ana, ilsa, "long");
    expect(water().quantity).toBe(4);
  });
});

describe("in dry going", () => {
  let party;
  const drunk = () => party.map((who) => gm.item(who, "Waterskin").system.uses.spent);
  const sleep = async () => {
    for (const who of party) await quickRest(ana, who, "long");
  };
  beforeEach(async () => {
    party = [await weary(ana, [rations(3), waterskin(6)]), await weary(ana, [rations(3), waterskin(6)])];
    await goDry();
    await sleep();
  });

  test("each night after the first costs a day's water, though nobody moves the clock", async () => {
    await sleep();
    await quickRest(ana, party[0], "short");
    await sleep();
    expect([now() / HOUR, drunk()]).toEqual([8 + 24 + 24, [16, 16]]);
  });

  test("where the GM moves the clock, a night adds only its own hours", async () => {
    await wait(4);
    await quickRest(ana, party[0], "short");
    await sleep();
    expect([now() / HOUR, drunk()]).toEqual([8 + 4 + 1 + 8, [0, 0]]);
  });
});

test("rations and a waterskin that were made by hand and renamed are known by their names", async () => {
  const renamed = (data) => ({ ...data, system: { ...data.system, identifier: "consumable" } });
  const ilsa = await weary(ana, [renamed(rations(2)), renamed(waterskin(2))]);
  await quickRest(ana, ilsa, "long");
  await goDry();
  await wait(24);
  expect([carried(ilsa, "Rations"), gm.item(ilsa, "Waterskin").system.uses.spent]).toEqual([1, 8]);
});

describe("a meal", () => {
  test("of something else must be named, and is not offered again if the GM allows it unnamed", async () => {
    const ilsa = await weary(ana, [rations(3)]);
    await rest(ana, ilsa, "long", { meal: "other", food: " " });
    expect([hp(ilsa), ana.text(REFUSAL)]).toEqual([10, expect.stringContaining("has not been named")]);
    await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
    await quickRest(ana, ilsa, "long");
    expect(carried(ilsa, "Rations")).toBe(2);
  });

  test("that stood in for missing rations gives way to rations", async () => {
    const ilsa = await weary(ana);
    await rest(ana, ilsa, "long", { meal: "other", food: "berries" });
    await give(ilsa, rations(3));
    await quickRest(ana, ilsa, "long");
    expect(carried(ilsa, "Rations")).toBe(2);
  });

  test.each([
    [{ quantity: 1, spent: 0 }, 4, { quantity: 1, spent: 1 }],
    [{ quantity: 2, spent: 4 }, 5, { quantity: 1, spent: 0 }],
    [{ quantity: 1, spent: 4 }, 0, { quantity: 1, spent: 5 }],
  ])("from rations of five uses, %j, leaves %i", async ({ quantity, spent }, left, expected) => {
    const pack = item("Rations", "consumable", { type: { value: "food" }, quantity, uses: { max: "5", spent } });
    const ilsa = await weary(ana, [pack]);
    await quickRest(ana, ilsa, "long");
    const { system } = gm.item(ilsa, "Rations");
    expect({ quantity: system.quantity, spent: system.uses.spent }).toEqual(expected);
    expect(ana.notes()).toEqual([`Food and water Eats a ration, which leaves ${left}.`]);
  });

  test.each(["an ally", "the group"])("is shared by %s from the rest's dialog", async (giver) => {
    const ilsa = await weary(ana);
    const pim = await weary(ben, [], { name: "Pim" });
    const party = await table.actor(group(ilsa, pim));
    const holder = giver === "an ally" ? pim : party;
    await give(holder, rations(5));
    await table.actor(goblin({ items: [rations(9)] }));
    await beginRest(ana, ilsa, "long");
    expect(ana.all('[data-question="meal"] option').map(({ value }) => value)).toEqual(["ration", holder.id, "other"]);
    await answer(ana, { meal: holder.id });
    await finishRest(ana);
    expect([hp(ilsa), carried(holder, "Rations")]).toEqual([44, 4]);
  });

  test("goes round a party that rests at once only as far as it reaches", async () => {
    const pim = await weary(ben, [rations(2)], { name: "Pim" });
    const hungry = [await weary(ana), await weary(ana, [], { name: "Oren" })];
    await beginRest(gm, await table.actor(group(hungry[0], pim, hungry[1])), "long");
    for (const who of hungry) await answer(gm, { autoRest: true, meal: pim.id }, who);
    expect(preview(gm, ".hr-tag", hungry[1])).toEqual(["No rest"]);
    await finishRest(gm);
    expect([[pim, ...hungry].map(hp), carried(pim, "Rations")]).toEqual([[44, 44, 10], undefined]);
  });

  test("is not offered from another's pack while no GM is online to hand it over", async () => {
    const ilsa = await weary(ana);
    await weary(ben, [rations(5)]);
    await gm.leave();
    await beginRest(ana, ilsa, "long");
    expect(ana.all('[data-question="meal"] option').map(({ value }) => value)).toEqual(["ration", "other"]);
    await cancelRest(ana);
  });
});

test.each([
  ["breakBreathers", []],
  ["breakBreathers", ["Ilsa"]],
  ["exemptFromProvisions", []],
  ["exemptFromProvisions", ["Ilsa"]],
  ["setDryGoing", ["no"]],
  ["buyPotion", []],
  ["buyPotion", ["Ilsa"]],
])("%s with %j rejects in words", async (name, args) => {
  await table.rules("breather", "potion-market");
  await expect(gm.api[name](...args)).rejects.toThrow(/^This needs (a character or a monster|true or false)/);
});
