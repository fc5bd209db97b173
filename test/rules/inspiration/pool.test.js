import fc from "fast-check";
import { beforeEach, describe, expect, test } from "vitest";
import { cleric, goblin } from "../../fixtures/creatures.js";
import { rollDamage } from "../../support/rolls.js";
import { ana, ben, dice, FOUNDRY, gm, NO_DIALOG, secondGM, table } from "../../support/table.js";
import { action, award, check, failNext, marked, openWindow, points, seatParty, user } from "./support.js";

let ilsa, pim;
beforeEach(async () => void ([ilsa, pim] = await seatParty("pool")));

const give = (from, to) => from.api.giveInspiration(user(to, from));
const rerollButton = (seat, message) => seat.find(action("reroll"), seat.card(message));
const setMark = (seat, actor, value) => seat.do(seat.actor(actor).update({ "system.attributes.inspiration": value }));

describe("inspiration: the pool's points", () => {
  test("a session starts with one each, shown on the sheet, its mark and the player list", async () => {
    await award(ben, 3);
    const sheet = await ana.openSheet(ilsa);
    await gm.click(action("session"), await openWindow(gm));
    expect([points(ana), points(ben), marked(ilsa), marked(pim)]).toEqual([1, 1, true, true]);
    expect(ana.text('[data-entry="inspiration"]', sheet)).toBe("Inspiration 1/3");
    expect(ben.text(`#players [data-user-id="${ana.id}"] ${action("inspiration")}`)).toBe("1");
    await award(ana);
    expect(ana.text('[data-entry="inspiration"]', sheet)).toBe("Inspiration 2/3");
  });

  test("three is the most, and only a GM awards or starts a session", async () => {
    await award(ana, 3);
    await expect(award(ana)).rejects.toThrow("more inspiration than 3");
    await expect(ben.do(ben.api.awardInspiration(user(ben, ben)))).rejects.toThrow("GM");
    await expect(ben.do(ben.api.startSession())).rejects.toThrow("GM");
    expect([points(ana), points(ben)]).toEqual([3, 0]);
  });

  test("the desk starts a session and edits the points", async () => {
    await gm.do(gm.api.openDesk());
    await gm.click(`#house-rules-desk ${action("session")}`);
    await gm.fill(`[data-actor="${pim.id}"] [data-cell="inspiration"]`, "3");
    await gm.click(`#house-rules-desk [data-player="${ana.id}"] ${action("take")}`);
    expect([points(ana), marked(ilsa), points(ben)]).toEqual([0, false, 3]);
  });

  test("points belong to the player, whichever character they bring", async () => {
    await award(ana);
    const oren = await table.actor(cleric(), { owner: ana });
    expect(marked(oren)).toBe(true);
    await ana.do(give(ana, ben));
    expect([marked(ilsa), marked(oren), marked(pim)]).toEqual([false, false, true]);
  });

  test("a mark that another module sets is one point, and clearing it spends one, with two GMs online", async () => {
    await secondGM.join();
    await setMark(ana, ilsa, true);
    expect(points(ana)).toBe(1);
    await award(ana, 2);
    await setMark(secondGM, ilsa, false);
    expect([points(ana), marked(ilsa)]).toEqual([2, true]);
  });

  test("a player's click on the mark opens their points and awards nothing", async () => {
    await ana.click("button.inspiration", await ana.openSheet(ilsa));
    expect([points(ana), marked(ilsa)]).toEqual([0, false]);
    expect(ana.text("#house-rules-inspiration")).toContain("Your inspiration: 0");
  });

  test("a gift moves one point; to someone at 3 it costs nothing", async () => {
    await award(ana, 2);
    await award(ben, 2);
    await openWindow(ana);
    for (let click = 0; click < 2; click++) await ana.click(`[data-player="${ben.id}"] ${action("give")}`);
    expect([points(ana), points(ben)]).toEqual([1, 3]);
    expect(ana.notices).toEqual(["Ben cannot hold more inspiration than 3."]);
  });

  test("with no GM online a reroll works, and a gift is refused in words", async () => {
    await award(ana);
    await gm.leave();
    await expect(ana.do(give(ana, ben))).rejects.toThrow("GM");
    expect([points(ana, ana), points(ben, ana)]).toEqual([1, 0]);
    const message = await check(ana, ilsa, [3]);
    dice(15);
    await ana.click(rerollButton(ana, message));
    expect([ana.lastMessage.rolls[0].total, points(ana, ana), marked(ilsa, ana)]).toEqual([19, 0, false]);
  });

  test("the last point, given and spent by two people at once, is one point", async () => {
    await award(ana);
    const message = await check(ana, ilsa, [3]);
    dice(15);
    const results = await gm.do(Promise.allSettled([give(ana, ben), gm.api.rerollWithInspiration(gm.own(message))]));
    const rerolls = gm.game.messages.filter(({ rolls }) => rolls.length).length - 1;
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect([points(ana), points(ben) + rerolls]).toEqual([0, 1]);
  });

  test("any burst of gifts conserves the points", async () => {
    await award(ana, 3);
    await award(ben, 1);
    for (const burst of fc.sample(fc.array(fc.boolean(), { minLength: 2, maxLength: 6 }), { seed: 5, numRuns: 6 })) {
      await gm.do(Promise.allSettled(burst.map((fromAna) => (fromAna ? give(ana, ben) : give(ben, ana)))));
      expect(points(ana) + points(ben)).toBe(4);
      expect(Math.max(points(ana), points(ben))).toBeLessThanOrEqual(3);
    }
  });

  test("a nomination waits for the GM, who grants it once; its reason stays text", async () => {
    await secondGM.join();
    await ana.fill('[data-draft="reason"]', "<b>That</b> speech", await openWindow(ana));
    await ana.click(`[data-player="${ben.id}"] ${action("nominate")}`);
    expect(ben.text('[data-card="wish"]')).toContain("Ana nominates Ben for inspiration. <b>That</b> speech");
    expect([ben.find(action("grant")), points(ben)]).toEqual([null, 0]);
    gm.get(action("grant")).click();
    await secondGM.click(action("grant"));
    expect([points(ana), points(ben)]).toEqual([0, 1]);
  });

  test.each([
    ["grant", 0],
    ["decline", 1],
  ])("bending the story: the GM's %s leaves %i", async (answer, left) => {
    await award(ana);
    await ana.fill('[data-draft="favour"]', "The guard is my cousin", await openWindow(ana));
    await ana.click(action("favour"));
    expect(points(ana)).toBe(1);
    await gm.click(action(answer), await openWindow(gm));
    expect([points(ana), gm.find(".hr-proposal")]).toEqual([left, null]);
  });

  test("switched off it shows nothing, and switched on again it follows the marks", async () => {
    await award(ana, 2);
    await award(ben, 2);
    const [sheet, message] = [await ana.openSheet(ilsa), await check(ana, ilsa, [3])];
    await openWindow(ana);
    await table.rules({ inspiration: false });
    expect([ana.find(action("inspiration")), ana.find("[data-entry]", sheet), rerollButton(ana, message)]).toEqual([
      null,
      null,
      null,
    ]);
    expect(ana.find("#house-rules-inspiration")).toBeNull();
    await ana.click("button.inspiration", sheet);
    await table.rules({ inspiration: "player" });
    expect([points(ana), points(ben)]).toEqual([0, 1]);
  });

  test("Tidy 5e Sheets is given the count, and has it taken away again", async () => {
    let bank;
    const api = { config: { actorInspiration: { configureBankedInspiration: (given) => (bank = given) } } };
    gm.Hooks.callAll("tidy5e-sheet.ready", api);
    await gm.do(bank.change(null, ilsa, 1));
    expect([points(ana), bank.getData(null, ilsa)]).toEqual([1, { value: 1, max: 3 }]);
    await table.rules({ inspiration: false });
    expect(bank).toEqual({});
  });
});

