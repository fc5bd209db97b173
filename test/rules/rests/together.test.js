import { beforeEach, describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { scaleMail } from "../../fixtures/equipment.js";
import { rations } from "../../fixtures/rests.js";
import { ana, ben, gm, table } from "../../support/table.js";
import { answer, answerRequest, beginRest, cancelRest, carried, DIALOG, exhaustion, finishRest } from "./resting.js";
import { hitDice, HOUR, hp, now, preview, REFUSAL, rest, restCards, wait, weary } from "./resting.js";

const RULES = [
  "breather",
  "camp-recovery",
  "safe-long-rest",
  "full-hit-dice",
  "sleeping-in-armor",
  "food-and-water",
  "full-rest",
];
const cardOf = (who) => restCards().findLast(({ speaker }) => speaker.actor === who.id);

describe(`a party of five with ${RULES.join(", ")}`, () => {
  let armored, fed, hungry, forager, pet, party;
  beforeEach(async () => {
    await table.rules(...RULES);
    await ben.join();
    armored = await weary(ana, [scaleMail(), rations(3)], { name: "<b>Ilsa</b>" });
    fed = await weary(ben, [rations(2)], { name: "Pim" });
    hungry = await weary(ana, [], { name: "Oren" });
    forager = await weary(ben, [], { name: "Yara" });
    pet = await table.actor(goblin({ "system.attributes.hp.value": 1 }));
    party = await table.actor(group(armored, fed, hungry, forager, pet));
  });

  test("at once: one dialog shows what each gets, the cards agree, and the answers are kept", async () => {
    await beginRest(gm, party, "long");
    expect(preview(gm).filter((line) => line.includes("not marked this place as safe"))).toHaveLength(1);
    await answer(gm, { autoRest: true, safe: true });
    await answer(gm, { meal: "other", food: "berries" }, forager);
    await answer(gm, { meal: "other" }, forager);
    expect(preview(gm, "strong")).toEqual(["<b>Ilsa</b>", "Pim", "Oren", "Yara", "Goblin"]);
    expect([armored, fed, hungry].map((who) => preview(gm, ".hr-tag", who))).toEqual([
      ["Hit points +34", "Hit dice +2", "Slots and features"],
      ["Hit points +34", "Hit dice +2", "Exhaustion −1", "Slots and features"],
      ["No rest"],
    ]);
    const promised = [armored, fed, forager, pet].map((who) => [who, preview(gm, ".hr-note", who)]);
    await finishRest(gm);

    const all = [armored, fed, hungry, forager, pet];
    expect([all.map(hp), all.map(exhaustion)]).toEqual([
      [44, 44, 10, 44, 7],
      [2, 1, 2, 1, 0],
    ]);
    expect([hitDice(fed), carried(armored, "Rations"), now()]).toEqual([5, 2, 8 * HOUR]);
    for (const [who, lines] of promised) expect(gm.notes(cardOf(who))).toEqual(expect.arrayContaining(lines));
    expect([ana.find(DIALOG), ben.find(DIALOG), ben.find(REFUSAL)]).toEqual([null, null, null]);

    await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
    expect([hp(hungry), now()]).toEqual([44, 8 * HOUR]);

    await wait(16);
    await beginRest(gm, party, "long");
    expect(gm.get('[data-question="safe"]').checked).toBe(true);
    expect(preview(gm, ".hr-note", forager)).toEqual(["Food and water Eats berries in place of a ration."]);
    await cancelRest(gm);
  });

  test("by request: the GM's approval and overruling reach each player's one dialog, even hours later", async () => {
    await beginRest(gm, party, "long");
    await answer(gm, { autoRest: false, safe: true });
    await answer(gm, { overrule: true }, hungry);
    await finishRest(gm);
    await answerRequest(ana, armored);
    await answer(ana, { armorOn: false });
    await finishRest(ana);
    await wait(2);
    for (const [seat, who] of [
      [ben, fed],
      [ana, hungry],
      [ben, forager],
    ]) {
      await answerRequest(seat, who);
      await finishRest(seat);
    }
    expect([[armored, fed, hungry, forager].map(exhaustion), now()]).toEqual([[1, 1, 1, 2], 10 * HOUR]);
  });

  test("a rest's card shows none of the module's own bookkeeping", async () => {
    await gm.do(fed.update({ "flags.house-rules-5e": { breathers: 2, lastLongRest: -24 * HOUR } }));
    await rest(gm, fed, "long", { safe: true });
    expect(ben.text(ben.card())).toContain("34");
    expect(ben.text(ben.card())).not.toContain("house-rules-5e");
  });

  test("the preview follows who is ticked, and cancelling writes nothing", async () => {
    table.world.writes.length = 0;
    await beginRest(gm, party, "long");
    await answer(gm, { safe: true, [`targets.${hungry.id}`]: false, [`targets.${pet.id}`]: false });
    expect(preview(gm, "strong")).toEqual(["<b>Ilsa</b>", "Pim", "Yara"]);
    await cancelRest(gm);
    expect(table.world.writes).toEqual([]);
  });

  test("a group's refusal says whom each reason is about", async () => {
    await gm.do(fed.setFlag("house-rules-5e", "lastLongRest", 0));
    await gm.do(forager.setFlag("house-rules-5e", "lastLongRest", 0));
    await rest(gm, party, "long", { autoRest: true });
    expect(gm.notes()).toEqual([
      "Everyone: The GM has not marked this place as safe.",
      "Pim and Yara: It is 16 h too soon after the last long rest.",
      "Oren has nothing to eat.",
      "Yara has nothing to eat.",
    ]);
  });

  test("when nobody can rest the group is refused with one card, which the GM can overrule", async () => {
    await rest(gm, party, "long", { autoRest: true });
    expect([gm.game.messages.size, now(), carried(fed, "Rations")]).toEqual([1, 0, 2]);
    await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
    expect([restCards().length, now(), carried(fed, "Rations")]).toEqual([5, 8 * HOUR, 1]);
  });
});
