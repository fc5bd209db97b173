import { beforeEach, describe, expect, test } from "vitest";
import { rogue } from "../../fixtures/creatures.js";
import { ana, dice, NO_DIALOG, table } from "../../support/table.js";
import { accept, openCheck, preselected } from "./checks.js";

const PICKER = ".hr-tool-picker select";

/** Dexterity +3, proficiency +3. */
const thief = (skill, tool) =>
  table.actor(
    rogue({
      "system.skills.slt": { value: skill, ability: "dex" },
      "system.tools.thief": { value: tool, ability: "dex" },
    }),
    { owner: ana },
  );

describe("tool-synergy", () => {
  beforeEach(() => table.rules("tool-synergy"));

  test.each([
    [1, 1, 6],
    [2, 1, 9],
    [1, 2, 9],
    [2, 2, 9],
  ])("proficiency ×%i in the skill and ×%i in the tool gives advantage and +%i", async (skill, tool, bonus) => {
    await openCheck(ana, await thief(skill, tool), "slt");
    expect(preselected(ana)).toBe("normal");
    await ana.fill(PICKER, "thief");
    expect(ana.text(".hr-reasons")).toContain("proficient in both");
    expect((await accept(ana, 4, 12)).total).toBe(12 + bonus);
    expect(ana.notes().join()).toMatch(/Advantage: proficient in both.*Sleight of Hand with Thieves/);
  });

  test.each([
    [1, 1, 6],
    [2, 1, 9],
  ])("a tool's own check can take the skill: ×%i and ×%i give advantage and +%i", async (skill, tool, bonus) => {
    void ana.actor(await thief(skill, tool)).rollToolCheck({ tool: "thief" });
    await table.settle();
    expect([preselected(ana), ana.text(".hr-tool-picker")]).toEqual(["normal", expect.stringContaining("skill")]);
    await ana.fill(PICKER, "slt");
    expect((await accept(ana, 4, 12)).total).toBe(12 + bonus);
    expect(ana.notes().join()).toMatch(/Advantage: proficient in both.*Sleight of Hand with Thieves/);
  });

  test("putting the tool away again leaves an ordinary check", async () => {
    await openCheck(ana, await thief(1, 2), "slt");
    await ana.fill(PICKER, "thief");
    await ana.fill(PICKER, "");
    expect([(await accept(ana, 4)).total, ana.notes()]).toEqual([10, []]);
  });

  test("it cancels against disadvantage", async () => {
    void ana.actor(await thief(1, 1)).rollSkill({ skill: "slt", disadvantage: true });
    await table.settle();
    await ana.fill(PICKER, "thief");
    expect((await accept(ana, 4)).total).toBe(10);
  });

  test.each([
    [0, 1, true],
    [0.5, 1, true],
    [1, 0.5, true],
    [1, 1, false],
  ])("no tool is offered at ×%d and ×%d with the rule on: %s", async (skill, tool, on) => {
    await table.rules({ "tool-synergy": on });
    await openCheck(ana, await thief(skill, tool), "slt");
    expect(ana.find(PICKER)).toBeNull();
    await accept(ana, 4);
  });

  test("a check that names both from the start says so too", async () => {
    const pim = await thief(1, 1);
    dice(4, 12);
    const [roll] = await ana.do(ana.actor(pim).rollSkill({ skill: "slt", tool: "thief" }, { ...NO_DIALOG }));
    expect([roll.total, ana.notes().length]).toEqual([18, 2]);
  });

  test("a table can let half proficiency count, or keep the rule for monsters", async () => {
    const pim = await thief(0.5, 1);
    await table.rules({ "tool-synergy": { options: { half: true } } });
    await openCheck(ana, pim, "slt");
    await ana.fill(PICKER, "thief");
    expect((await accept(ana, 4, 12)).total).toBe(18);
    await table.rules({ "tool-synergy": { options: { half: true, appliesTo: "monsters" } } });
    await openCheck(ana, pim, "slt");
    expect(ana.find(PICKER)).toBeNull();
    await accept(ana, 4);
  });
});
