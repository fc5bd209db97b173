import { beforeEach, describe, expect, test } from "vitest";
import { fighter, goblin, rogue } from "../../fixtures/creatures.js";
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
    await expect(help(ana, pim, ilsa, "ste")).rejects.toThrow("no state");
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
});