describe("inspiration: rerolls", () => {
  beforeEach(() => award(ana, 2));

  test("a check is rerolled once from its card, and the new result stands", async () => {
    const old = await check(ana, ilsa, [9]);
    expect(rerollButton(ben, old)).toBeNull();
    dice(4);
    rerollButton(ana, old).click();
    await ana.click(rerollButton(ana, old));
    const { rolls, author } = gm.lastMessage;
    expect([rolls[0].total, author.name, points(ana)]).toEqual([8, "Ana", 1]);
    expect(ben.notes()).toEqual(["Inspiration Ana rerolled a 13. This result stands."]);
    expect(ben.notes(old)).toEqual(["Inspiration Rerolled: this result no longer counts."]);
    expect(ana.all(action("reroll"))).toEqual([]);
    await expect(ana.api.rerollWithInspiration(old)).rejects.toThrow("cannot reroll");
  });

  test("an attack keeps its advantage, its usage card and its chance of a critical", async () => {
    const { message: usage } = await ana.do(ana.activity(ilsa, "Longsword").use({ subsequentActions: false }));
    const event = { target: ana.card(usage) };
    dice(2, 3);
    await ana.do(ana.activity(ilsa, "Longsword").rollAttack({ advantage: true, event }, { ...NO_DIALOG }));
    dice(20, 5);
    await ana.click(action("reroll"));
    const latest = usage.getAssociatedRolls("attack").at(-1);
    expect([latest.id, latest.rolls[0].total, latest.rolls[0].isCritical]).toEqual([ana.lastMessage.id, 27, true]);
  });

  test("a rerolled 1 is not a fumble", async () => {
    await table.rules({ "fumble-opening": "any-weapon" });
    await table.place(ilsa);
    await ana.target(await table.place(goblin(), { at: [1, 0] }));
    const offers = () => gm.all(action("reply")).length;
    dice(1);
    await ana.do(ana.activity(ilsa, "Longsword").rollAttack({}, { ...NO_DIALOG }));
    expect(offers()).toBeGreaterThan(0);
    dice(12);
    await ana.click(action("reroll"));
    expect(offers()).toBe(0);
  });

  test("never damage or a secret roll; saves only while the option is on", async () => {
    await rollDamage(ana, ilsa, "Longsword", [1]);
    const blind = await check(ana, ilsa, [2], {}, { rollMode: FOUNDRY < 14 ? "blindroll" : "blind" });
    await check(gm, ilsa, [2], {}, { rollMode: FOUNDRY < 14 ? "gmroll" : "gm" });
    expect([...ana.all(action("reroll")), ...gm.all(action("reroll"))]).toEqual([]);
    await expect(ana.api.rerollWithInspiration(blind)).rejects.toThrow("cannot reroll");
    dice(2);
    await ana.do(ana.actor(ilsa).rollSavingThrow({ ability: "dex" }, { ...NO_DIALOG }));
    expect(ana.all(action("reroll"))).toHaveLength(1);
    await table.rules({ inspiration: { variant: "pool", options: { attacksAndSaves: false } } });
    expect(ana.all(action("reroll"))).toEqual([]);
  });

  test("the button comes with the point, and never for someone else's roll", async () => {
    const message = await check(ben, pim, [2]);
    expect(rerollButton(ben, message)).toBeNull();
    await expect(ana.api.rerollWithInspiration(ana.own(message))).rejects.toThrow();
    await ana.do(give(ana, ben));
    expect(rerollButton(ben, message)).not.toBeNull();
  });

  test("of a rite's contributions only one is rerolled", async () => {
    await award(ben);
    const [first, second] = [
      await check(ana, ilsa, [2], { inspirationGroup: "rite" }),
      await check(ben, pim, [2], { inspirationGroup: "rite" }),
    ];
    dice(11);
    await ana.click(rerollButton(ana, first));
    expect([rerollButton(ben, second), points(ben)]).toEqual([null, 1]);
  });

  test("if the new card cannot be posted, the point comes back", async () => {
    const message = await check(ana, ilsa, [2]);
    failNext("ChatMessage");
    dice(11);
    await ana.click(rerollButton(ana, message));
    expect([points(ana), table.takeErrors().length > 0]).toEqual([2, true]);
    expect(rerollButton(ana, message)).not.toBeNull();
  });
});

