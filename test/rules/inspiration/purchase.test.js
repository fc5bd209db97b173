import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin } from "../../fixtures/creatures.js";
import { potion } from "../../fixtures/items.js";
import { purse } from "../../fixtures/potions.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, gm, REAL, table } from "../../support/table.js";
import { action, award, failNext, marked, points } from "./support.js";

let ilsa;
const uuidOf = (name, pack = "dnd5e.items") => gm.game.packs.get(pack).index.getName(name).uuid;
const remember = (name, { seat = ana, pack } = {}) => seat.api.rememberPurchase(seat.actor(ilsa), uuidOf(name, pack));
const state = (seat = gm) => {
  const { system, items } = seat.actor(ilsa);
  const coins = Object.fromEntries(Object.entries(system.currency).filter(([, count]) => count));
  return { coins, items: items.map(({ name }) => name), inspired: marked(ilsa, seat) };
};
const UNTOUCHED = { coins: { pp: 5 }, items: [], inspired: true };

async function openWindow() {
  await ana.click('[data-entry="purchase"]', await ana.openSheet(ilsa));
  return ana.get(".hr-purchase");
}

describe("remembered-purchase", () => {
  beforeEach(async () => {
    const changes = { items: [], ...purse({ pp: 5 }), "system.attributes.inspiration": true };
    ilsa = await table.actor(fighter(changes), { owner: ana });
    await table.rules("remembered-purchase");
  });

  test("an item found by search costs its price, with change, and the sheet's own inspiration", async () => {
    await ana.fill('[type="search"]', "crowb", await openWindow());
    await ana.click(`[data-item="${uuidOf("Crowbar")}"] ${action("buy")}`);
    expect(state()).toEqual({ coins: { pp: 4, gp: 8 }, items: ["Crowbar"], inspired: false });
    expect(gm.text(gm.card())).toContain("Crowbar, for 2 gp and one inspiration");
    expect([ana.find(".hr-purchase"), ana.find('[data-entry="purchase"]')]).toEqual([null, null]);
  });

  test("inspiration that is spent while transformed stays spent after the revert, and Undo gives it back", async () => {
    const wolf = await transform(ana, ilsa, goblin({ name: "Wolf", items: [] }));
    await ana.do(ana.api.rememberPurchase(wolf, uuidOf("Crowbar")));
    const card = gm.lastMessage;
    expect(marked(wolf)).toBe(false);
    await revert(gm, wolf);
    expect(state()).toEqual({ coins: { pp: 4, gp: 8 }, items: ["Crowbar"], inspired: false });
    await gm.do(gm.api.undo(card));
    expect(state()).toEqual(UNTOUCHED);
  });

  test("an item can be dropped in, with no GM online", async () => {
    const data = JSON.stringify({ type: "Item", uuid: uuidOf("Torch") });
    await gm.leave();
    const drop = Object.assign(new ana.scope.Event("drop"), { dataTransfer: { getData: () => data } });
    await ana.do((await openWindow()).dispatchEvent(drop));
    expect(state(ana)).toEqual({ coins: { pp: 4, gp: 9, sp: 9, cp: 9 }, items: ["Torch"], inspired: false });
  });

  test("with the inspiration rule on it takes one of the player's points", async () => {
    await table.rules({ inspiration: "pool" });
    await award(ana);
    await ana.do(remember("Crowbar"));
    expect([points(ana), state().inspired]).toEqual([1, true]);
  });

  test("one inspiration buys one item, however many are asked for at once", async () => {
    await gm.do(Promise.allSettled([remember("Crowbar"), remember("Crowbar"), remember("Crowbar", { seat: gm })]));
    expect(state()).toEqual({ coins: { pp: 4, gp: 8 }, items: ["Crowbar"], inspired: false });
  });

  test("a short purse, an item from elsewhere and another's character are refused with nothing spent", async () => {
    await ben.join();
    const other = await gm.do(gm.scope.Item.create(potion()));
    await expect(ana.do(remember("Spyglass"))).rejects.toThrow("costs 1000 gp, and Ilsa has 50 gp");
    await expect(ana.do(ana.api.rememberPurchase(ana.actor(ilsa), other.uuid))).rejects.toThrow("compendium");
    await expect(ben.do(remember("Torch", { seat: ben }))).rejects.toThrow();
    expect(state()).toEqual(UNTOUCHED);
  });

  test("a failed delivery gives back the coin and the inspiration", async () => {
    failNext("Item");
    await expect(ana.do(remember("Torch"))).rejects.toThrow();
    expect([state(), table.takeErrors().length > 0]).toEqual([UNTOUCHED, true]);
  });

  test("switched off, its window closes and nothing can be bought", async () => {
    await openWindow();
    await table.rules({ "remembered-purchase": false });
    await expect(ana.do(remember("Torch"))).rejects.toThrow("Remembered purchase");
    expect([ana.find(".hr-purchase"), state()]).toEqual([null, UNTOUCHED]);
  });

  test.runIf(REAL).each([
    ["dnd5e.items", "Ball Bearings", 1000],
    ["dnd5e.equipment24", "Arrows", 20],
  ])("%s sells %s by the bundle of %i, for 1 gp", async (pack, name, quantity) => {
    const { uuid } = (await gm.game.packs.get(pack).getDocuments({ name })).find(({ system }) => !system.container);
    await ana.do(ana.api.rememberPurchase(ana.actor(ilsa), uuid));
    expect([state().coins, ilsa.items.contents[0].system.quantity]).toEqual([{ pp: 4, gp: 9 }, quantity]);
  });

  describe.runIf(REAL).each(["dnd5e.items", "dnd5e.equipment24"])("from %s", (pack) => {
    test("magic is refused, and the search lists none", async () => {
      await expect(ana.do(remember("Potion of Healing", { pack }))).rejects.toThrow("is magic");
      expect(state()).toEqual(UNTOUCHED);
      const window = await openWindow();
      for (const words of ["+1", "+2", "potion of", "spell scroll", "ring of", "wand of", "bag of holding"]) {
        await ana.fill('[type="search"]', words, window);
        expect(ana.all(".hr-ware", window).map((ware) => ware.textContent)).toEqual([]);
      }
    });

    test("a pack comes with its contents", async () => {
      await ana.do(remember("Explorer's Pack", { pack }));
      const [bag, ...contents] = ilsa.items.contents;
      expect([state().coins, contents.length > 5]).toEqual([{ pp: 4 }, true]);
      expect(contents.filter(({ system }) => !ilsa.items.has(system.container))).toEqual([]);
      expect(bag.system.container).toBeNull();
    });
  });
});
