import { beforeEach, describe, expect, test } from "vitest";
import { goblin, rogue } from "../../fixtures/creatures.js";
import { halfPlate, ofMithril, plate, towerShield } from "../../fixtures/equipment.js";
import { ana, ben, dice, gm, NO_DIALOG, REAL, table } from "../../support/table.js";

const BOX = '[data-hr-action="mithril"]';
const WORN = { "system.attributes.ac": { calc: "default" } };
const wearing = (armor) => table.actor(rogue({ items: [armor], ...WORN }), { owner: ana });
const ac = (seat, who) => seat.actor(who).system.attributes.ac.value;
const facts = ({ system }) => [system.price.value, system.weight.value, system.strength, [...system.properties]];

const PLAIN = [1500, 65, 15, ["stealthDisadvantage"]];
const MITHRIL = [6000, 16.25, 14, ["mgc"]];

describe("mithril", () => {
  beforeEach(() => table.rules("mithril"));

  test("ticked on its sheet, plate is 6,000 gp, 16.25 lb and Strength 14; unticked it is plate again", async () => {
    const armor = ana.item(await wearing(plate()), "Plate");
    const stored = armor.toObject().system;
    const sheet = await ana.openSheet(armor);
    await ana.fill(BOX, true, sheet);
    expect([facts(gm.own(armor)), armor.toObject().system]).toEqual([MITHRIL, stored]);
    await ana.fill(BOX, false, sheet);
    expect(facts(gm.own(armor))).toEqual(PLAIN);
  });

  test("a table's own price and weight reach armor that is marked already", async () => {
    const armor = ana.item(await wearing(ofMithril(plate())), "Plate");
    await table.rules({ mithril: { options: { price: 10, weight: 50 } } });
    expect(facts(armor)).toEqual([15000, 32.5, 14, ["mgc"]]);
    expect(ana.text(await ana.openSheet(armor))).toContain("50% of the weight and 10 times the price");
  });

  test("half plate with Dexterity +3 gives AC 18, and the sneak has no disadvantage", async () => {
    const pim = await wearing(ofMithril(halfPlate()));
    dice(12);
    await ana.do(ana.actor(pim).rollSkill({ skill: "ste" }, { ...NO_DIALOG }));
    expect([ac(ana, pim), ana.notes()]).toEqual([18, ["Mithril Half Plate gives no disadvantage on Stealth."]]);
  });

  test("any coin and any unit, however often it is prepared", async () => {
    const metric = { weight: { value: 26, units: "kg" }, price: { value: 150, denomination: "pp" } };
    const pim = ana.actor(await wearing(ofMithril(plate(metric))));
    pim.items.getName("Plate").prepareData();
    const { weight, price } = pim.items.getName("Plate").system;
    expect([weight, price]).toMatchObject([
      { value: 6.5, units: "kg" },
      { value: 600, denomination: "pp" },
    ]);
  });

  test("magic armor and shields cannot be marked, nor someone else's armor", async () => {
    await ben.join();
    const pim = await table.actor(
      rogue({ items: [ofMithril(plate({ properties: ["mgc"] })), towerShield(), halfPlate()] }),
      { owner: ana },
    );
    for (const name of ["Plate", "Tower Shield"]) {
      expect(ana.find(BOX, await ana.openSheet(ana.item(pim, name)))).toBeNull();
      await expect(ana.api.setMithril(ana.item(pim, name))).rejects.toThrow("Only non-magical armor");
    }
    await expect(ben.api.setMithril(ben.item(pim, "Half Plate"))).rejects.toThrow();
    expect(ana.item(pim, "Plate").system.weight.value).toBe(65);
  });

  test("switching the rule takes effect at once on every client, for unlinked tokens and loose items too", async () => {
    const pim = await wearing(ofMithril(halfPlate()));
    const loose = await gm.do(gm.scope.Item.create(ofMithril(plate())));
    const token = await table.place(goblin({ items: [halfPlate()], "system.abilities.dex.value": 16, ...WORN }));
    await gm.do(gm.api.setMithril(gm.item(token, "Half Plate")));
    const seen = () => [ac(ana, pim), ac(gm, pim), ac(gm, token), ac(gm, token.baseActor), facts(loose)];
    await table.rules({ mithril: false });
    expect(seen()).toEqual([17, 17, 17, 17, PLAIN]);
    await table.rules("mithril");
    expect(seen()).toEqual([18, 18, 18, 17, MITHRIL]);
  });

  test("it holds after a reload", async () => {
    const pim = await wearing(ofMithril(halfPlate()));
    await ana.reload();
    expect(ac(ana, pim)).toBe(18);
  });

  test.runIf(REAL)("editing the armor's sheet stores none of it", async () => {
    const armor = gm.item(await wearing(ofMithril(plate())), "Plate");
    await gm.do(armor.sheet.render({ force: true, mode: armor.sheet.constructor.MODES.EDIT }));
    await gm.fill('[name="system.armor.value"]', "19", armor.sheet.element);
    expect([armor.system.armor.value, facts(armor.toObject()), facts(armor)]).toEqual([19, PLAIN, MITHRIL]);
  });
});
