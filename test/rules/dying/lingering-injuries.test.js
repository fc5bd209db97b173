import { beforeEach, describe, expect, test } from "vitest";
import { cleric } from "../../fixtures/creatures.js";
import { ana, gm, REAL, secondGM, table } from "../../support/table.js";
import { answer, applyRoll, card, deathSave, frailHero, hurt, ROLL } from "./support.js";

const on = (kind, action) => `${card(kind)} [data-hr-action="${action}"]`;

describe("lingering-injuries", () => {
  let hero;
  const injuries = () => ana.actor(hero).effects.filter(({ flags }) => flags["house-rules-5e"]?.injury);
  const inflict = async (face) => {
    await gm.do(gm.api.offerInjury(gm.actor(hero)));
    await answer(gm, face, on("injury", "roll"));
    await gm.click(on("injury", "give"));
  };

  beforeEach(async () => {
    await table.rules("lingering-injuries");
    hero = await frailHero();
  });

  test("the second failure asks for a DC 10 Constitution save, once each fall", async () => {
    await hurt(hero, 5);
    await deathSave(ana, hero, 4);
    expect(ana.all(ROLL)).toEqual([]);
    await hurt(hero, 1);
    expect(ana.text(card("question"))).toContain("Constitution saving throw, DC 10");
    await answer(ana, 8);
    await gm.do(gm.actor(hero).toggleStatusEffect("stable", { active: true }));
    for (const amount of [1, 1]) await hurt(hero, amount);
    expect([ana.all(ROLL), gm.find(card("injury"))]).toEqual([[], null]);
    for (const amount of [-1, 1]) await hurt(hero, amount);
    await deathSave(ana, hero, 1);
    expect(ana.all(ROLL)).toHaveLength(1);
  });

  test("a 1 that jumps from one failure to three asks nothing", async () => {
    await hurt(hero, 5);
    for (const face of [4, 1]) await deathSave(ana, hero, face);
    expect(gm.find(card("question"))).toBeNull();
  });

  test("on a failure the GM rolls, rolls again and rewords; two GMs give it once; markup stays text", async () => {
    await secondGM.join();
    await hurt(hero, 5);
    await deathSave(ana, hero, 1);
    await answer(ana, 7);
    for (const face of [1, 8]) await answer(gm, face, on("injury", "roll"));
    expect([gm.get('[data-field="name"]').value, ana.find(card("injury")), injuries()]).toEqual([
      "Wound fever",
      null,
      [],
    ]);
    await gm.fill('[data-field="name"]', "<b>Rat bite</b>");
    await gm.fill('[data-field="text"]', "<img src=x> It festers.");
    const other = secondGM.get(on("injury", "give"));
    gm.get(on("injury", "give")).click();
    await secondGM.click(other);
    expect(injuries().map(({ name }) => name)).toEqual(["<b>Rat bite</b>"]);
    expect([injuries()[0].description.includes("<img"), ana.find(`${card("injuryGiven")} :is(b, img)`)]).toEqual([
      false,
      null,
    ]);
    expect(ana.actor(hero).statuses.has("poisoned")).toBe(true);
  });

  test("with secret saves the GM rolls the save, and nothing shows until it is revealed", async () => {
    await table.rules("secret-death-saves");
    await hurt(hero, 5);
    await deathSave(gm, hero, 1);
    await answer(gm, 7);
    await answer(gm, 16, on("injury", "roll"));
    expect([ana.all(".chat-log .hr-card"), injuries()]).toEqual([[], []]);
    expect(gm.text(on("injury", "give"))).toBe("Reveal it");
    await gm.click(on("injury", "give"));
    expect(ana.text(card("injuryGiven"))).toContain("Turned ankle");
  });

  test.runIf(REAL)("each of the twenty has a cure and changes the sheet", async () => {
    const sheet = () => {
      const { system, statuses } = gm.actor(hero);
      const { init, death, concentration, hp, movement } = system.attributes;
      const rolls = [init, death, concentration, ...Object.values(system.skills)];
      rolls.push(...Object.values(system.abilities).flatMap(({ check, save }) => [check, save]));
      return JSON.stringify([rolls.map(({ roll }) => roll.mode), hp.effectiveMax, movement.walk, [...statuses]]);
    };
    const [well, seen] = [sheet(), new Set()];
    for (let face = 1; face <= 20; face++) {
      await inflict(face);
      const [injury] = injuries();
      expect(injury.description).toMatch(/Cure: (?!HOUSERULES)/);
      if (face === 1) expect(gm.actor(hero).system.attributes.movement.walk).toBe(15);
      seen.add(sheet());
      await gm.do(gm.own(injury).delete());
    }
    expect([seen.size, seen.has(well)]).toEqual([20, false]);
  });

  test("an injury takes at most half of a small hit point maximum", async () => {
    await gm.do(gm.actor(hero).update({ "system.attributes.hp.max": 9 }));
    await inflict(2);
    expect(gm.actor(hero).system.attributes.hp.effectiveMax).toBe(5);
  });

  test("the GM's own table takes the place of the module's", async () => {
    const results = [{ range: [1, 4], name: "Lost tooth", description: "<p>It <b>whistles</b>.</p>" }];
    const own = await gm.do(gm.scope.RollTable.create({ name: "Mine", formula: "1d4", results }));
    await table.rules({ "lingering-injuries": { options: { table: own.id } } });
    await gm.do(gm.api.offerInjury(gm.actor(hero)));
    table.dice.strict = false;
    for (const action of ["roll", "give"]) await gm.click(on("injury", action));
    expect(ana.text(card("injuryGiven"))).toContain("Ilsa: Lost tooth It whistles.");
    await gm.do(own.delete());
    await gm.do(gm.api.offerInjury(gm.actor(hero)));
    await gm.click(on("injury", "roll"));
    expect(gm.notices.at(-1)).toContain("table is gone");
  });

  test.each([
    ["goes", 0],
    ["stays", 1],
  ])("after magical healing the GM is asked once, after the fight: it %s", async (verdict, left) => {
    const healer = await table.actor(cleric());
    await inflict(12);
    await applyRoll(hero, "Second Wind", hero, [1]);
    expect(gm.find(card("cure"))).toBeNull();
    const combat = await table.fight([[hero, 10]]);
    for (const face of [1, 2]) await applyRoll(healer, "Cure Wounds", hero, [face]);
    expect(gm.find(card("cure"))).toBeNull();
    await gm.do(combat.delete());
    await gm.click(on("cure", verdict));
    await applyRoll(healer, "Cure Wounds", hero, [1]);
    expect([gm.all(card("cure")).length, ana.find(card("cure")), injuries().length]).toEqual([1, null, left]);
  });
});
