// The table's own counters and statuses.
import { beforeEach, describe, expect, test } from "vitest";
import { openPage } from "../applications/picker.js";
import {
  appliedCard,
  appliedTexts,
  attributes,
  check,
  hurt,
  openForm,
  perform,
  press,
  rule,
  save,
  stateOf,
  statuses,
  toggle,
  undoApplied,
  FORM,
} from "../data-rules/support.js";
import { fighter, goblin, ogre } from "../fixtures/creatures.js";
import { revert, transform } from "../support/shapes.js";
import { ana, ben, dice, gm, REAL, table } from "../support/table.js";
import { click, fill, ownRules } from "./form.js";
import { atLeast, counter, deathSave, has, is, rest } from "./play.js";

const STRESS = { id: "stress", name: "Stress", max: "10 + @abilities.wis.mod" };
const ENTRY = '.hr-sheet-bar > [data-entry="counter-stress"]';
const add = (formula, more) => ({ do: "counter", counter: "stress", formula, ...more });
const declare = (more) => rule("stress", { counters: [{ ...STRESS, ...more }] });

let ilsa;

beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana });
});

test("the documented rule counts stress on either trigger, once a turn", async () => {
  await save({
    id: "world.stress",
    name: "Stress",
    for: "characters",
    when: ["falls", "fails-death-save"],
    counters: [{ ...STRESS, per: "creature", resets: "long-rest" }],
    limit: { times: 1, per: "turn" },
    then: [add("1d4")],
  });
  const combat = await table.fight([
    [ilsa, 10],
    [await table.place(goblin()), 5],
  ]);
  dice(3);
  await hurt(ilsa, 44);
  await deathSave(ana, ilsa, 5);
  await gm.do(combat.nextRound());
  await deathSave(ana, ilsa, 5, 4);
  expect([counter(ilsa, "stress"), ana.api.counter(ana.own(ilsa), "stress")]).toEqual([7, 7]);
  await hurt(ilsa, -5);
  await gm.do(combat.delete());
  await rest(ana, ilsa, "short");
  expect(counter(ilsa, "stress")).toBe(7);
  await rest(ana, ilsa, "long");
  expect(counter(ilsa, "stress")).toBe(0);
  expect(() => counter(ilsa, "doom")).toThrow("doom");
});

test("a counter stays between 0 and its maximum, and Undo goes by the difference", async () => {
  await declare({ start: 2 });
  await perform(ilsa, [add("20")]);
  expect(counter(ilsa, "stress")).toBe(10);
  await ana.click(`${ENTRY} [data-step="-1"]`, await ana.openSheet(ilsa));
  await undoApplied();
  expect(counter(ilsa, "stress")).toBe(1);
  await perform(ilsa, [add("-5"), add("@counter.stress + 4")]);
  expect(counter(ilsa, "stress")).toBe(4);
});

test("spending more than there is changes nothing", async () => {
  await declare({ start: 1 });
  await rule("push", { when: "before-check", then: [{ do: "bonus", formula: "5" }, add("1", { how: "spend" })] });
  const totals = [];
  for (let count = 0; count < 2; count++) totals.push((await check(ana, ilsa, { skill: "his" }, 10)).total);
  expect([totals, counter(ilsa, "stress")]).toEqual([[15, 10], 0]);
});

