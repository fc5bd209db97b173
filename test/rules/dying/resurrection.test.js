import { beforeEach, describe, expect, test } from "vitest";
import { cleric, rogue, wizard } from "../../fixtures/creatures.js";
import { divineIntervention, raising, revivify } from "../../fixtures/dying.js";
import { spell } from "../../fixtures/items.js";
import { ana, ben, gm, NO_DIALOG, REAL, secondGM, table } from "../../support/table.js";
import { answer, applyRoll, card, frailHero, marks, ROLL, screenOf, sheetTally, typeAnswer } from "./support.js";

const act = (action) => `.hr-rite [data-hr-action="${action}"]`;
const field = (name) => `.hr-rite [data-field="${name}"]`;
const SPELLS = ["Raise Dead", "Resurrection", "True Resurrection", "Wish"];

describe("resurrection", () => {
  let hero, priest;
  const state = () => {
    const { system, flags } = gm.actor(hero);
    return { hp: system.attributes.hp.value, marks: marks(hero), returns: flags["house-rules-5e"].returns };
  };
  const DEAD = { hp: 0, marks: ["dead"], returns: 2 };
  const slots = () => gm.actor(priest).system.spells.spell3.value;
  const cast = (name, usage = {}) => ben.do(ben.activity(priest, name).use(usage, { ...NO_DIALOG }));
  const learn = (...items) => gm.do(gm.actor(priest).createEmbeddedDocuments("Item", items));
  const join = async (seat, values) => {
    for (const [name, value] of Object.entries(values)) await seat.fill(field(name), value);
    await seat.click(act("join"));
  };
  const ask = async (dc) => {
    await gm.fill(field("dc"), String(dc));
    await gm.click(act("ask"));
  };

  beforeEach(async () => {
    await table.rules("resurrection");
    await ben.join();
    hero = await frailHero({
      ...{ "system.attributes.hp.value": 0, "system.attributes.death.failure": 3 },
      flags: { "house-rules-5e": { returns: 2 } },
    });
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    priest = await table.actor(cleric(), { owner: ben });
    await learn(revivify(), ...SPELLS.map(raising));
    await ben.target(hero);
  });

  test("rapid: 2 returns are DC 12, and a success gives 1 hit point and a third return", async () => {
    await secondGM.join();
    await cast("Revivify");
    expect([ben.all(ROLL).length, ben.text(card("question"))]).toEqual([
      1,
      expect.stringContaining("Wisdom check, DC 12"),
    ]);
    await answer(ben, 9);
    expect([state(), sheetTally(hero)]).toEqual([{ hp: 1, marks: [], returns: 3 }, [0, 0]]);
    expect(ana.text(card("riteStory"))).toContain("Ilsa draws breath again");
  });

  test("rapid: a failure spends the slot and bars the next, until another kind succeeds", async () => {
    await cast("Revivify");
    await answer(ben, 8);
    await cast("Revivify");
    expect([state(), slots(), ben.notices.at(-1)]).toEqual([DEAD, 1, expect.stringContaining("rapid rite has failed")]);
    await cast("Raise Dead");
    await answer(gm, 12, act("rollFate"));
    expect(state()).toEqual({ hp: 1, marks: [], returns: 3 });
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    await gm.do(gm.api.openRite(gm.actor(hero), { spell: "revivify", caster: "A hermit" }));
    expect(gm.text(card("question"))).toContain("A hermit: Wisdom check, DC 13");
  });

  test("communal: two passed and one failed are DC 7 and 70%, through reloads, with the DCs kept secret", async () => {
    await table.actor(rogue(), { owner: ana });
    await table.actor(wizard(), { owner: ben });
    await cast("Resurrection");
    expect(ben.all(`${field("actor")} option`).map(({ textContent }) => textContent)).toEqual(["Yara"]);
    await ben.fill(field("how"), "I hold the <b>thread</b>.");
    await join(ana, { approach: "plea", how: "Give her back." });
    await ask(13);
    expect([ana.text(card("question")), ben.find(card("question"))]).toEqual([
      expect.stringContaining("Charisma (Persuasion)"),
      null,
    ]);
    await answer(ana, 11, act("roll"));
    await join(ben, { approach: "spell" });
    await ask(17);
    await ben.reload();
    await answer(ben, 12);
    expect(ana.game.messages.contents.findLast(({ isRoll }) => isRoll).isContentVisible).toBe(true);
    await join(gm, { name: "Old Marta", approach: "music" });
    await gm.click(act("rollFate"));
    expect(gm.notices.at(-1)).toContain("Old Marta has yet to roll");
    await ask(11);
    await gm.reload();
    await typeAnswer(11);
    expect(gm.text(".hr-rite-ledger")).toMatch(
      /10 .*2 \+2 Pim succeeded −3 Yara failed \+1 Old Marta succeeded −3 DC 7 70%/,
    );
    expect([gm.find(act("join")), ana.find(".hr-rite b"), ana.find(".hr-rite-ledger")]).toEqual([null, null, null]);
    expect(ana.text(".hr-rite")).not.toMatch(/DC|heard|falters/);
    await answer(gm, 7, act("rollFate"));
    expect(state()).toEqual({ hp: 44, marks: [], returns: 3 });
    expect(ana.text(card("riteStory"))).toMatch(
      /Oren cast Resurrection.*Give her back.*heard.*<b>thread.*falters.*Old Marta.*returns to life/,
    );
    expect([ana.text(card("riteStory")).includes("DC"), gm.text(card("riteStory")).includes("7 against DC 7")]).toEqual(
      [false, true],
    );
  });

  test("a player sees the same of a contribution whether or not it met its DC", async () => {
    await cast("Raise Dead");
    const screens = [];
    for (const dc of [5, 25]) {
      await join(gm, { name: "Marta" });
      await ask(dc);
      await typeAnswer(15);
      screens.push(screenOf(ana));
      await gm.click(act("leave"));
    }
    expect(screens[1]).toBe(screens[0]);
  });

  test("communal: a failure loses the soul to all but a guaranteed rite, or the GM's word", async () => {
    await cast("Raise Dead");
    for (const face of ["21", "11"]) {
      await gm.fill(field("face"), face);
      await gm.click(act("typeFate"));
    }
    for (const name of ["Revivify", "Resurrection"]) await cast(name);
    expect([state(), slots(), ben.notices]).toEqual([DEAD, 1, Array(2).fill(expect.stringContaining("is lost"))]);
    await expect(gm.do(gm.api.openRite(gm.actor(hero)))).rejects.toThrow("is lost");
    await cast("True Resurrection");
    await gm.click(act("finish"));
    expect(state()).toEqual({ hp: 44, marks: [], returns: 3 });
  });

  test.each([
    [3, { hp: 1, marks: [], returns: 3 }],
    [2, DEAD],
  ])("with %i returns that need no roll, the third leaves %j without one", async (freeReturns, expected) => {
    await table.rules({ resurrection: { options: { freeReturns } } });
    await cast("Revivify");
    expect(ben.all(ROLL)).toHaveLength(expected.hp ? 0 : 1);
    if (expected.hp) await gm.click(act("finish"));
    expect(state()).toEqual(expected);
  });

  test("whoever returns has at most 5 exhaustion, and keeps injuries", async () => {
    await table.rules("lingering-injuries");
    await gm.do(gm.api.offerInjury(gm.actor(hero)));
    await answer(gm, 20, `${card("injury")} [data-hr-action="roll"]`);
    await gm.click('[data-hr-action="give"]');
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 6 }));
    await cast("True Resurrection");
    await gm.click(act("finish"));
    const { system, effects } = gm.actor(hero);
    expect([marks(hero), system.attributes.exhaustion, !!effects.getName("Flattened nose")]).toEqual([[], 5, true]);
  });

  test("calling it off changes nothing; finishing it ends the contributors' concentration", async () => {
    const duration = { value: "1", units: "hour" };
    const ward = spell("Ward", 0, { type: "utility" }, { properties: ["concentration"], duration });
    const mage = await table.actor(wizard({ items: [ward] }), { owner: ana });
    const useWard = () => ana.do(ana.activity(mage, "Ward").use({}, { ...NO_DIALOG }));
    const concentrates = () => gm.actor(mage).statuses.has("concentrating");
    await useWard();
    await cast("Raise Dead");
    await join(ana, {});
    await useWard();
    expect(ana.notices.at(-1)).toContain("takes no actions");
    await ask(10);
    await gm.click(act("callOff"));
    await gm.click('.dialog [data-action="yes"]');
    expect([state(), slots(), concentrates(), ana.find(".hr-rite"), ana.all(ROLL)]).toEqual([DEAD, 2, true, null, []]);
    await cast("Raise Dead");
    await join(ana, {});
    await ask(10);
    await typeAnswer(10);
    await answer(gm, 9, act("rollFate"));
    expect([state().hp, concentrates()]).toEqual([1, false]);
  });

  test("the GM says what a Wish is, and whether a 2014 Divine Intervention is granted", async () => {
    const choices = () => gm.all('[data-field="spell"] option', gm.get(card("riteOffer"))).map(({ value }) => value);
    for (const rules of ["2024", "2014"]) {
      const [item] = await learn(divineIntervention(rules));
      await cast("Divine Intervention");
      expect(gm.all(card("riteOffer"))).toHaveLength(rules === "2014" ? 1 : 0);
      await gm.do(item.delete());
    }
    expect(choices()).toEqual(["divine-intervention"]);
    await cast("Wish");
    expect([choices(), ana.find(card("riteOffer"))]).toEqual([["wish-copy", "wish"], null]);
    await gm.click(`${card("riteOffer")} [data-hr-action="open"]`);
    expect(ana.text(".hr-rite")).toMatch(/Communal rite Ilsa Wish, copying a spell, cast by Oren/);
  });

  test("with no target the spell goes ahead and the GM is offered the rite; healing raises nobody", async () => {
    await ben.target();
    await cast("Raise Dead");
    expect([gm.all(card("riteOffer")).length, gm.find(".hr-rite")]).toEqual([1, null]);
    await applyRoll(priest, "Cure Wounds", hero, [4]);
    expect([state(), gm.notices.at(-1)]).toEqual([DEAD, expect.stringContaining("without a rite")]);
  });

  test("it is refused for a player's own say, for a second rite, and with no GM", async () => {
    await expect(ana.do(ana.api.openRite(ana.actor(hero), { spell: "wish" }))).rejects.toThrow();
    await cast("Raise Dead");
    await cast("Revivify");
    await gm.leave();
    await cast("Revivify");
    expect(ben.notices).toEqual([expect.stringContaining("under way"), expect.stringContaining("none is online")]);
    expect(ben.actor(priest).system.spells.spell3.value).toBe(1);
  });

  test("a guaranteed rite finds a lost soul for good", async () => {
    await cast("Raise Dead");
    await answer(gm, 1, act("rollFate"));
    await cast("True Resurrection");
    await gm.click(act("finish"));
    expect(ana.find('[data-entry="soul-lost"]', await ana.openSheet(hero))).toBeNull();
  });

  test("at 0 but not marked dead, nothing is spent, and the GM can open the rite", async () => {
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: false }));
    await gm.do(gm.actor(hero).update({ "system.attributes.death.failure": 0 }));
    await cast("Raise Dead");
    expect([slots(), ben.notices.at(-1)]).toEqual([2, expect.stringContaining("not marked dead")]);
    await gm.click('[data-hr-action="allow"]');
    await gm.click(`${card("riteOffer")} [data-hr-action="open"]`);
    expect([state(), slots(), ana.text(".hr-rite")]).toEqual([
      DEAD,
      1,
      expect.stringContaining("Raise Dead, cast by Oren"),
    ]);
  });

  test("a write that fails leaves the rite open", async () => {
    await cast("True Resurrection");
    table.world.failWrite = ({ documentName }) => documentName === "Actor";
    await gm.click(act("finish"));
    table.world.failWrite = null;
    expect([state(), table.takeErrors().length]).toEqual([DEAD, 1]);
    await gm.click(act("finish"));
    expect(state().returns).toBe(3);
  });

  test("switching it off calls the rite off, and then a casting opens none", async () => {
    await cast("Raise Dead");
    await table.rules({ resurrection: false });
    expect([ana.find(".hr-rite"), slots()]).toEqual([null, 2]);
    await cast("Raise Dead");
    expect([ana.find(".hr-rite"), state()]).toEqual([null, DEAD]);
  });

  test.runIf(REAL).each(["dnd5e.spells", "dnd5e.spells24"])(
    "every raising spell of %s opens its kind",
    async (pack) => {
      const kinds = { Revivify: "Rapid", "Raise Dead": "Communal", Reincarnate: "Communal", Resurrection: "Communal" };
      for (const [name, kind] of Object.entries({ ...kinds, "True Resurrection": "Guaranteed" })) {
        const [item] = await learn(await table.compendium(pack, name));
        await ben.do(ben.own(item).system.activities.contents[0].use({ consume: false }, { ...NO_DIALOG }));
        await gm.click(`${card("rite")} [data-hr-action="show"]`);
        expect(gm.text(".hr-rite-kind")).toBe(`${kind} rite`);
        await gm.click(act("callOff"));
        await gm.click('.dialog [data-action="yes"]');
      }
    },
  );
});
