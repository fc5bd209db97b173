import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, rogue } from "../../fixtures/creatures.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, dice, gm, NO_DIALOG, table } from "../../support/table.js";
import { accept, openCheck, preselected, ROLL_DIALOG } from "./checks.js";

const SKILLS = { "system.skills.ste.value": 1, "system.skills.acr.value": 0.5 };
const options = (seat, name) => seat.all(`.hr-help [name="${name}"] option`).map((option) => seat.text(option));
const help = (seat, helper, ally, ...rest) =>
  seat.do(seat.api.helpWithCheck(seat.actor(helper), seat.actor(ally), ...rest));

async function natural(seat, who, skill, ...faces) {
  dice(...faces);
  const [roll] = await seat.do(seat.actor(who).rollSkill({ skill }, { ...NO_DIALOG }));
  return roll.d20.total;
}

describe("proficient-help", () => {
  let pim, ilsa;
  beforeEach(async () => {
    await table.rules("proficient-help");
    await ben.join();
    pim = await table.place(rogue({ ...SKILLS, name: "<i>Pim</i>" }), { owner: ana });
    ilsa = await table.place(fighter(), { owner: ben, at: [1, 0] });
  });

  test("the helper picks ally and skill, and only the next such check has advantage", async () => {
    await table.place(goblin(), { at: [2, 0] });
    await table.place(goblin({ name: "Spy" }), { at: [3, 0], disposition: 1, hidden: true });
    await ana.click('[data-entry="help"]', await ana.openSheet(pim));
    expect([options(ana, "ally"), options(ana, "skill")]).toEqual([["Ilsa"], ["Stealth"]]);
    ana.get('.hr-help [data-hr-action="help"]').click();
    await ana.click('.hr-help [data-hr-action="help"]');
    expect([gm.game.messages.size, ana.find(".hr-help")]).toEqual([1, null]);
    expect(ben.text(ben.card())).toContain("<i>Pim</i> helps Ilsa");

    expect(await natural(ben, ilsa, "ath", 3)).toBe(3);
    expect(await natural(ben, ilsa, "ste", 3, 15)).toBe(15);
    expect(ben.notes()).toEqual(["Proficient help Advantage: helped by <i>Pim</i>"]);
    expect(await natural(ben, ilsa, "ste", 3)).toBe(3);
  });

  test("a cancelled check keeps the help", async () => {
    await help(ana, pim, ilsa, "ste");
    await openCheck(ben, ilsa, "ste");
    await ben.click(`${ROLL_DIALOG} [data-action="close"]`);
    await openCheck(ben, ilsa, "ste");
    expect(preselected(ben)).toBe("advantage");
    await accept(ben, 3, 15);
  });

  test("the ally's sheet shows it, and they can turn it down", async () => {
    await help(ana, pim, ilsa, "ste");
    await ben.click('[data-entry="helped-ste"]', await ben.openSheet(ilsa));
    expect(await natural(ben, ilsa, "ste", 3)).toBe(3);
  });

  test("no or half proficiency is refused, unless a GM overrules", async () => {
    await expect(help(ana, pim, ilsa, "ath")).rejects.toThrow("not proficient in Athletics");
    await expect(help(ana, pim, ilsa, "acr", { overrule: true })).rejects.toThrow("not proficient in Acrobatics");
    await help(gm, pim, ilsa, "acr", { overrule: true });
    expect(await natural(ben, ilsa, "acr", 3, 15)).toBe(15);
  });

  test("so is helping oneself, an enemy, twice, in another's name, while out cold or with no GM", async () => {
    const foe = await table.place(goblin(), { at: [2, 0] });
    await expect(help(ana, pim, pim, "ste")).rejects.toThrow("not an ally");
    await expect(help(ana, pim, foe, "ste")).rejects.toThrow("not an ally");
    await expect(help(ben, pim, ilsa, "ste")).rejects.toThrow();
    await expect(help(ana, pim, ilsa, "constructor")).rejects.toThrow();
    await help(ana, pim, ilsa, "ste");
    await expect(help(ana, pim, ilsa, "ste")).rejects.toThrow("already");
    await gm.do(gm.actor(pim).toggleStatusEffect("incapacitated"));
    await expect(help(ana, pim, ilsa, "ste")).rejects.toThrow("unable to help");
    await gm.leave();
    await expect(help(ana, pim, ilsa, "ste")).rejects.toThrow("GM");
    expect(ana.game.messages.size).toBe(1);
  });

  test("one unlinked monster helps another, in private while either is hidden", async () => {
    const scout = await table.place(goblin(SKILLS), { at: [2, 0], hidden: true });
    const other = await table.place(scout.baseActor, { at: [3, 0] });
    await help(gm, scout, other, "ste");
    expect(ana.card()).toBeNull();
    expect(await natural(gm, scout, "ste", 3)).toBe(3);
    expect(await natural(gm, other, "ste", 3, 15)).toBe(15);
    expect(ana.notes().join()).not.toContain("Goblin");
  });

  test("switching it off drops help that is waiting", async () => {
    await help(ana, pim, ilsa, "ste");
    await table.rules({ "proficient-help": false });
    await table.rules("proficient-help");
    expect(await natural(ben, ilsa, "ste", 3)).toBe(3);
  });

  test("with a formula it adds the helper's numbers, in place of advantage", async () => {
    await table.rules({ "proficient-help": { options: { formula: "+1d6 + @prof" } } });
    await gm.do(gm.item(pim, "Rogue").update({ "system.levels": 9 }));
    await help(ana, pim, ilsa, "ste");
    expect(ben.text(ben.card())).toContain("Stealth check adds 1d6 + 4");
    await openCheck(ben, ilsa, "ste");
    expect(preselected(ben)).toBe("normal");
    const { total } = await accept(ben, 10, 5);
    expect(total).toBe(10 + 5 + 4 + gm.actor(ilsa).system.skills.ste.total);
    expect(ben.notes()).toEqual(["Proficient help +1d6 + 4: helped by <i>Pim</i>"]);
    expect(await natural(ben, ilsa, "ste", 3)).toBe(3);
  });

  test.each([
    ["half", 2],
    ["none", 18],
  ])("where the helper needs %s, %d skills are offered", async (need, count) => {
    await table.rules({ "proficient-help": { options: { need } } });
    await ana.click('[data-entry="help"]', await ana.openSheet(pim));
    expect(options(ana, "skill")).toHaveLength(Math.min(count, Object.keys(gm.CONFIG.DND5E.skills).length));
    await help(ana, pim, ilsa, "acr");
  });

  test("it serves a tool's check that takes the skill, beside tool synergy", async () => {
    await table.rules("tool-synergy", { "proficient-help": { options: { formula: "2" } } });
    const known = { value: 1, ability: "dex" };
    await gm.do(gm.actor(ilsa).update({ "system.skills.ste": known, "system.tools.thief": known }));
    await help(ana, pim, ilsa, "ste");
    void ben.actor(ilsa).rollToolCheck({ tool: "thief" });
    await table.settle();
    await ben.fill(".hr-tool-picker select", "ste");
    expect((await accept(ben, 3, 10)).total).toBe(10 + 2 + gm.actor(ilsa).system.tools.thief.total);
    expect(ben.find('[data-entry="helped-ste"]', await ben.openSheet(ilsa))).toBeNull();
  });

  test("the helper takes it back, which keeps other help, until it has been used", async () => {
    await help(ana, pim, ilsa, "ste");
    const card = ana.lastMessage;
    await help(gm, pim, ilsa, "acr", { overrule: true });
    const overruled = gm.lastMessage;
    await ana.do(ana.api.undo(card));
    expect([await natural(ben, ilsa, "ste", 3), await natural(ben, ilsa, "acr", 3, 15)]).toEqual([3, 15]);
    await expect(gm.api.undo(overruled)).rejects.toThrow("has been used");
  });

  test("help follows its ally into another shape, and is used once", async () => {
    await help(ana, pim, ilsa, "ste");
    const shape = await transform(gm, ilsa, goblin());
    expect(await natural(ben, shape, "ste", 3, 15)).toBe(15);
    await revert(gm, shape);
    expect(await natural(ben, ilsa, "ste", 3)).toBe(3);
  });
});