describe("on the sheet and the desk", () => {
  test("a counter can be raised, lowered and typed, and opening the sheet changes nothing", async () => {
    await declare();
    const sheet = await ana.openSheet(ilsa);
    for (const step of [1, 1, 1, -1]) await ana.click(`${ENTRY} [data-step="${step}"]`, sheet);
    expect(counter(ilsa, "stress")).toBe(2);
    await ana.fill(`${ENTRY} input`, "11", sheet);
    expect([ana.notices.at(-1), ana.get(`${ENTRY} input`, sheet).value]).toEqual([expect.stringContaining("10"), "2"]);
    await ana.fill(`${ENTRY} input`, "6", await ana.openSheet(ilsa));
    await gm.do(gm.api.openDesk());
    expect(gm.text(".hr-party")).toContain("Stress 6");
    await gm.fill('[data-cell="counter-stress"]', "9");
    expect(ana.get(`${ENTRY} input`, sheet).value).toBe("9");
  });

  test("players can only see a counter that is for viewing", async () => {
    await declare({ players: "view", start: 3 });
    const sheet = await ana.openSheet(ilsa);
    expect([ana.text(ENTRY, sheet), ana.find(`${ENTRY} button`, sheet)]).toEqual(["Stress 3/10", null]);
  });

  test("a hidden counter is on no player's sheet, card, note or DC", async () => {
    await declare({ players: "hidden" });
    await perform(ilsa, [
      add("7"),
      { do: "coin", formula: "1" },
      { do: "ask", roll: "save:wis", dc: "10 + @counter.stress" },
    ]);
    await rule("shaky", {
      when: "before-check",
      if: [atLeast("counter.stress", 7)],
      then: [{ do: "bonus", formula: "-1" }],
    });
    await check(ana, ilsa, { skill: "acr" }, 10);
    await ana.openSheet(ilsa);
    expect(ana.text(ana.document.body)).not.toMatch(/Stress|DC 17/);
    expect([appliedTexts(ana), appliedTexts()]).toEqual([
      [expect.stringContaining("1 gp")],
      [expect.stringContaining("Stress 7/10")],
    ]);
  });

  test("the party's counter changes once, however many creatures the effect is for", async () => {
    await table.place(fighter({ name: "Bo" }), { owner: ben });
    await rule("doom", {
      counters: [{ id: "doom", name: "Doom", per: "party" }],
      when: "sheet-button",
      then: [{ do: "counter", counter: "doom", formula: "1", who: "party" }],
    });
    await ana.click('[data-entry="world.doom"]', await ana.openSheet(ilsa));
    expect(counter(undefined, "doom")).toBe(1);
  });

  test.runIf(REAL)("the party's counter also changes if the first target is a vehicle", async () => {
    const cart = await table.place({ name: "Cart", type: "vehicle" }, { at: [7, 7] });
    await ana.target(cart, ilsa);
    await rule("doom", {
      counters: [{ id: "doom", name: "Doom", per: "party" }],
      when: "sheet-button",
      then: [{ do: "counter", counter: "doom", formula: "1", who: "target" }],
    });
    await ana.click('[data-entry="world.doom"]', await ana.openSheet(ilsa));
    expect(counter(undefined, "doom")).toBe(1);
  });

  test("the party's counter is shared", async () => {
    await ben.join();
    const other = await table.place(fighter({ name: "Bo" }), { owner: ben });
    await rule("doom", { counters: [{ id: "stress", name: "Doom", per: "party" }] });
    await rule("heavy", { when: "always", then: [{ do: "stat", stat: "armor-class", formula: "-@counter.stress" }] });
    const sheet = await ben.openSheet(other);
    await ana.click(`${ENTRY} [data-step="1"]`, await ana.openSheet(ilsa));
    await gm.do(gm.api.openDesk());
    await gm.click('.hr-desk [data-step="1"]');
    expect([ben.get(`${ENTRY} input`, sheet).value, counter(undefined, "stress"), attributes(other).ac.value]).toEqual([
      "2",
      2,
      16,
    ]);
  });
});

test("a counter's change is a trigger, whose result is undone with it", async () => {
  await declare();
  const breaks = [is("changed.counter", "stress"), atLeast("changed.by", 1), atLeast("counter.stress", 5)];
  await rule("break", {
    when: "counter-changes",
    if: breaks,
    then: [{ do: "status", status: "frightened", until: "removed" }],
  });
  await perform(ilsa, [add("5")]);
  expect(statuses(ilsa)).toEqual(["frightened"]);
  await gm.click(gm.all('.chat-log [data-hr-action="undo"]')[0]);
  expect([statuses(ilsa), counter(ilsa, "stress")]).toEqual([[], 0]);
  await ana.fill(`${ENTRY} input`, "6", await ana.openSheet(ilsa));
  expect(statuses(ilsa)).toEqual(["frightened"]);
});

test("a counter stays with a creature through its forms, and each monster has its own", async () => {
  await declare();
  const [first, second] = [await table.place(goblin()), await table.place(goblin())];
  await transform(gm, ilsa, ogre());
  await perform(ilsa, [add("3"), add("2", { who: "target" })], first);
  await revert(gm, ilsa);
  expect([ilsa, first, second].map((who) => counter(who, "stress"))).toEqual([3, 2, 0]);
});

