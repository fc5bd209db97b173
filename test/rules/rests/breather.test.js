import { beforeEach, describe, expect, test } from "vitest";
import { cleric, fighter, goblin, group, rogue } from "../../fixtures/creatures.js";
import { characterClass, longsword, secondWind } from "../../fixtures/items.js";
import { ana, ben, dice, gm, NO_DIALOG, secondGM, table } from "../../support/table.js";
import { answer, answerRequest, beginRest, cancelRest, DIALOG, finishRest, hitDice, hp } from "./resting.js";
import { now, rest, restCards, spendHitDie } from "./resting.js";

const HURT = { "system.attributes.hp.value": 10 };
const after = (breathers) => ({ ...HURT, "flags.house-rules-5e.breathers": breathers });
const run = (who) => gm.actor(who).flags["house-rules-5e"]?.breathers ?? 0;
const tired = () => [characterClass("Fighter", 5, "d10"), longsword(), secondWind(1)];
const windSpent = (who) => gm.item(who, "Second Wind").system.uses.spent;

describe("breather", () => {
  beforeEach(() => table.rules("breather"));

  test("from the sheet's button: ten minutes, one hit die and nothing else", async () => {
    const ilsa = await table.actor(fighter({ ...HURT, items: tired() }), { owner: ana });
    await ana.click('[data-action="rest"][data-type="breather"]', await ana.openSheet(ilsa));
    expect(ana.text(".hr-breather")).toContain("Breather 1 of 6 in a row");
    dice(6);
    await spendHitDie(ana);
    await finishRest(ana);
    expect([hp(ilsa), hitDice(ilsa), windSpent(ilsa), now()]).toEqual([18, 4, 1, 600]);
    expect(ana.text(ana.card())).toContain("Ilsa takes a breather and recovers 8 hit points");
    expect(gm.notes()).toEqual(["Breather Breather 1 of 6 in a row."]);
  });

  test.each(["d10", "d6"])("fighter 5 / wizard 5 spends one %s, and a second die is refused", async (denom) => {
    const items = [characterClass("Fighter", 5, "d10"), characterClass("Wizard", 5, "d6")];
    const ilsa = await table.actor(fighter({ ...HURT, items }), { owner: ana });
    await beginRest(ana, ilsa, "breather");
    await answer(ana, { denom });
    dice(4);
    await spendHitDie(ana);
    expect(ana.get(`${DIALOG} [data-action="rollHitDie"]`).disabled).toBe(true);
    await ana.do(ana.actor(ilsa).rollHitDie());
    expect(ana.notices).toEqual(["A breather allows one hit die, and it has been spent."]);
    await finishRest(ana);
    expect(gm.actor(ilsa).system.attributes.hd.bySize).toEqual({ d10: 5, d6: 5, [denom]: 4 });
  });

  test("a double click spends one die, and so does cancelling and starting again", async () => {
    const ilsa = await table.actor(fighter(HURT), { owner: ana });
    await beginRest(ana, ilsa, "breather");
    dice(4);
    ana.get(`${DIALOG} [data-action="rollHitDie"]`).click();
    await spendHitDie(ana);
    await cancelRest(ana);
    expect([hitDice(ilsa), run(ilsa), now()]).toEqual([4, 0, 0]);
    await beginRest(ana, ilsa, "breather");
    expect(ana.get(`${DIALOG} [data-action="rollHitDie"]`).disabled).toBe(true);
    await finishRest(ana);
    await beginRest(ana, ilsa, "breather");
    dice(4);
    await spendHitDie(ana);
    await finishRest(ana);
    expect([hitDice(ilsa), run(ilsa)]).toEqual([3, 2]);
  });

  test("the sixth in a row is a short rest with any number of dice, an hour in all", async () => {
    const ilsa = await table.actor(fighter({ ...HURT, items: tired() }), { owner: ana });
    for (let taken = 0; taken < 5; taken++) await rest(ana, ilsa, "breather");
    expect([run(ilsa), windSpent(ilsa)]).toEqual([5, 1]);
    await beginRest(ana, ilsa, "breather");
    expect(ana.text(".hr-breather")).toContain("completes a short rest");
    dice(1, 1, 1);
    for (let spent = 0; spent < 3; spent++) await spendHitDie(ana);
    await finishRest(ana);
    expect([run(ilsa), windSpent(ilsa), hitDice(ilsa), now()]).toEqual([0, 0, 2, 3600]);
    expect(ana.notes()).toEqual(["Breather The sixth breather in a row completes a short rest."]);
  });

  test.each([
    ["attacking", (oren) => (dice(10), ana.activity(oren, "Longsword").rollAttack({}, { ...NO_DIALOG }))],
    ["casting", (oren) => ana.activity(oren, "Cure Wounds").use({ subsequentActions: false }, { ...NO_DIALOG })],
    ["damage", (oren) => gm.actor(oren).applyDamage(1)],
    ["a fight", async (oren) => table.fight([[await table.place(oren), 10]])],
    ["the GM's say", (oren) => gm.api.breakBreathers(gm.actor(oren))],
    ["a short rest", (oren) => rest(ana, oren, "short")],
  ])("%s breaks the run", async (_name, exert) => {
    const data = cleric(after(3));
    const oren = await table.actor({ ...data, items: [...data.items, longsword()] }, { owner: ana });
    await ana.do(exert(oren));
    expect(run(oren)).toBe(0);
  });

  test("healing does not, and only the GM's dialog offers to break it", async () => {
    const ilsa = await table.actor(fighter(after(3)), { owner: ana });
    await gm.do(gm.actor(ilsa).applyDamage([{ value: 3, type: "healing" }]));
    await beginRest(ana, ilsa, "breather");
    expect([run(ilsa), ana.find('[data-hr-action="breakRun"]')]).toEqual([3, null]);
    await cancelRest(ana);
    await beginRest(gm, ilsa, "breather");
    await gm.click('[data-hr-action="breakRun"]');
    expect(gm.text(".hr-breather")).toContain("Breather 1 of 6");
    await cancelRest(gm);
  });

  test("never in combat, even one that starts while the dialog is open", async () => {
    const ilsa = await table.place(fighter(), { owner: ana });
    await beginRest(ana, ilsa, "breather");
    await table.fight([[ilsa, 10]]);
    await finishRest(ana);
    await beginRest(ana, ilsa, "breather");
    expect(ana.notices).toEqual(Array(2).fill("Nobody can take a breather during the fight on Field (round 1)."));
    expect([ana.find(DIALOG), restCards().length, now()]).toEqual([null, 0, 0]);
  });

  test("the GM can allow one in a fight", async () => {
    const ilsa = await table.place(fighter(), { owner: ana });
    await table.fight([[ilsa, 10]]);
    await beginRest(ana, ilsa, "breather");
    await gm.click('[data-card="refusal"] [data-hr-action="allow"]');
    await finishRest(ana);
    expect(run(ilsa)).toBe(1);
  });

  test("an unlinked token keeps its own count", async () => {
    const first = await table.place(goblin());
    const second = await table.place(first.baseActor, { at: [1, 0] });
    await rest(gm, first, "breather");
    expect([first, second, first.baseActor].map(run)).toEqual([1, 0, 0]);
  });

  test("with no GM online it is taken and the clock stays", async () => {
    const ilsa = await table.actor(fighter(), { owner: ana });
    await gm.leave();
    await rest(ana, ilsa, "breather");
    await gm.join();
    expect([run(ilsa), now(), ana.notices]).toEqual([1, 0, []]);
  });

  test("switched off, the button goes; a dialog left open rests nobody", async () => {
    const ilsa = await table.actor(fighter(), { owner: ana });
    const sheet = await ana.openSheet(ilsa);
    await beginRest(ana, ilsa, "breather");
    await table.rules({ breather: false });
    expect([ana.find('[data-type="breather"]', sheet), ana.find(DIALOG), restCards()]).toEqual([null, null, []]);
  });

  describe("for a party", () => {
    let ilsa, pim, pet, party;
    beforeEach(async () => {
      await ben.join();
      ilsa = await table.actor(fighter({ ...after(5), items: tired() }), { owner: ana });
      pim = await table.actor(rogue(HURT), { owner: ben });
      pet = await table.actor(goblin({ "system.attributes.hp.value": 1 }));
      party = await table.actor(group(ilsa, pim, pet));
    });

    test("each from their own sheet, with two GMs online, moves the clock once a round of breathers", async () => {
      await secondGM.join();
      for (const expected of [600, 1200]) {
        await rest(ana, ilsa, "breather");
        await rest(ben, pim, "breather");
        expect(now()).toBe(expected);
      }
    });

    test("by request card", async () => {
      await rest(gm, party, "breather");
      for (const [seat, who] of [
        [ana, ilsa],
        [ben, pim],
        [gm, pet],
      ]) {
        await answerRequest(seat, who);
        await finishRest(seat);
      }
      expect([[ilsa, pim, pet].map(run), windSpent(ilsa), now()]).toEqual([[0, 1, 1], 0, 600]);
    });

    test("at once, with a monster that has no class: one die each, any number for the sixth", async () => {
      dice(10, 10, 10, 3);
      await rest(gm, party, "breather", { autoRest: true, autoHD: true });
      expect([[ilsa, pim, pet].map(hp), [ilsa, pim, pet].map(run)]).toEqual([
        [44, 14, 1],
        [0, 1, 1],
      ]);
      expect([restCards().length, now()]).toEqual([3, 600]);
    });
  });
});
