import { expect, test } from "vitest";
import { fighter } from "../../fixtures/creatures.js";
import { purse } from "../../fixtures/potions.js";
import { ana, ben, dice, gm, table } from "../../support/table.js";
import { action, award, check, marked, openWindow, points, seatParty, user } from "./support.js";

const pool = (options) => table.rules({ inspiration: { variant: "pool", options } });

test("switching the pool on starts the players with their points, once", async () => {
  const ilsa = await table.actor(fighter(), { owner: ana });
  await pool({ sessionPoints: 2 });
  expect([points(ana), points(ben), marked(ilsa)]).toEqual([2, 2, true]);
  await gm.do(ilsa.update({ "system.attributes.inspiration": false }));
  await table.rules({ inspiration: false });
  await pool({ sessionPoints: 2 });
  expect(points(ana)).toBe(1);
});

test.each([
  ["lost", [2, 2], "every player has 2"],
  ["toppedUp", [4, 2], "at least 2"],
  ["kept", [5, 2], "gains 2"],
])("a pool of 5 with 2 a session, where 4 left over are %s", async (leftOver, expected, words) => {
  await seatParty("pool");
  await pool({ poolSize: 5, sessionPoints: 2, leftOver });
  await award(ana, 4);
  await gm.do(gm.api.startSession());
  expect([points(ana), points(ben)]).toEqual(expected);
  expect(ana.text(ana.card())).toContain(words);
});

test("a lower cap cuts the points; the declared kind has a cap of its own", async () => {
  await seatParty("pool");
  await award(ana, 3);
  await table.rules({ inspiration: { variant: "player", options: { mostHeld: 2 } } });
  expect(points(ana)).toBe(2);
  await expect(award(ana)).rejects.toThrow("than 2");
});

test("the better of two rolls stands, and the offer lasts as long as the table says", async () => {
  const [ilsa] = await seatParty("pool");
  await award(ana, 2);
  await pool({ keepBetter: true, rerollMinutes: 60 });
  const old = await check(ana, ilsa, [9], {}, { data: { timestamp: Date.now() - 30 * 60_000 } });
  dice(4);
  await ana.click(action("reroll"), ana.card(old));
  expect(gm.lastMessage.rolls[0].total).toBe(13);
  expect(ben.notes()).toEqual(["Inspiration Ana rerolled a 13 and got 8. The better result stands."]);
});

test("gifts and death saves can be left out, and a standing pledge comes back", async () => {
  const [ilsa] = await seatParty("pool");
  await award(ana);
  await gm.do(ilsa.update({ "system.attributes.hp.value": 0 }));
  const pledge = () => ana.do(ana.api.pledgeInspiration(ana.actor(ilsa)));
  await pledge();
  await pool({ gifts: false, deathSaves: false });
  expect([points(ana), ana.find(action("give"), await openWindow(ana))]).toEqual([1, null]);
  await expect(pledge()).rejects.toThrow("that way");
  await expect(ana.do(ana.api.giveInspiration(user(ben, ana)))).rejects.toThrow("that way");
});

test("a remembered purchase can have a highest price, and cost more points", async () => {
  const ilsa = await table.actor(fighter(purse({ gp: 2000 })), { owner: ana });
  await table.rules({ inspiration: "pool", "remembered-purchase": { options: { mostGold: 10, points: 2 } } });
  const buy = (name) =>
    ana.do(ana.api.rememberPurchase(ana.actor(ilsa), gm.game.packs.get("dnd5e.items").index.getName(name).uuid));
  await expect(buy("Crowbar")).rejects.toThrow("needs 2");
  await award(ana);
  await expect(buy("Spyglass")).rejects.toThrow("more than 10 gp");
  await buy("Crowbar");
  expect([points(ana), ana.text(ana.card())]).toEqual([0, expect.stringContaining("and 2 inspiration")]);
});

test("the search for a purchase opens at once, and shows how far it has read", async () => {
  const ilsa = await table.actor(fighter(), { owner: ana });
  await table.rules({ inspiration: "pool" }, "remembered-purchase");
  const pack = ana.game.packs.get("dnd5e.items");
  let arrive;
  pack.getIndex = (...args) => {
    delete pack.getIndex;
    return new Promise((resolve) => (arrive = resolve)).then(() => pack.getIndex(...args));
  };
  await ana.click('[data-entry="purchase"]', await ana.openSheet(ilsa));
  const bar = ana.get(".hr-purchase progress");
  expect(Number(bar.getAttribute("value"))).toBe(bar.getAttribute("max") - 1);
  await ana.do(Promise.resolve(arrive()));
  expect([ana.find(".hr-purchase progress"), !!ana.find(action("buy"))]).toEqual([null, true]);
});
