import { beforeEach, describe, expect, test } from "vitest";
import { goblin, group } from "../../fixtures/creatures.js";
import { item } from "../../fixtures/items.js";
import { pints, rations, waterskin } from "../../fixtures/rests.js";
import { ana, gm, secondGM, table } from "../../support/table.js";
import { beginRest, cancelRest, carried, exhaustion, finishRest, hp, now, preview, REFUSAL } from "./resting.js";
import { rest, wait, weary } from "./resting.js";

const DRY_DAYS = '[data-card="dry-days"]';
const drunk = (who) => gm.item(who, "Waterskin").system.uses.spent;
const goDry = (dry = true) => gm.do(gm.api.setDryGoing(dry));

beforeEach(() => table.rules("food-and-water"));

describe("food-and-water: food", () => {
  test("of three rations, a cancelled rest and a short one leave three, a long one two", async () => {
    const ilsa = await weary(ana, [rations(3)]);
    await beginRest(ana, ilsa, "long");
    await cancelRest(ana);
    await rest(ana, ilsa, "short");
    expect(carried(ilsa, "Rations")).toBe(3);
    await rest(ana, ilsa, "long");
    expect([carried(ilsa, "Rations"), hp(ilsa)]).toEqual([2, 44]);
    expect(ana.notes()).toEqual(["Food and water Eats a ration, which leaves 2."]);
  });

  test("the last ration is used up", async () => {
    const ilsa = await weary(ana, [rations(0), rations(1)]);
    await rest(ana, ilsa, "long");
    expect(gm.actor(ilsa).itemTypes.consumable.map(({ system }) => system.quantity)).toEqual([0]);
  });

  test("with nothing to eat it gives nothing, unless the GM allows it", async () => {
    const ilsa = await weary(ana, [waterskin()]);
    await rest(ana, ilsa, "long");
    expect([hp(ilsa), exhaustion(ilsa), now()]).toEqual([10, 2, 0]);
    await gm.click(`${REFUSAL} [data-hr-action="allow"]`);
    expect([hp(ilsa), carried(ilsa, "Waterskin")]).toEqual([44, 1]);
  });

  test("an equivalent is recorded as text, and offered again the next night", async () => {
    const ilsa = await weary(ana, [rations(3)]);
    await rest(ana, ilsa, "long", { meal: "other", food: '<i>rabbit</i> "stew"' });
    const said = ['Food and water Eats <i>rabbit</i> "stew" in place of a ration.'];
    expect([carried(ilsa, "Rations"), gm.notes()]).toEqual([3, said]);
    await beginRest(ana, ilsa, "long");
    expect(preview(ana)).toEqual(said);
    await cancelRest(ana);
  });

  test("a ration that is given away while the dialog is open is missed", async () => {
    const ilsa = await weary(ana, [rations(1)]);
    await beginRest(ana, ilsa, "long");
    await gm.do(gm.item(ilsa, "Rations").delete());
    await finishRest(ana);
    expect(hp(ilsa)).toBe(10);
  });

  test("the undead start exempt, and only the GM changes who is", async () => {
    const zombie = await table.actor(goblin({ items: [rations(2)], "system.details.type.value": "undead" }));
    const ilsa = await weary(ana);
    await expect(ana.api.exemptFromProvisions(ana.actor(ilsa))).rejects.toThrow();
    await gm.do(gm.api.exemptFromProvisions(ilsa));
    await rest(ana, ilsa, "long");
    await rest(gm, zombie, "long");
    expect([hp(ilsa), carried(zombie, "Rations")]).toEqual([44, 2]);
    await gm.do(gm.api.exemptFromProvisions(zombie, false));
    await rest(gm, zombie, "long");
    expect(carried(zombie, "Rations")).toBe(1);
  });
});

