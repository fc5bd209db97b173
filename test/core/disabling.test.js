// The GM unticks the module in Manage Modules, which stores core.moduleConfiguration and offers to reload.
import { beforeEach, describe, expect, test } from "vitest";
import { deathSave, hurt, sheetTally } from "../rules/dying/support.js";
import { combatant, fightOf, skip } from "../rules/initiative/fight.js";
import { ana, gm, secondGM, table } from "../support/table.js";

const ID = "house-rules-5e";
const RULES = ["burst-of-speed", "secret-death-saves"];

const saveModules = (seat, modules) => seat.game.settings.set("core", "moduleConfiguration", modules);
const storedModules = () => JSON.parse(table.world.data.settings["core.moduleConfiguration"]);
const rulesOn = (seat) => seat.api.rules().flatMap(({ id, on }) => (on ? id : []));
const isWinded = () => combatant("Pim").actor.statuses.has("hrWinded");

describe("with a winded rogue and a secret failed death save", () => {
  let ilsa;
  beforeEach(async () => {
    await gm.do(saveModules(gm, { [ID]: true }));
    await table.rules("secret-death-saves", { "burst-of-speed": { options: { freeTurns: 0 } } });
    await fightOf({ Pim: 15, Ilsa: 10 });
    await ana.do(ana.api.rush(combatant("Pim", ana)));
    await skip(1);
    ilsa = combatant("Ilsa").actor;
    await hurt(ilsa, 44);
    await deathSave(gm, ilsa, 5);
    expect([isWinded(), sheetTally(ilsa)]).toEqual([true, [0, 0]]);
  });

  test.each([
    ["the active GM", gm],
    ["another GM", secondGM],
  ])("the rules give back what they hold before %s's change is stored", async (_who, seat) => {
    await seat.join();
    const before = table.world.writes.length;
    await saveModules(seat, { [ID]: false });
    const writesAtReload = table.world.writes.slice(before);
    await table.settle();
    expect(table.world.writes.slice(before)).toEqual(writesAtReload);
    expect([isWinded(), sheetTally(ilsa), storedModules()]).toEqual([false, [0, 1], { [ID]: false }]);
    expect([rulesOn(gm), rulesOn(ana)]).toEqual([[], []]);
  });

  test("ticking it again brings the same rules back, and the tally is secret again", async () => {
    const exported = gm.api.exportRules();
    await gm.do(saveModules(gm, { [ID]: false }));
    expect(sheetTally(ilsa)).toEqual([0, 1]);
    // The module is not loaded while it is ticked again.
    await gm.leave();
    table.world.data.settings["core.moduleConfiguration"] = JSON.stringify({ [ID]: true });
    await gm.reload();
    expect([rulesOn(gm), rulesOn(ana), gm.api.exportRules()]).toEqual([RULES, RULES, exported]);
    expect([sheetTally(ilsa), gm.api.deathSaveTally(gm.actor(ilsa)).failures]).toEqual([[0, 0], 1]);
  });

  test("if a rule cannot give back, the module stays on, other modules are saved, and the GM is told why", async () => {
    await secondGM.join();
    table.world.failWrite = ({ documentName }) => documentName === "ActiveEffect";
    await secondGM.do(saveModules(secondGM, { [ID]: false, lanterns: true }));
    expect([storedModules(), rulesOn(ana)]).toEqual([{ [ID]: true, lanterns: true }, RULES]);
    const told = /stays enabled.*Burst of speed.*failed to delete the ActiveEffect/;
    expect(secondGM.notices).toContainEqual(expect.stringMatching(told));
    expect(secondGM.text(secondGM.card())).toMatch(told);
    expect([isWinded(), sheetTally(ilsa), ana.card(gm.lastMessage)]).toEqual([true, [0, 0], null]);
    expect(table.takeErrors()).toHaveLength(1);
  });

  test("another GM finishes if the active GM leaves meanwhile", async () => {
    await secondGM.join();
    table.world.failWrite = ({ userId }) => {
      if (userId === gm.id) gm.disconnect();
      return userId === gm.id;
    };
    await secondGM.do(saveModules(secondGM, { [ID]: false }));
    gm.discard();
    const pim = combatant("Pim", secondGM).actor;
    expect([pim.statuses.has("hrWinded"), sheetTally(ilsa, secondGM), storedModules()]).toEqual([
      false,
      [0, 1],
      { [ID]: false },
    ]);
  });
});

describe("with flanking on", () => {
  beforeEach(() => table.rules("flanking"));

  test("the prompt to reload waits until the change is stored, and so does the page", async () => {
    const yes = () => gm.get('#reload-world-confirm [data-action="yes"]');
    const mayLeave = () =>
      gm.document.defaultView.dispatchEvent(new gm.scope.Event("beforeunload", { cancelable: true }));
    const whileSaving = [];
    table.world.failWrite = () => void whileSaving.push([yes().disabled, mayLeave()]);
    void gm.foundry.applications.api.DialogV2.confirm({ id: "reload-world-confirm" });
    await gm.do(saveModules(gm, { [ID]: false }));
    table.world.failWrite = null;
    expect([whileSaving.at(-1), yes().disabled, mayLeave()]).toEqual([[true, false], false, true]);
  });

  test("the rules come back if it is ticked again before anyone has reloaded", async () => {
    await gm.do(saveModules(gm, { [ID]: false }));
    expect(rulesOn(ana)).toEqual([]);
    await gm.do(saveModules(gm, { [ID]: true }));
    expect(rulesOn(ana)).toEqual(["flanking"]);
  });

  test("the rules go on if the GM's browser closes before the change is stored", async () => {
    await secondGM.join();
    await secondGM.do(saveModules(secondGM, { [ID]: true }));
    table.world.failWrite = ({ userId }) => void (userId === secondGM.id && secondGM.disconnect());
    void saveModules(secondGM, { [ID]: false });
    await table.settle();
    secondGM.discard();
    expect([storedModules(), rulesOn(ana)]).toEqual([{ [ID]: true }, ["flanking"]]);
  });

  test("a change to other modules is one write", async () => {
    const before = table.world.writes.length;
    await gm.do(saveModules(gm, { [ID]: true, lanterns: false }));
    expect([table.world.writes.length - before, rulesOn(gm)]).toEqual([1, ["flanking"]]);
  });
});
