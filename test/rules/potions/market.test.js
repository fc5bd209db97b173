import { beforeEach, describe, expect, test } from "vitest";
import { cleric, fighter, goblin, rogue } from "../../fixtures/creatures.js";
import { purse } from "../../fixtures/potions.js";
import { rollDamage } from "../../support/rolls.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, dice, gm, REAL, secondGM, table } from "../../support/table.js";

let ilsa, pim;
const buyButton = (grade) => `[data-card="market"] [data-grade="${grade}"] [data-hr-action="buy"]`;
const shelf = (seat, grade) => seat.text(`[data-card="market"] [data-grade="${grade}"] .hr-hint`);
const coins = (actor) => Object.fromEntries(Object.entries(actor.system.currency).filter(([, count]) => count));
const potions = (actor) => actor.items.map(({ system }) => system.quantity);

function open(...stock) {
  dice(...stock);
  return gm.do(gm.api.openMarket());
}

describe("potion-market", () => {
  beforeEach(async () => {
    await ben.join();
    await table.rules("potion-market");
    ilsa = await table.actor(fighter({ items: [], ...purse({ pp: 70 }) }), { owner: ana });
    pim = await table.actor(rogue({ items: [], ...purse({ pp: 4, gp: 9, sp: 15 }) }), { owner: ben });
    await open(3, 1, 6);
  });

  test("the three potions cost 50, 100 and 500 gp, and are the real thing", async () => {
    expect([0, 1, 2].map((grade) => shelf(ana, grade))).toEqual([
      "50 gp · 3 left",
      "100 gp · 1 left",
      "500 gp · 6 left",
    ]);
    for (const grade of [0, 1, 2]) await ana.click(buyButton(grade));
    expect(coins(ilsa)).toEqual({ pp: 5 });
    expect([0, 1, 2].map((grade) => shelf(ben, grade))).toEqual([
      "50 gp · 2 left",
      "100 gp · sold out",
      "500 gp · 5 left",
    ]);
    await table.rules("maximum-potions");
    const healed = [];
    for (const { name } of ilsa.items.contents) healed.push((await rollDamage(ana, ilsa, name, [])).healing);
    expect(healed).toEqual([10, 20, 40]);
  });

  test("any coin pays, and a short purse buys nothing", async () => {
    for (let click = 0; click < 2; click++) await ben.click(buyButton(0));
    expect([coins(pim), potions(pim), shelf(gm, 0)]).toEqual([{ sp: 5 }, [1], "50 gp · 2 left"]);
    expect(ben.notices).toEqual(["That costs 50 gp, and Pim has 5 sp."]);
  });

  test("a double click buys one, and a second joins the stack", async () => {
    await secondGM.join();
    ana.get(buyButton(0)).click();
    await ana.click(buyButton(0));
    expect(potions(ilsa)).toEqual([1]);
    await ana.click(buyButton(0));
    expect([potions(ilsa), coins(ilsa)]).toEqual([[2], { pp: 60 }]);
  });

  test("two players who buy the last potion get one between them", async () => {
    await open(1, 1, 1);
    ana.get(buyButton(0)).click();
    await ben.click(buyButton(0));
    expect([...potions(ilsa), ...potions(pim)]).toEqual([1]);
    expect([...ana.notices, ...ben.notices]).toEqual(["Potion of Healing is sold out."]);
    expect([coins(ilsa).pp !== 70, coins(pim).pp !== 4]).toEqual([ilsa.items.size > 0, pim.items.size > 0]);
  });

  test("a new market closes the old one", async () => {
    await open(5, 5, 5);
    expect(ana.all('[data-card="market"]').map((card) => ana.text(card).includes("has closed"))).toEqual([true, false]);
  });

  test("a player with two characters picks the buyer", async () => {
    const oren = await table.actor(cleric({ items: [], ...purse({ gp: 50 }) }), { owner: ana });
    await open(2, 2, 2);
    await ana.fill('[data-hr-action="buyer"]', oren.uuid);
    await ana.click(buyButton(0));
    expect([potions(oren), potions(ilsa)]).toEqual([[1], []]);
  });

  test("a failed delivery gives back the coin and the stock", async () => {
    table.world.failWrite = ({ documentName }) => documentName === "Item";
    await ben.click(buyButton(0));
    expect([coins(pim), shelf(ben, 0)]).toEqual([{ pp: 4, gp: 9, sp: 15 }, "50 gp · 3 left"]);
    expect(table.takeErrors()).not.toEqual([]);
  });

  test("a player undoes their purchase, keeping later coin and another's sale; but not one that is drunk", async () => {
    await ben.click(buyButton(0));
    const sale = ben.lastMessage;
    await ana.click(buyButton(0));
    await gm.do(pim.update({ "system.currency.cp": 7 }));
    await ben.click('[data-hr-action="undo"]', ben.card(sale));
    expect([coins(pim), potions(pim), shelf(gm, 0)]).toEqual([{ pp: 4, gp: 9, sp: 15, cp: 7 }, [], "50 gp · 2 left"]);
    await gm.do(ilsa.items.contents[0].delete());
    await expect(gm.do(gm.api.undo(gm.lastMessage))).rejects.toThrow(/Potion of Healing/);
    expect(coins(ilsa)).toEqual({ pp: 65 });
  });

  test("a potion that is brought back does not turn up in the next market", async () => {
    await ana.click(buyButton(0));
    const sale = gm.lastMessage;
    await open(1, 1, 1);
    await gm.do(gm.api.undo(sale));
    expect([coins(ilsa), shelf(gm, 0)]).toEqual([{ pp: 70 }, "50 gp · 1 left"]);
  });

  test("the table sets the prices", async () => {
    await table.rules({ "potion-market": { options: { healingPrice: 20, greaterPrice: 150, superiorPrice: 450 } } });
    expect(shelf(ana, 1)).toBe("150 gp · 1 left");
    for (const grade of [0, 1, 2]) await ana.click(buyButton(grade));
    expect(coins(ilsa)).toEqual({ pp: 8 });
  });

  test("a buyer in another shape pays from her own purse, and keeps the potion", async () => {
    const shape = await transform(ana, ilsa, goblin());
    await ana.do(ana.api.buyPotion(shape));
    await revert(ana, shape);
    expect([coins(ilsa), potions(ilsa)]).toEqual([{ pp: 65 }, [1]]);
  });

  test("nothing moves for another's character, with the rule off or with no GM", async () => {
    await expect(ben.do(ben.api.buyPotion(ben.actor(ilsa)))).rejects.toThrow();
    await expect(ben.api.openMarket()).rejects.toThrow("GM");
    await table.rules({ "potion-market": false });
    expect(ana.find(buyButton(0))).toBeNull();
    await expect(ana.do(ana.api.buyPotion(ana.actor(ilsa)))).rejects.toThrow("Potion market");
    await table.rules("potion-market");
    await gm.leave();
    await ana.click(buyButton(0));
    expect([coins(ana.actor(ilsa)), shelf(ana, 0), ana.notices]).toEqual([
      { pp: 70 },
      "50 gp · 3 left",
      [expect.stringContaining("GM")],
    ]);
  });

  test.runIf(REAL).each([
    ["modern", "Potion of Healing (Greater)"],
    ["legacy", "Potion of Greater Healing"],
  ])("a %s world gets its own edition's potion", async (edition, name) => {
    await gm.do(gm.game.settings.set("dnd5e", "rulesVersion", edition));
    await ana.click(buyButton(1));
    expect([ilsa.items.contents[0].name, coins(ilsa)]).toEqual([name, { pp: 60 }]);
  });
});

test("potion-market: the GM opens and restocks it on the desk", async () => {
  await table.rules("potion-market");
  await gm.do(gm.api.openDesk());
  dice(2, 4, 6);
  await gm.click('[data-hr-action="openMarket"]');
  await gm.fill('.hr-market-desk [data-grade="1"] input', "9");
  await gm.fill('.hr-market-desk [data-grade="2"] input', "-1");
  expect([0, 1, 2].map((grade) => shelf(ana, grade))).toEqual(["50 gp · 2 left", "100 gp · 9 left", "500 gp · 6 left"]);
  expect(gm.notices).toEqual([expect.stringContaining("whole number")]);
});
