import { beforeEach, describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { answerRequest, beginRest, cancelRest, finishRest, HOUR, hp, now, rest, wait, weary } from "./resting.js";
import { answer, quickRest, spendHitDie } from "./resting.js";

const ROLL = '[data-card="question"] [data-hr-action="roll"]';
const NIGHT = { night: true };

describe("camp-recovery", () => {
  let ilsa;
  beforeEach(async () => {
    await table.rules("camp-recovery");
    ilsa = await weary(ana);
  });

  test.each([
    [10, 17, "healed for 7 HP"],
    [9, 10, "recovers nothing"],
  ])("level 5 with Constitution +2 rolls %i and has %i hit points", async (face, expected, said) => {
    await rest(ana, ilsa, "short", NIGHT);
    dice(face);
    ana.get(ROLL).click();
    await ana.click(ROLL);
    expect([hp(ilsa), now(), ana.find(ROLL)]).toEqual([expected, 6 * HOUR, null]);
    expect(ana.text(ana.card())).toContain(said);
  });

  test("it never takes hit points away", async () => {
    await gm.do(ilsa.update({ "system.abilities.con.value": 3 }));
    await gm.do(gm.item(ilsa, "Fighter").update({ "system.levels": 2 }));
    await rest(ana, ilsa, "short", NIGHT);
    dice(20);
    await ana.click(ROLL);
    expect(hp(ilsa)).toBe(10);
  });

  test.each(["fire", "campMeal", "campSleep"])("without %s there is no roll", async (lack) => {
    await rest(ana, ilsa, "short", { ...NIGHT, [lack]: false });
    expect([ana.find(ROLL), ana.notes()]).toEqual([null, [expect.stringContaining("No roll: it needs a fire")]]);
  });

  test("once a night, and the next short rest is an ordinary one", async () => {
    await rest(ana, ilsa, "short", NIGHT);
    await rest(ana, ilsa, "short");
    expect([ana.notes(), now()]).toEqual([[], 7 * HOUR]);
    await rest(ana, ilsa, "short", NIGHT);
    expect(ana.notes()).toEqual(["Camp recovery No roll: there is only one a night."]);
    await wait(12);
    await rest(ana, ilsa, "short", NIGHT);
    expect([ana.all('[data-card="question"]').length, ana.all(ROLL).length]).toEqual([2, 1]);
  });

  test("never after breathers", async () => {
    await table.rules("breather");
    await gm.do(ilsa.setFlag("house-rules-5e", "breathers", 5));
    await ana.do(ana.actor(ilsa).initiateRest({ type: "breather", dialog: false, houseAnswers: { party: NIGHT } }));
    expect([ana.find(ROLL), now()]).toEqual([null, 600]);
  });

  test("a roll cannot be saved for a fight", async () => {
    await rest(ana, ilsa, "short", NIGHT);
    await table.fight([[await table.place(ilsa), 10]]);
    expect(ana.find(ROLL)).toBeNull();
  });

  test("nor can one that is 300 messages old", async () => {
    await rest(ana, ilsa, "short", NIGHT);
    const card = ana.lastMessage;
    await ana.leave();
    await gm.do(gm.scope.ChatMessage.createDocuments(Array.from({ length: 300 }, () => ({ content: "Talk" }))));
    await table.fight([[await table.place(ilsa), 10]]);
    expect(gm.find('[data-hr-action="roll"]', await gm.own(card).renderHTML())).toBeNull();
  });

  test("the GM's answers reach a player through the request card, and only characters roll", async () => {
    const pet = await table.actor(goblin());
    await rest(gm, await table.actor(group(ilsa, pet)), "short", NIGHT);
    await answerRequest(ana, ilsa);
    const { checked, disabled } = ana.get('[data-question="fire"]');
    expect([checked, disabled]).toEqual([true, true]);
    await finishRest(ana);
    await answerRequest(gm, pet);
    await finishRest(gm);
    expect([gm.all(ROLL).length, now()]).toEqual([1, 6 * HOUR]);
  });

  test.each([true, false])(
    "a party's night (at once: %s) is one card, on which each rolls their own",
    async (atOnce) => {
      await ben.join();
      const pim = await weary(ben, [], { name: "Pim", "system.attributes.hp.value": 38 });
      const oren = await weary(ana, [], { name: "Oren", "system.attributes.hp.value": 44 });
      const camp = { houseAnswers: { party: NIGHT } };
      if (atOnce) await quickRest(gm, await table.actor(group(ilsa, pim, oren)), "short", { ...camp, autoRest: true });
      else for (const who of [ilsa, pim, oren]) await quickRest(who === pim ? ben : ana, who, "short", camp);
      expect([gm.game.messages.size, now()]).toEqual([1, 6 * HOUR]);
      expect([gm, ana, ben].map((seat) => seat.all(ROLL).length)).toEqual([3, 2, 1]);
      dice(10);
      await ben.click(ROLL);
      await gm.fill('[data-card="question"] input', "9");
      await gm.click('[data-card="question"] [data-hr-action="type"]');
      expect([[ilsa, pim].map(hp), ana.all(".hr-questions li").map((row) => ana.text(row))]).toEqual([
        [10, 44],
        ["Ilsa Rolls for 7 HP Roll", "Pim Rolls for 7 HP 10", "Oren Rolls for 7 HP 9"],
      ]);
    },
  );

  test("it wakes a character who lies stable at 0, and Undo lays her down again", async () => {
    await table.rules("secret-death-saves");
    await gm.do(ilsa.applyDamage(10));
    await gm.do(ilsa.toggleStatusEffect("stable", { active: true }));
    await rest(ana, ilsa, "short", NIGHT);
    dice(10);
    await ana.click(ROLL);
    const shown = () => [hp(ilsa), ...["unconscious", "stable"].map((status) => ilsa.statuses.has(status))];
    expect(shown()).toEqual([7, false, false]);
    await gm.do(gm.api.undo(gm.game.messages.find(({ content }) => content.includes("wakes refreshed"))));
    expect(shown()).toEqual([0, true, true]);
  });

  test("the party's card tells what the rest's hit dice gave", async () => {
    await beginRest(ana, ilsa, "short");
    await answer(ana, NIGHT);
    dice(6);
    await spendHitDie(ana);
    await finishRest(ana);
    expect(ana.text(ana.card())).toContain("Rested: +8 HP, −1 HD");
  });

  test("a night in the wild that cannot be a long rest becomes a camp", async () => {
    await table.rules("safe-long-rest");
    await rest(ana, ilsa, "long");
    await ana.click('[data-hr-action="restBriefly"]');
    await finishRest(ana);
    expect([ana.all(ROLL).length, now()]).toEqual([1, 6 * HOUR]);
  });

  test("with no GM online the card says why there is no roll", async () => {
    await gm.leave();
    await rest(ana, ilsa, "short", NIGHT);
    expect(ana.notes()).toEqual(["Camp recovery No roll: no GM is online."]);
  });

  test("off, the dialog asks nothing", async () => {
    await table.rules({ "camp-recovery": false });
    await beginRest(ana, ilsa, "short");
    expect(ana.find(".hr-rest-plan")).toBeNull();
    await cancelRest(ana);
  });
});
