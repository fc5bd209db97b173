import { expect, test } from "vitest";
import { fighter, rogue } from "../fixtures/creatures.js";
import { attack, setStatus } from "../rules/attacks/attacking.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";
import { enable, flank, isReal, running, set } from "./support.js";

enable("automated-conditions-5e");

test("it counts a rule's advantage once, and cancels it against its own disadvantage", async () => {
  await table.rules("flanking");
  const ilsa = await flank();
  const flanked = await attack(ana, ilsa, "Longsword", [3, 17]);
  expect([flanked.rolls[0].d20.total, ana.notes(flanked).length]).toEqual([17, 1]);
  await setStatus(ilsa, "prone");
  expect(ana.notes(await attack(ana, ilsa, "Longsword", [3]))).toEqual([expect.stringMatching(/cancel/i)]);
});

test.runIf(isReal("automated-conditions-5e"))("its 2014 exhaustion stops exhaustion as a penalty", async () => {
  await table.rules("flat-exhaustion");
  await set("automated-conditions-5e", "autoExhaustion", true);
  expect(running()).toEqual(["flat-exhaustion"]);
  await gm.do(gm.game.settings.set("dnd5e", "rulesVersion", "legacy"));
  expect(running()).toEqual([]);
});

test("so it does on a check", async () => {
  await table.rules("proficient-help");
  const [hero, helper] = [
    await table.actor(fighter(), { owner: ana }),
    await table.actor(rogue({ "system.skills.ath.value": 1 }), { owner: ana }),
  ];
  await ana.do(ana.api.helpWithCheck(ana.actor(helper), ana.actor(hero), "ath"));
  dice(3, 17);
  const [roll] = await ana.do(ana.actor(hero).rollSkill({ skill: "ath" }, { ...NO_DIALOG }));
  expect(roll.d20.total).toBe(17);
});
