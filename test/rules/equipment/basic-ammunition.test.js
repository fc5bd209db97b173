import { beforeEach, describe, expect, test } from "vitest";
import { rogue } from "../../fixtures/creatures.js";
import { ammunition, huntingBow } from "../../fixtures/equipment.js";
import { ana, dice, NO_DIALOG, table } from "../../support/table.js";
import { accept, ROLL_DIALOG } from "./checks.js";

const archer = (...quiver) => table.actor(rogue({ items: [huntingBow(), ...quiver] }), { owner: ana });

/** Shoots once, and returns how many are left. */
async function shoot(ammo) {
  const pim = await archer(ammo);
  dice(10);
  await ana.do(ana.activity(pim, "Hunting Bow").rollAttack({}, { ...NO_DIALOG }));
  return ana.actor(pim).items.getName(ammo.name)?.system.quantity;
}

describe("basic-ammunition", () => {
  beforeEach(() => table.rules("basic-ammunition"));

  test.each([
    ["Arrow", 5, "cp", true],
    ["Arrow", 0.05, "gp", true],
    ["Arrow", 0.1, "ep", true],
    ["Arrow", 6, "cp", false],
    ["Arrows", 1, "gp", true],
    ["Arrows", 11, "sp", false],
    ["Needles", 25, "sp", true],
    ["Bullets, Firearm", 3, "gp", false],
    ["Silvered Arrow", 1, "gp", false],
  ])("%s at %d %s, with three left, is free: %s", async (name, value, denomination, free) => {
    expect(await shoot(ammunition(name, 3, value, denomination))).toBe(free ? 3 : 2);
    expect(ana.notes()).toEqual(free ? [`Basic ammunition ${name}: not used up.`] : []);
  });

  test("a magical arrow is tracked, whatever its price", async () => {
    expect(await shoot(ammunition("Arrow +1", 3, 0, "gp", { properties: ["mgc"] }))).toBe(2);
  });

  test("the last one is not destroyed", async () => {
    expect(await shoot(ammunition("Arrow", 1, 5, "cp", { uses: { autoDestroy: true } }))).toBe(1);
  });

  test("an empty quiver still shoots, but not an empty one of dear arrows", async () => {
    const pim = await archer(ammunition("Arrow", 0, 5, "cp"), ammunition("Silvered Arrow", 0, 1, "gp"));
    void ana.activity(pim, "Hunting Bow").rollAttack();
    await table.settle();
    const choices = ana.all(`${ROLL_DIALOG} [name="ammunition"] option`).filter(({ value }) => value);
    expect(choices.map(({ disabled }) => disabled)).toEqual([false, true]);
    expect((await accept(ana, 10)).options.ammunition).toBe(ana.item(pim, "Arrow").id);
  });

  test("off, arrows are counted", async () => {
    await table.rules({ "basic-ammunition": false });
    expect(await shoot(ammunition("Arrow", 3, 5, "cp"))).toBe(2);
  });

  test("a table sets the price, and may keep it for its players or its monsters", async () => {
    await table.rules({ "basic-ammunition": { options: { price: 15 } } });
    expect(await shoot(ammunition("Bullets, Firearm", 3, 15, "sp"))).toBe(3);
    expect(await shoot(ammunition("Arrow", 3, 16, "cp"))).toBe(2);
    await table.rules({ "basic-ammunition": { options: { appliesTo: "monsters" } } });
    expect(await shoot(ammunition("Arrow", 3, 5, "cp"))).toBe(2);
  });
});
