// Rests against a clock that other people move too.
import { describe, expect, test } from "vitest";
import { group } from "../../fixtures/creatures.js";
import { waterskin } from "../../fixtures/rests.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { answer, beginRest, cancelRest, DIALOG, exhaustion, finishRest, hitDice, HOUR, hp } from "./resting.js";
import { markSafe, now, quickRest, REFUSAL, rest, restCards, spendHitDie, wait, weary } from "./resting.js";

const MINUTE = 1 / 60;
const TWO_YEARS = 2 * 365 * 24;

async function breathe(seat, who, times) {
  for (let taken = 0; taken < times; taken++) await quickRest(seat, who, "breather");
}

describe("breather", () => {
  test.each([
    [7 * 24, "Breather 1 of 6"],
    [0.5, "Breather 6 of 6"],
  ])("five breathers, %d hours, and one more is %s", async (hours, count) => {
    await table.rules("breather");
    const ilsa = await weary(ana);
    await breathe(ana, ilsa, 5);
    await wait(hours);
    await beginRest(ana, ilsa, "breather");
    expect(ana.text(".hr-breather")).toContain(count);
    await cancelRest(ana);
  });

  test("the die of a breather that was cancelled last week is not this one's", async () => {
    await table.rules("breather");
    const ilsa = await weary(ana);
    for (const hours of [7 * 24, 0]) {
      await beginRest(ana, ilsa, "breather");
      dice(1);
      await spendHitDie(ana);
      await cancelRest(ana);
      await wait(hours);
    }
    expect(hitDice(ilsa)).toBe(1);
  });

  test.each([[[]], [["deaths-door"]]])("the dying take none unless the GM allows it, with %j", async (others) => {
    await table.rules("breather", ...others);
    const ilsa = await weary(ana);
    await gm.do(ilsa.update({ "system.attributes.hp.value": 0 }));
    await beginRest(ana, ilsa, "breather");
    expect(ana.get(`${DIALOG} [data-action="rollHitDie"]`).disabled).toBe(true);
    await finishRest(ana);
    expect([restCards(), now(), ana.text(REFUSAL)]).toEqual([[], 0, expect.stringContaining("Ilsa is dying")]);
    dice(4);
    await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
    expect([hp(ilsa), hitDice(ilsa), now()]).toEqual([6, 2, 600]);
  });

  test("nor do they spend a die in a party's, while the GM can overrule in their own dialog", async () => {
    await table.rules("breather");
    const ilsa = await weary(ana, [], { "system.attributes.hp.value": 0 });
    await rest(gm, await table.actor(group(ilsa)), "breather", { autoRest: true, autoHD: true });
    expect(hp(ilsa)).toBe(0);
    await beginRest(gm, ilsa, "breather");
    await answer(gm, { overrule: true });
    dice(4);
    await spendHitDie(gm);
    await finishRest(gm);
    expect([hp(ilsa), restCards().length]).toEqual([6, 1]);
  });
});

describe("two players who rest one after the other, a minute apart", () => {
  async function pair(...rules) {
    await table.rules(...rules);
    await ben.join();
    return [await weary(ana), await weary(ben)];
  }

  test("take one hour for six breathers each, and ten minutes more for a seventh", async () => {
    const [ilsa, pim] = await pair("breather");
    await breathe(ana, ilsa, 6);
    await wait(MINUTE);
    await breathe(ben, pim, 6);
    expect([now(), ben.notes()]).toEqual([HOUR + 60, [expect.stringContaining("completes a short rest")]]);
    await breathe(ben, pim, 1);
    expect(now()).toBe(HOUR + 60 + 600);
  });

  test("sleep one night, and can both sleep again a day after it ended", async () => {
    const [ilsa, pim] = await pair("safe-long-rest");
    await markSafe();
    await quickRest(ana, ilsa, "long");
    await wait(MINUTE);
    await quickRest(ben, pim, "long");
    expect(now()).toBe(8 * HOUR + 60);
    await wait(16 - MINUTE);
    await quickRest(ana, ilsa, "long");
    await quickRest(ben, pim, "long");
    expect([restCards().length, now()]).toEqual([4, 32 * HOUR]);
  });

  test("but three hours apart they sleep two", async () => {
    const [ilsa, pim] = await pair("safe-long-rest");
    await markSafe();
    await quickRest(ana, ilsa, "long");
    await wait(3);
    await quickRest(ben, pim, "long");
    expect(now()).toBe(19 * HOUR);
  });
});

test.each([false, true])(
  "a day that the GM lets pass on a refusal (of a group: %s) is not remembered",
  async (many) => {
    await table.rules("safe-long-rest");
    await markSafe();
    const ilsa = await weary(ana);
    const night = async (who) => quickRest(gm, who, "long", { autoRest: many });
    const who = many ? await table.actor(group(ilsa)) : ilsa;
    await night(who);
    await night(who);
    await gm.click(`${REFUSAL} [data-hr-action="letDayPass"]`);
    await night(who);
    expect([restCards().length, now(), gm.all(REFUSAL).length]).toEqual([2, 32 * HOUR, 2]);
  },
);

test("with the clock set back two years, the next dry day is still drunk for", async () => {
  await table.rules("food-and-water");
  const ilsa = await weary(ana, [waterskin(0)]);
  await wait(TWO_YEARS);
  await gm.do(gm.api.setDryGoing());
  await wait(-TWO_YEARS);
  await wait(24);
  expect(exhaustion(ilsa)).toBe(3);
});
