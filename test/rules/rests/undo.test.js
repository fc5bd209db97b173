import { beforeEach, describe, expect, test } from "vitest";
import { group } from "../../fixtures/creatures.js";
import { rations, waterskin } from "../../fixtures/rests.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { carried, exhaustion, hp, quickRest, wait, weary } from "./resting.js";

const undo = (seat, card) => seat.do(seat.api.undo(seat.own(card)));
const isThirsty = (who) => gm.actor(who).statuses.has("dehydration");

describe("thirst", () => {
  beforeEach(async () => {
    await table.rules("food-and-water");
    await gm.do(gm.api.setDryGoing());
  });

  test("is undone by the GM alone, later play is kept, and the day is not charged again by itself", async () => {
    const ilsa = await weary(ana, [waterskin(3)]);
    const pim = await weary(ben);
    await wait(24);
    const card = gm.lastMessage;
    await gm.do(pim.update({ "system.attributes.exhaustion": 5 }));
    await gm.do(gm.item(ilsa, "Waterskin").update({ "system.uses.spent": 9 }));
    await expect(undo(ana, card)).rejects.toThrow();
    await gm.click('[data-hr-action="undo"]', gm.card(card));
    await wait(1);
    expect([gm.item(ilsa, "Waterskin").system.uses.spent, exhaustion(pim), isThirsty(pim)]).toEqual([1, 4, false]);
    expect(gm.find('[data-hr-action="waive"]')).toBeNull();
  });

  test("cannot be undone once a waterskin that it drank from is gone", async () => {
    const ilsa = await weary(ana, [waterskin(2)]);
    await wait(24);
    await gm.do(gm.item(ilsa, "Waterskin").delete());
    await expect(undo(gm, gm.lastMessage)).rejects.toThrow(/no longer exists/);
  });

  test("comes back, with the empty skin, when water at hand is undone; and ends with the rule", async () => {
    const ilsa = await weary(ana, [waterskin(2)]);
    await wait(48);
    await gm.do(gm.api.setDryGoing(false));
    await undo(gm, gm.lastMessage);
    expect([gm.item(ilsa, "Waterskin").system.uses.spent, isThirsty(ilsa)]).toEqual([8, true]);
    await table.rules({ "food-and-water": false });
    expect(isThirsty(ilsa)).toBe(false);
  });

  test("of a day that passed as the GM left is charged when they are back", async () => {
    const ilsa = await weary(ana);
    await gm.leave();
    table.world.data.time += 24 * 3600;
    await gm.reload();
    expect(exhaustion(ilsa)).toBe(3);
  });
});

test("a shared ration is told to its giver, and the GM can give it back", async () => {
  await table.rules("food-and-water");
  await ben.join();
  const ilsa = await weary(ana);
  const pim = await weary(ben, [rations(1)], { name: "Pim" });
  await quickRest(ana, ilsa, "long", { houseAnswers: { [ilsa.id]: { meal: pim.id } } });
  expect(ben.text(ben.card())).toContain("Pim shares a ration with Ilsa.");
  await undo(gm, gm.lastMessage);
  expect(carried(pim, "Rations")).toBe(1);
});

test("a camp's healing is undone by the GM alone, keeping a later wound and the others' rolls", async () => {
  await table.rules("camp-recovery");
  const both = [await weary(ana), await weary(ana, [], { name: "Oren" })];
  await quickRest(gm, await table.actor(group(...both)), "short", {
    autoRest: true,
    houseAnswers: { party: { night: true } },
  });
  const rolls = () => ana.all('[data-card="question"] [data-hr-action="roll"]');
  dice(12, 12);
  await ana.click(rolls()[0]);
  const card = gm.lastMessage;
  await ana.click(rolls()[0]);
  await gm.do(both[0].applyDamage(3));
  await expect(undo(ana, card)).rejects.toThrow(/GM/);
  await undo(gm, card);
  expect([both.map(hp), rolls().length]).toEqual([[7, 17], 1]);
});
