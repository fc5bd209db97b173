import { describe, expect, test } from "vitest";
import { group } from "../../fixtures/creatures.js";
import { scaleMail } from "../../fixtures/equipment.js";
import { secondWind } from "../../fixtures/items.js";
import { rations } from "../../fixtures/rests.js";
import { ana, gm, REAL, table } from "../../support/table.js";
import { answerRequest, carried, exhaustion, finishRest, hitDice, HOUR, hp, markSafe, now } from "./resting.js";
import { preview, rest, restCards, useRules, weary } from "./resting.js";

const spendAllDice = (who) => gm.do(gm.item(who, "Fighter").update({ "system.hd.spent": 5 }));

describe("full-rest", () => {
  test("from the sheet: 24 hours, a long rest's benefits, every hit die and no exhaustion", async () => {
    await useRules("legacy");
    await table.rules("full-rest");
    const ilsa = await weary(ana, [secondWind(1)]);
    await spendAllDice(ilsa);
    await ana.click('[data-action="rest"][data-type="full"]', await ana.openSheet(ilsa));
    expect(preview(ana, ".hr-tag")).toEqual(["Hit points +34", "Hit dice +5", "Exhaustion −2", "Slots and features"]);
    await finishRest(ana);
    expect([hp(ilsa), hitDice(ilsa), exhaustion(ilsa), now()]).toEqual([44, 5, 0, 24 * HOUR]);
    expect(gm.item(ilsa, "Second Wind").system.uses.spent).toBe(0);
    expect(ana.text(ana.card())).toContain("Ilsa takes a full rest and recovers 34 hit points and 5 hit dice");
  });

  test("the GM sets its length and benefits, and a group can ask for it", async () => {
    await useRules("legacy");
    const options = { hours: 72, allHitDice: false, exhaustion: 1, benefits: "<b>A hot bath</b>" };
    await table.rules({ "full-rest": { options } });
    const ilsa = await weary(ana);
    await spendAllDice(ilsa);
    await rest(gm, await table.actor(group(ilsa)), "full", { autoRest: false });
    await answerRequest(ana, ilsa);
    await finishRest(ana);
    expect([hitDice(ilsa), exhaustion(ilsa), now()]).toEqual([2, 1, 72 * HOUR]);
    expect(ana.notes()).toContain("Full rest <b>A hot bath</b>");
  });

  test("it counts as a long rest for the other rules", async () => {
    await table.rules("full-rest", "safe-long-rest", "sleeping-in-armor", "food-and-water");
    const ilsa = await weary(ana, [scaleMail(), rations(3)]);
    await rest(ana, ilsa, "full");
    expect(restCards()).toEqual([]);
    await markSafe();
    await rest(ana, ilsa, "full");
    await rest(ana, ilsa, "long");
    expect([restCards().length, exhaustion(ilsa), carried(ilsa, "Rations")]).toEqual([1, 2, 2]);
  });

  test.runIf(REAL)("it restores a resource that comes back on a long rest", async () => {
    await table.rules("full-rest");
    const ilsa = await weary(ana, [], { "system.resources.primary": { value: 0, max: 3, lr: true } });
    await rest(ana, ilsa, "full");
    expect(gm.actor(ilsa).system.resources.primary.value).toBe(3);
  });

  test("off, sheets have no button for it", async () => {
    await table.rules("full-rest");
    const sheet = await ana.openSheet(await weary(ana));
    await table.rules({ "full-rest": false });
    expect(ana.find('[data-type="full"]', sheet)).toBeNull();
  });
});