describe("food-and-water: water", () => {
  test("it is at hand until the GM, and nobody else, calls the going dry", async () => {
    const ilsa = await weary(ana, [waterskin(2)]);
    await expect(ana.do(ana.api.setDryGoing())).rejects.toThrow();
    await wait(72);
    expect([drunk(ilsa), exhaustion(ilsa), gm.find(DRY_DAYS)]).toEqual([0, 2, null]);
  });

  test("the GM's desk shows what each carries, calls the going dry and exempts", async () => {
    const [ilsa, pim] = [await weary(ana, [rations(3), waterskin(1)]), await weary(ana)];
    await gm.do(gm.api.openDesk());
    expect(gm.text(`.hr-provisions [data-actor="${ilsa.uuid}"]`)).toBe("Ilsa 3 0.5");
    await gm.fill('.hr-provisions [data-hr-action="dry"]', true);
    await gm.fill(`.hr-provisions [data-actor="${pim.uuid}"] input`, true);
    await wait(24);
    expect([ilsa, pim].map(exhaustion)).toEqual([3, 2]);
  });

  test("two waterskins last a day; one is not enough", async () => {
    const [ilsa, pim] = [await weary(ana, [waterskin(2)]), await weary(ana, [waterskin(1)])];
    await goDry();
    await wait(23);
    expect(gm.find(DRY_DAYS)).toBeNull();
    await wait(1);
    expect([drunk(ilsa), exhaustion(ilsa), drunk(pim), exhaustion(pim)]).toEqual([8, 2, 0, 3]);
  });

  test("a jump of three days is one card, with two GMs online, and the GM can take it back", async () => {
    await secondGM.join();
    const ilsa = await weary(ana, [waterskin(1), pints(5)]);
    await goDry();
    await wait(72);
    expect([gm.all(DRY_DAYS).length, drunk(ilsa), carried(ilsa, "Water (Pint)"), exhaustion(ilsa)]).toEqual([
      1, 4, 1, 4,
    ]);
    expect(ana.text(DRY_DAYS)).toContain("Days with scarce water: 3 Ilsa Drinks 1 gal Exhaustion +2");
    expect(ana.find('[data-hr-action="waive"]')).toBeNull();
    secondGM.get('[data-hr-action="waive"]').click();
    await gm.click('[data-hr-action="waive"]');
    expect([drunk(ilsa), carried(ilsa, "Water (Pint)"), exhaustion(ilsa)]).toEqual([0, 5, 2]);
  });

  test("setting the clock back and forward costs no day twice", async () => {
    const ilsa = await weary(ana);
    await goDry();
    for (const hours of [24, -24, 24]) await wait(hours);
    expect(exhaustion(ilsa)).toBe(3);
  });

  test("thirst that would kill waits for the GM", async () => {
    const ilsa = await weary(ana);
    await goDry();
    await wait(24 * 365);
    expect(exhaustion(ilsa)).toBe(2);
    await gm.click(`${DRY_DAYS} [data-hr-action="apply"]`);
    expect(exhaustion(ilsa)).toBe(6);
  });

  test("a companion drinks too; strangers, the exempt and a decanter's bearer lose nothing", async () => {
    const ilsa = await weary(ana, [item("Decanter of Endless Water", "equipment", { quantity: 1 })]);
    const [pet, stranger] = [await table.actor(goblin()), await table.actor(goblin())];
    const golem = await table.actor(goblin({ "system.details.type.value": "construct" }));
    await table.actor(group(ilsa, pet, golem));
    await goDry();
    await wait(24);
    expect([ilsa, pet, stranger, golem].map(exhaustion)).toEqual([2, 1, 0, 0]);
  });

  test("rests alone carry the clock into a new day", async () => {
    const ilsa = await weary(ana, [rations(3), waterskin(2)]);
    await goDry();
    for (let night = 0; night < 3; night++) await rest(ana, ilsa, "long");
    expect(drunk(ilsa)).toBe(8);
  });

  test("where the GM lets the day pass, each night after the first is a day's water", async () => {
    const ilsa = await weary(ana, [rations(3), waterskin(6)]);
    await goDry();
    await rest(gm, ilsa, "long");
    await rest(gm, ilsa, "long", { letDayPass: true });
    await rest(gm, ilsa, "long");
    expect([now() / 3600, drunk(ilsa)]).toEqual([8 + 24 + 24, 16]);
  });

  test("if a write fails, nobody has paid for the day, and the GM can apply it later", async () => {
    const [ilsa, thirsty] = [await weary(ana, [waterskin(2)]), await weary(ana)];
    await goDry();
    table.world.failWrite = ({ documentName }) => documentName === "Actor";
    await wait(24);
    table.world.failWrite = null;
    expect(table.takeErrors().map(({ message }) => message)).toEqual([expect.stringContaining("failed to update")]);
    expect([drunk(ilsa), exhaustion(thirsty)]).toEqual([0, 2]);
    await gm.click(`${DRY_DAYS} [data-hr-action="apply"]`);
    expect([drunk(ilsa), exhaustion(thirsty)]).toEqual([8, 3]);
  });

  test("waterskins of both editions are filled when water is at hand again", async () => {
    const ilsa = await weary(ana, [waterskin(1), item("Skin", "container", { identifier: "waterskin" })]);
    await gm.do(ilsa.createEmbeddedDocuments("Item", [pints(4, gm.item(ilsa, "Skin").id)]));
    await goDry();
    await wait(24);
    expect([drunk(ilsa), carried(ilsa, "Water (Pint)")]).toEqual([4, 0]);
    await goDry(false);
    expect([drunk(ilsa), carried(ilsa, "Water (Pint)")]).toEqual([0, 4]);
  });

  test("days that pass while the rule is off are never charged", async () => {
    const ilsa = await weary(ana);
    await goDry();
    await table.rules({ "food-and-water": false });
    await wait(48);
    await table.rules("food-and-water");
    await wait(24);
    expect(exhaustion(ilsa)).toBe(2);
  });
});