describe("inspiration: death saves", () => {
  beforeEach(async () => {
    await award(ana, 2);
    await gm.do(ilsa.update({ "system.attributes.hp.value": 0 }));
  });

  test("a point pledged on the sheet passes the next save without a die", async () => {
    const sheet = await ana.openSheet(ilsa);
    await ana.click('[data-entry="pledge"]', sheet);
    await expect(ana.do(ana.api.pledgeInspiration(ana.actor(ilsa)))).rejects.toThrow("no death save");
    await ana.do(ana.actor(ilsa).rollDeathSave({}, { ...NO_DIALOG }));
    expect([ilsa.system.attributes.death.success, points(ana)]).toEqual([1, 1]);
  });

  test("so does one spent in the save's dialog, with no GM online", async () => {
    await gm.leave();
    void ana.actor(ilsa).rollDeathSave();
    await table.settle();
    await ana.click(action("pledge"));
    expect([ana.actor(ilsa).system.attributes.death.success, points(ana, ana)]).toEqual([1, 1]);
  });

  test("not for another player's character; and a pledge comes back when the rule goes off", async () => {
    await award(ben);
    await expect(ben.do(ben.api.pledgeInspiration(ben.actor(ilsa)))).rejects.toThrow();
    await ana.do(ana.api.pledgeInspiration(ana.actor(ilsa)));
    await table.rules({ inspiration: false });
    expect([points(ana), points(ben)]).toEqual([2, 1]);
  });
});