test("a fight's counter can be read when the fight ends, and is then reset", async () => {
  await rule("spoils", {
    when: "fight-ends",
    counters: [{ ...STRESS, resets: "fight" }],
    then: [{ do: "coin", formula: "@counter.stress" }],
  });
  const combat = await table.fight([[ilsa, 10]]);
  await perform(ilsa, [add("3")]);
  await gm.do(combat.delete());
  expect([gm.actor(ilsa).system.currency.gp, counter(ilsa, "stress")]).toEqual([3, 0]);
});

describe("a declaration", () => {
  const DRUNK = { id: "drunk", name: "<b>Drunk</b>", icon: "modules/house-rules-5e/icons/winded.svg" };
  const USER = { when: "sheet-button", then: [add("1"), { do: "status", status: "drunk", until: "removed" }] };

  beforeEach(async () => {
    await rule("stress", { counters: [STRESS], statuses: [DRUNK] });
    await rule("drink", USER);
  });

  test("travels with a copied rule", async () => {
    await openPage("own");
    let text;
    gm.game.clipboard.copyPlainText = async (copied) => (text = copied);
    await gm.click('[data-rule="world.drink"] [data-button="copy"]');
    delete gm.game.clipboard.copyPlainText;
    for (const id of ["drink", "stress"]) await gm.do(gm.api.deleteRule(`world.${id}`));
    await openForm();
    await fill(".hr-paste", text);
    await click("paste");
    await gm.click(`${FORM} [data-hr-action="save"]`);
    await press(ana, ilsa, "world.drink");
    expect([counter(ilsa, "stress"), statuses(ilsa)]).toEqual([1, ["drunk"]]);
  });

  test("moves to a rule that uses it when its own rule is deleted", async () => {
    await gm.do(gm.api.deleteRule("world.stress"));
    expect([ownRules(), stateOf("world.drink").on]).toEqual([
      [expect.objectContaining({ counters: [STRESS], statuses: [DRUNK] })],
      true,
    ]);
  });

  test("is changed in every rule that has it, and its id is not given to another", async () => {
    await rule("drink", { ...USER, counters: [{ ...STRESS, max: 3 }] });
    await rule("stress", { counters: [{ ...STRESS, name: "Strain", max: 4 }] });
    expect(ownRules().map(({ counters }) => counters)).toEqual(
      Array(2).fill([{ id: "stress", name: "Strain", max: 4 }]),
    );
    const other = { id: "world.other", name: "Other", counters: [{ id: "stress", name: "Sanity" }] };
    await expect(save(other)).rejects.toThrow("both have the id “stress”");
    const file = JSON.stringify({ module: "house-rules-5e", version: 2, ownRules: [other] });
    await expect(gm.api.importRules(file, { mode: "add" })).rejects.toThrow("both have the id “stress”");
  });

  test("of a status is on the token's HUD as text, is a trigger, and can be undone after its rules are gone", async () => {
    await rule("hangover", { when: "loses-status", if: [has("lost.statuses", "drunk")], then: [{ do: "exhaustion" }] });
    await ana.do(ana.canvas.tokens.hud.bind(ana.own(ilsa).object));
    await ana.click('[data-status-id="drunk"]');
    expect([statuses(ilsa), ana.find("#token-hud b")]).toEqual([["drunk"], null]);
    await toggle(ilsa, "drunk", false);
    expect(attributes(ilsa).exhaustion).toBe(1);
    await press(ana, ilsa, "world.drink");
    const card = appliedCard();
    for (const id of ["hangover", "drink", "stress"]) await gm.do(gm.api.deleteRule(`world.${id}`));
    expect(Object.values(ana.CONFIG.statusEffects).some(({ id }) => id === "drunk")).toBe(false);
    await gm.do(gm.api.undo(card));
    expect(statuses(ilsa)).toEqual(["exhaustion"]);
  });

  test("is there after a reload, and survives an export and an import", async () => {
    await press(ana, ilsa, "world.drink");
    await gm.do(gm.api.importRules(gm.api.exportRules()));
    await ana.reload();
    await ana.do(ana.actor(ilsa).toggleStatusEffect("drunk"));
    expect([statuses(ilsa), ana.api.counter(ana.actor(ilsa), "stress")]).toEqual([[], 1]);
  });
});
