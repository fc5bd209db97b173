import { beforeEach, describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { ana, ben, gm, secondGM, table } from "../../support/table.js";
import { answer, answerRequest, beginRest, cancelRest, DIALOG, finishRest, HOUR, hp, markSafe } from "./resting.js";
import { now, preview, REFUSAL, rest, restCards, wait, weary } from "./resting.js";

const UNSAFE = "The GM has not marked this place as safe.";
const button = (action) => `${REFUSAL} [data-hr-action="${action}"]`;

describe("safe-long-rest", () => {
  let ilsa;
  beforeEach(async () => {
    await table.rules("safe-long-rest");
    ilsa = await weary(ana);
  });

  test("a scene is marked safe in its own configuration, and a rest there moves the clock", async () => {
    const { sheet } = gm.canvas.scene;
    await gm.do(sheet.render({ force: true }));
    await gm.fill('[name="flags.house-rules-5e.safe"]', true, sheet.element);
    await gm.click('button[type="submit"]', sheet.element);
    await rest(ana, ilsa, "long");
    expect([hp(ilsa), now()]).toEqual([44, 8 * HOUR]);
  });

  test("anywhere else the dialog says so, and the rest is refused with nothing changed", async () => {
    const before = gm.actor(ilsa).toObject();
    await beginRest(ana, ilsa, "long");
    expect([preview(ana), preview(ana, ".hr-tag")]).toEqual([[`Safe long rests ${UNSAFE}`], ["No rest"]]);
    expect(ana.find('[data-question="safe"], [data-question="overrule"]')).toBeNull();
    await finishRest(ana);
    expect([gm.actor(ilsa).toObject(), now(), restCards()]).toEqual([before, 0, []]);
    expect([ana.text(REFUSAL).includes(UNSAFE), ana.find(button("allow"))]).toEqual([true, null]);
  });

  test("the GM allows it from the card, once, however many GMs click", async () => {
    await secondGM.join();
    await rest(ana, ilsa, "long");
    secondGM.get(button("allow")).click();
    await gm.click(button("allow"));
    expect([hp(ilsa), now(), restCards().length]).toEqual([44, 8 * HOUR, 1]);
    expect(ana.notes(restCards()[0])).toEqual([`Safe long rests ${UNSAFE} The GM allows it.`]);
  });

  test("a refusal waits for the GM until they let it stand, or another rest overtakes it", async () => {
    await rest(ana, ilsa, "long");
    await rest(ana, ilsa, "long");
    expect(gm.all(button("allow"))).toHaveLength(1);
    await gm.click(button("uphold"));
    await rest(ana, ilsa, "long");
    await rest(ana, ilsa, "short");
    expect([gm.all(REFUSAL).length, gm.find(button("allow")), hp(ilsa)]).toEqual([3, null, 10]);
  });

  test("a card that names someone else's character offers the GM nothing", async () => {
    const other = await weary(ben);
    await rest(ana, ilsa, "long");
    await ana.do(ana.lastMessage.update({ "flags.house-rules-5e.card.data.actor": other.uuid }));
    expect(gm.find(button("allow"))).toBeNull();
  });

  test("a night in the wild is offered as a short rest", async () => {
    await beginRest(ana, ilsa, "long");
    await ana.click(`${DIALOG} [data-hr-action="restBriefly"]`);
    await finishRest(ana);
    expect([restCards().map(({ system }) => system.type), hp(ilsa)]).toEqual([["short"], 10]);
  });

  test("the GM's approval is remembered until the scene changes, and never lent to a player", async () => {
    await rest(gm, ilsa, "long", { safe: true });
    await wait(16);
    await beginRest(ana, ilsa, "long");
    await beginRest(gm, ilsa, "long");
    expect([preview(gm), preview(ana)]).toEqual([[], [`Safe long rests ${UNSAFE}`]]);
    await cancelRest(gm);
    await cancelRest(ana);
    const cave = await gm.do(gm.scope.Scene.create({ name: "Cave" }));
    await gm.do(cave.view());
    await beginRest(gm, ilsa, "long");
    expect(preview(gm)).toEqual([`Safe long rests ${UNSAFE}`]);
    await cancelRest(gm);
  });

  test("switched off while the dialog is open, the rest goes by the book", async () => {
    await beginRest(ana, ilsa, "long");
    await table.rules({ "safe-long-rest": false });
    await finishRest(ana);
    expect([hp(ilsa), now(), ana.notes()]).toEqual([44, 0, []]);
  });

  describe("in a safe place", () => {
    beforeEach(markSafe);

    test.each([
      [{ slept: false }, "It needs six hours of sleep."],
      [{ calm: false }, "An hour of strenuous activity spoils it."],
    ])("%o refuses it", async (answers, reason) => {
      await rest(ana, ilsa, "long", answers);
      expect([hp(ilsa), ana.notices]).toEqual([10, [`Ilsa cannot take this rest. ${reason}`]]);
    });

    test("so do seven hours, and 0 hit points", async () => {
      await ana.do(ana.actor(ilsa).longRest({ dialog: false, duration: 420 }));
      await gm.do(ilsa.update({ "system.attributes.hp.value": 0 }));
      await rest(ana, ilsa, "long");
      expect(ana.notices.join()).toMatch(/takes eight hours.*at least 1 hit point/);
      expect(hp(ilsa)).toBe(0);
    });

    test("24 hours are counted from the end of one to the end of the next", async () => {
      await rest(ana, ilsa, "long");
      await wait(15);
      await rest(ana, ilsa, "long");
      expect([restCards().length, ana.notices.join()]).toEqual([1, expect.stringContaining("1 h too soon")]);
      await wait(1);
      await rest(ana, ilsa, "long");
      expect([restCards().length, now()]).toEqual([2, 32 * HOUR]);
    });

    test("a clock that is set back blocks nobody", async () => {
      await rest(ana, ilsa, "long");
      await wait(-1000);
      await rest(ana, ilsa, "long");
      expect(restCards()).toHaveLength(2);
    });

    test("with a clock that nobody moves, the GM lets the day pass once for players who rest on their own", async () => {
      await ben.join();
      const pim = await weary(ben);
      await rest(ana, ilsa, "long");
      await rest(ben, pim, "long");
      await rest(ana, ilsa, "long");
      await gm.click(button("letDayPass"));
      await rest(ben, pim, "long");
      expect([restCards().length, now()]).toEqual([4, 32 * HOUR]);
    });

    test.each([true, false])("and for a group (at once: %s) the answer is kept", async (autoRest) => {
      const party = await table.actor(group(ilsa));
      for (const answers of [{}, { letDayPass: true }, {}]) {
        await rest(gm, party, "long", { autoRest, ...answers });
        if (autoRest) continue;
        await answerRequest(ana, ilsa);
        await finishRest(ana);
      }
      expect([restCards().length, now()]).toEqual([3, 56 * HOUR]);
    });

    test("an unlinked monster rests once a day too, on its own time", async () => {
      const first = await table.place(goblin());
      const second = await table.place(first.baseActor, { at: [1, 0] });
      for (const token of [first, first, second]) await rest(gm, token, "long");
      expect([restCards().length, gm.all(REFUSAL).length, now()]).toEqual([2, 1, 0]);
      await beginRest(gm, first, "long");
      await answer(gm, { overrule: true });
      await finishRest(gm);
      expect(restCards()).toHaveLength(3);
    });

    test("with no GM online the rest is taken", async () => {
      await gm.leave();
      await rest(ana, ilsa, "long");
      await gm.join();
      expect([hp(ilsa), ana.notices]).toEqual([44, []]);
    });
  });
});
