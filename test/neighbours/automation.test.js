import { describe, expect, test } from "vitest";
import { listAll } from "../applications/picker.js";
import { fighter, ogre } from "../fixtures/creatures.js";
import { ofMithril, plate } from "../fixtures/equipment.js";
import { answer, frailHero, hurt, marks, ROLL } from "../rules/dying/support.js";
import { rollDamage } from "../support/rolls.js";
import { ana, gm, secondGM, table } from "../support/table.js";
import { use } from "./merged.js";
import { enable, flank, isReal, running, set, told } from "./support.js";

enable("lib-wrapper", "midi-qol");

const midi = (changes) => set("midi-qol", "ConfigSettings", changes);
const FLANKING = { optionalRulesEnabled: true, "optionalRules.checkFlanking": "advonly" };
const WOUNDED = { addWounded: 50, addWoundedStyle: "normal", midiWoundedCondition: "poisoned" };

describe("Midi-QOL", () => {
  test("with its defaults, or its optional rules off, every rule runs and nobody is told", async () => {
    await midi({ ...FLANKING, optionalRulesEnabled: false, addWounded: 50 });
    await gm.do(gm.api.configure({ sets: { realms: true, sylvania: true, coromor: true, club: true } }));
    expect([running().length, told()]).toEqual([47, []]);
  });

  test.each([
    ["flanking", FLANKING, "Check Flanking", false],
    ["critical-hits", { criticalDamage: "default", criticalDamageGM: "maxAll" }, "critical damage", false],
    ["bloodied", WOUNDED, "hp falls below", false],
    ["non-lethal", { addDead: "overlay" }, "HP = 0", false],
    ["exhausting-critical", { autoApplyDamage: "yesCard" }, "apply damage", false],
    ["deaths-door", { addDead: "overlay" }, "HP = 0", true],
    ["exploding-damage", { criticalDamage: "explodeNPC" }, "critical damage", true],
    ["minions", { averageDamage: "npc" }, "'average'", true],
    ["secret-death-saves", { rollSavesBlind: ["all"] }, "rolled blind", true],
    ["elevation-distance", { "optionalRules.distanceIncludesHeight": true }, "height difference", true],
  ])("%s under %j: the GM is told of %s, and it runs: %s", async (rule, changes, setting, runs) => {
    await table.rules(rule);
    await midi(changes);
    table.dice.strict = false;
    const [{ ok, text }] = (await gm.do(gm.api.checkWorld())).rules;
    expect([ok, running(ana).includes(rule), told(ana)]).toEqual([runs, runs, []]);
    const name = gm.game.i18n.localize(`HOUSERULES.${rule}.name`);
    expect(told()).toEqual([expect.stringMatching(`^${name}\\. .*Midi-QOL \\(.*${setting}`)]);
    expect(text).toContain(setting);
  });

  test("flanking follows the setting both ways, in the open picker too, and the GMs are told once", async () => {
    await secondGM.join();
    await table.rules("flanking", "exploding-damage");
    const ilsa = await flank();
    await listAll();
    const inPicker = (rule) => gm.text(`#house-rules-picker .hr-rule[data-rule="${rule}"]`);
    await midi({ ...FLANKING, criticalDamage: "explode", autoRollDamage: "none" });
    expect(inPicker("flanking")).toContain("This rule is switched off because of Midi-QOL (Check Flanking)");
    expect(inPicker("exploding-damage")).toContain("This rule runs alongside Midi-QOL");
    expect(ana.notes(await use(ana, ilsa, "Longsword", [9]))).toEqual([]);

    await set("midi-qol", "RollStats", { rolls: 1 });
    await table.rules("mithril");
    await secondGM.leave();
    await midi({ "optionalRules.checkFlanking": "off" });
    expect(inPicker("flanking")).not.toContain("Midi-QOL");
    expect([running(ana), told().length]).toEqual([expect.arrayContaining(["flanking"]), 2]);
    expect(ana.notes(await use(ana, ilsa, "Longsword", [9, 12]))).toHaveLength(1);
    await gm.click('#house-rules-picker [data-action="close"]');
  });

  test("a critical is raised once, also by the older setting, and no die explodes twice", async () => {
    await table.rules("critical-hits", "exploding-damage");
    const hero = await table.actor(fighter(), { owner: ana });
    const critical = (...faces) => rollDamage(ana, hero, "Longsword", faces, { isCritical: true });
    await set("midi-qol", "CriticalDamage", "maxCrit");
    expect(await critical(6)).toEqual({ slashing: 6 + 8 + 4 });
    await midi({ criticalDamage: "explode" });
    expect(await critical(8, 1, 8, 2)).toEqual({ slashing: 9 + 10 + 4 });
  });

  test("a wounded creature has one marker, also when the overlap is found at start-up, and a reload tells no more", async () => {
    await gm.do(gm.game.settings.set("dnd5e", "bloodied", "none"));
    await table.rules("bloodied");
    const brute = await table.actor(ogre());
    await hurt(brute, 40);
    expect([...gm.actor(brute).statuses]).toEqual(["bloodied"]);
    await gm.leave();
    const stored = { ...ana.game.settings.get("midi-qol", "ConfigSettings"), ...WOUNDED };
    table.world.data.settings["midi-qol.ConfigSettings"] = JSON.stringify(stored);
    await gm.reload();
    await hurt(brute, 1);
    await gm.reload();
    expect([[...gm.actor(brute).statuses], told().length, gm.notices]).toEqual([["poisoned"], 1, []]);
    await midi({ addWounded: 0 });
    expect(gm.actor(brute).statuses.has("bloodied")).toBe(true);
  });

  test("a character whom both mark at 0 is unconscious once, and is still offered Death's Door", async () => {
    await table.rules("deaths-door");
    await midi({ addDead: "overlay" });
    const hero = await frailHero();
    await hurt(hero, 12);
    expect(gm.actor(hero).effects.filter(({ name }) => name === "Unconscious")).toHaveLength(1);
    await answer(ana, 15);
    expect(marks(hero)).toEqual(["hrDeathsDoor"]);
  });

  test.each([[[]], [["death"]]])(
    "with %j blind, a secret save counts once and only GMs get its dice",
    async (blind) => {
      await table.rules("secret-death-saves");
      await midi({ rollSavesBlind: blind });
      const hero = await frailHero();
      await hurt(hero, 5);
      await ana.do(ana.actor(hero).rollDeathSave());
      await answer(gm, 4, ROLL);
      expect(gm.api.deathSaveTally(gm.actor(hero))).toEqual({ successes: 0, failures: 1 });
      expect(gm.scope.MidiQOL.diceAudiences.splice(0).at(-1)).toBe("GMs");
      expect(gm.game.messages.filter(({ rolls }) => rolls.length)).toEqual([]);
    },
  );
});

test("libWrapper is given every wrapper, none as an override, with its rule on or off", async () => {
  // The real one keeps its list to itself.
  const kinds = ana.scope.libWrapper.registered?.map(({ packageId, type }) => `${packageId} ${type}`);
  if (!isReal("lib-wrapper"))
    expect(new Set(kinds)).toEqual(new Set(["house-rules-5e WRAPPER", "house-rules-5e MIXED"]));
  const hero = await table.actor({ ...fighter(), items: [ofMithril(plate())] }, { owner: ana });
  const weight = () => ana.item(hero, "Plate").system.weight.value;
  expect(weight()).toBe(65);
  await table.rules("mithril");
  expect(weight()).toBe(16.25);
});

test("under libWrapper the rules stop before the module is disabled", async () => {
  await table.rules("mithril");
  await gm.do(gm.game.settings.set("core", "moduleConfiguration", { "house-rules-5e": false }));
  expect(ana.api.rules().filter(({ on }) => on)).toEqual([]);
  expect(gm.game.settings.get("core", "moduleConfiguration")).toEqual({ "house-rules-5e": false });
});
