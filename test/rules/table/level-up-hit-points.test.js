import { describe, expect, test } from "vitest";
import { scholar } from "../../fixtures/lore.js";
import { ana, dice, gm, REAL, table } from "../../support/table.js";

const RULE = "level-up-hit-points";
const WINDOW = ".advancement.manager";

const choose = (options) => table.rules({ [RULE]: { options } });

/** Options, the faces of a d10, and what they come to. */
const ROLLS = [
  [{}, [1, 1, 7], 7],
  [{}, [2], 2],
  [{ reroll: "once" }, [1, 1], 1],
  [{ reroll: "never", floor: "half" }, [3], 5],
  [{ reroll: "never", floor: "average" }, [1], 6],
  [{ floor: "average" }, [9], 9],
  [{ reroll: "never", bestOfTwo: true }, [8, 3], 8],
  [{ bestOfTwo: true, floor: "half" }, [1, 3, 4], 5],
  [{ appliesTo: "monsters" }, [1], 1],
];

describe(RULE, () => {
  test.each(ROLLS)("with %j, a d10 that shows %j gives %d", async (options, faces, total) => {
    await choose(options);
    const hero = await table.actor(scholar({ Fighter: 1 }), { owner: ana });
    await gm.do(gm.item(hero, "Fighter").update({ "system.hd.denomination": "d10" }));
    dice(...faces);
    expect((await ana.do(ana.actor(hero).rollClassHitPoints(ana.item(hero, "Fighter")))).total).toBe(total);
    expect(ana.notes()).toHaveLength(options.appliesTo ? 0 : 1);
  });

  test("only the common set holds it", () => {
    expect(gm.api.rules().find(({ id }) => id === RULE).sets).toEqual(["common"]);
  });
});

describe.runIf(REAL)(`${RULE}, in the advancement window`, () => {
  /** A first-level fighter with 10 hit points opens the window for the second. */
  async function levelUp(pack = "dnd5e.classes24", value = { 1: "max" }) {
    const fighter = await table.compendium(pack, "Fighter");
    const hitPoints = Object.values(fighter.system.advancement).find(({ type }) => type === "HitPoints");
    fighter.system.advancement = [{ ...hitPoints, value }];
    fighter.system.levels = Object.keys(value).length;
    const hero = await table.actor({ name: "Sefa", type: "character", items: [fighter] }, { owner: ana });
    const { AdvancementManager } = ana.dnd5e.applications.advancement;
    await ana.do(
      AdvancementManager.forLevelChange(ana.actor(hero), hero.itemTypes.class[0].id, 1).render({ force: true }),
    );
    return hero;
  }

  async function finish(hero) {
    await ana.click(`${WINDOW} [data-action="complete"], ${WINDOW} [data-action="next"]`);
    return [hero.system.details.level, hero.system.attributes.hp.max];
  }

  const roll = (...faces) => (dice(...faces), ana.click(`${WINDOW} [data-action="rollHitPoints"]`));

  test.each(["dnd5e.classes", "dnd5e.classes24"])("the common set rerolls ones for a fighter of %s", async (pack) => {
    await gm.do(gm.api.configure({ sets: { common: true } }));
    const hero = await levelUp(pack);
    const reason = "Hit points on gaining a level On this roll, reroll every 1.";
    expect(ana.text(`${WINDOW} .hr-note`)).toBe(reason);
    await roll(1, 1, 7);
    expect([ana.notes(), ana.all(`${WINDOW} .hr-note`).length]).toEqual([[reason], 1]);
    expect(await finish(hero)).toEqual([2, 17]);
  });

  test("best of two, with a floor", async () => {
    await choose({ reroll: "never", bestOfTwo: true, floor: "average" });
    const hero = await levelUp();
    expect(ana.text(`${WINDOW} .hr-note`)).toContain("keep the better of two dice and take at least 6");
    await roll(2, 4);
    expect(await finish(hero)).toEqual([2, 16]);
  });

  test("the floor holds for a real die that is typed in", async () => {
    await choose({ floor: "half" });
    const hero = await levelUp();
    await ana.fill(`${WINDOW} [name="value"]`, "2");
    expect(await finish(hero)).toEqual([2, 15]);
  });

  test("the average is the system's, with no word from the rule", async () => {
    await choose({ bestOfTwo: true });
    const hero = await levelUp();
    await ana.fill(`${WINDOW} [name="useAverage"]`, true);
    expect(ana.find(`${WINDOW} .hr-note`)).toBeNull();
    expect(await finish(hero)).toEqual([2, 16]);
  });

  test("a table that always rolls has no average, even after a level that took it", async () => {
    await choose({ method: "roll" });
    const hero = await levelUp(undefined, { 1: "max", 2: "avg" });
    expect(ana.get(`${WINDOW} [name="useAverage"]`).closest("[hidden]")).not.toBeNull();
    await roll(3);
    expect(await finish(hero)).toEqual([3, 10 + 6 + 3]);
  });

  test("a table that always takes the average has no roll", async () => {
    await choose({ method: "average" });
    const hero = await levelUp();
    expect(ana.find(`${WINDOW} [data-action="rollHitPoints"]`)).toBeNull();
    expect(await finish(hero)).toEqual([2, 16]);
  });

  test("switched off, a 1 stands", async () => {
    const hero = await levelUp();
    await roll(1);
    expect(await finish(hero)).toEqual([2, 11]);
  });
});
