// Undoing a step of a fall after play has gone on.
import { expect, test } from "vitest";
import { save } from "../../data-rules/support.js";
import { cleric, goblin, monster, rogue, wizard } from "../../fixtures/creatures.js";
import { deathWard, relentlessEndurance, ward } from "../../fixtures/dying.js";
import { buttonsInChat } from "../../strain/digest.js";
import { applyDamage, rollDamage } from "../../support/rolls.js";
import { revert, transform } from "../../support/shapes.js";
import { ana, ben, gm, NO_DIALOG, table } from "../../support/table.js";
import { action } from "../inspiration/support.js";
import { stab } from "./hits.js";
import {
  answer,
  applyRoll,
  card,
  deathSave,
  frailHero,
  hitPoints,
  hurt,
  marks,
  ROLL,
  typeAnswer,
  use,
} from "./support.js";

const UNDO = action("undo");

let hero, pim;
const failures = () => gm.api.deathSaveTally(gm.actor(hero)).failures;
const owed = () => gm.actor(hero).flags["house-rules-5e"].exhaustionOwed ?? 0;
const exhaustion = () => gm.actor(hero).system.attributes.exhaustion;
const undo = (message) => gm.click(UNDO, gm.card(message));
const lastUndo = () => ({ id: gm.get(`.chat-log ${UNDO}`).closest("[data-message-id]").dataset.messageId });

/** Hurts the hero, and returns the card that has the Undo. */
async function fell(amount = 5) {
  await hurt(hero, amount);
  return lastUndo();
}

async function setUp(rules, changes) {
  await table.rules(...rules);
  hero = await frailHero(changes);
  pim = await table.place(rogue(), { at: [1, 0] });
}

test("of two hits on a stable character, the later has to be undone first", async () => {
  await setUp(["lingering-injuries"]);
  await hurt(hero, 5);
  await gm.do(gm.actor(hero).toggleStatusEffect("stable", { active: true }));
  const first = await fell(2);
  const second = await fell(2);
  await undo(first);
  expect([failures(), gm.notices]).toEqual([2, [expect.stringContaining("First undo the later card")]]);
  await undo(second);
  await undo(first);
  expect([marks(hero), failures()]).toEqual([["stable", "unconscious"], 0]);
});

test("undoing one of two failures withdraws the injury save", async () => {
  await setUp(["lingering-injuries"]);
  await hurt(hero, 5);
  const first = await fell(2);
  await hurt(hero, 2);
  await undo(first);
  expect([failures(), ana.all(ROLL).length]).toEqual([1, 0]);
});

test("a fall gives back no concentration beside a newer one", async () => {
  await setUp(["lingering-injuries"], { items: [ward(), { ...ward(), name: "Other" }] });
  await use(ana, hero, "Ward");
  const fall = await fell();
  await hurt(hero, -9);
  await use(ana, hero, "Other");
  await undo(fall);
  expect([gm.actor(hero).concentration.effects.size, gm.notices]).toEqual([1, []]);
});

test.each(["secret-death-saves", "lingering-injuries"])(
  "a fall can be undone after a natural 20 and healing (%s)",
  async (rule) => {
    await setUp([rule]);
    const fall = await fell();
    await deathSave(gm, hero, 20);
    await hurt(hero, -9);
    await undo(fall);
    expect([hitPoints(hero), gm.notices]).toEqual([14, []]);
  },
);

test("hit points come back only up to the maximum", async () => {
  await setUp(["lingering-injuries"], { "system.attributes.hp.value": 40 });
  const fall = await fell(40);
  await hurt(hero, -20);
  await undo(fall);
  const shown = hitPoints(hero);
  await gm.do(gm.actor(hero).update({ "system.attributes.hp.tempmax": 10 }));
  expect([shown, hitPoints(hero)]).toEqual([44, 44]);
});

test("an endured fall gives Relentless Endurance back", async () => {
  await setUp(["lingering-injuries"], { items: [relentlessEndurance()] });
  const fall = await fell();
  await ana.click(action("endure"));
  await undo(fall);
  expect([hitPoints(hero), gm.item(hero, "Relentless Endurance").system.uses.value]).toEqual([5, 1]);
});

test.each(["lingering-injuries", "secret-death-saves"])(
  "what an own rule made of a failed save goes with the fall (%s)",
  async (rule) => {
    await setUp([rule]);
    await save({ id: "world.worn", name: "Worn", when: "fails-death-save", then: [{ do: "exhaustion" }] });
    const fall = await fell();
    await deathSave(gm, hero, 4);
    expect(exhaustion()).toBe(1);
    await undo(fall);
    expect([hitPoints(hero), exhaustion(), buttonsInChat(gm)]).toEqual([5, 0, []]);
  },
);

test("of the monsters on one card, those that have not been deleted come back", async () => {
  await table.rules("lingering-injuries");
  const base = await table.actor(goblin());
  const all = [];
  for (const column of [1, 2, 3]) all.push(await table.place(base, { at: [column, 0] }));
  const caster = await table.place(wizard(), { owner: ana });
  await rollDamage(ana, caster, "Fireball", Array(8).fill(1));
  const blast = gm.lastMessage;
  for (const token of all) await applyDamage(blast, token);
  const deaths = gm.lastMessage;
  await gm.do(all[0].delete());
  await undo(deaths);
  expect([all.slice(1).map(hitPoints), gm.notices]).toEqual([[7, 7], []]);
});

test("a player cannot undo a spent Death Ward to apply it again", async () => {
  await table.rules("lingering-injuries");
  await ben.join();
  hero = await frailHero();
  const caster = await table.place(cleric({ items: [deathWard()] }), { owner: ben, at: [1, 0] });
  await ben.target(hero);
  await ben.do(ben.activity(caster, "Death Ward").use({ consume: false }, { ...NO_DIALOG }));
  await hurt(hero, 20);
  await ben.click(UNDO);
  expect([ben.find(action("ward")), ben.notices]).toEqual([null, [expect.stringContaining("only the GM can undo it")]]);
});

test("undoing one attacker's hit leaves the other's rider", async () => {
  await setUp(["lingering-injuries"], { "system.attributes.hp.max": 13 });
  const other = await table.place(rogue({ name: "Vex" }), { at: [0, 1] });
  await hurt(hero, 5);
  const [a, b] = [await stab(pim, hero), await stab(other, hero)];
  await applyDamage(a[0], hero);
  await applyDamage(b[0], hero);
  const second = lastUndo();
  await applyDamage(a[1], hero);
  expect(marks(hero)).toEqual(["dead"]);
  await undo(second);
  expect(marks(hero)).toEqual(["dead"]);
});

test("a stand that a rider overturns leaves no Undo on the card of its exhaustion", async () => {
  await setUp(["deaths-door"]);
  await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 1 }));
  const [weapon, rider] = await stab(pim, hero);
  await applyDamage(weapon, hero);
  await answer(ana, 15);
  const paid = lastUndo();
  await applyDamage(rider, hero);
  expect([marks(hero), exhaustion()]).toEqual([["unconscious"], 1]);
  expect([gm.find(UNDO, gm.card(paid)), owed()]).toEqual([null, 0]);
});

test("the question after magical healing goes with the injury", async () => {
  await table.rules({ "lingering-injuries": { options: { when: "fall" } } });
  hero = await frailHero();
  const oren = await table.place(cleric(), { at: [1, 0] });
  const fall = await fell();
  await typeAnswer(2);
  await answer(gm, 8, `${card("injury")} ${action("roll")}`);
  await gm.click(action("give"));
  await applyRoll(oren, "Cure Wounds", hero, [5]);
  await undo(fall);
  expect([buttonsInChat(gm), gm.notices]).toEqual([[], []]);
});

test("a stand can be undone after Death's Door is switched off", async () => {
  await setUp(["deaths-door"]);
  await table.fight([[hero, 10]]);
  const fall = await fell();
  await answer(ana, 15);
  await table.rules({ "deaths-door": false });
  await undo(fall);
  expect([hitPoints(hero), marks(hero), owed(), buttonsInChat(gm), gm.notices]).toEqual([5, [], 0, [], []]);
});

test("a fall is undone once a transformed character is back in her own form", async () => {
  const cat = monster("Cat", { cr: 0, kind: "beast", scores: [3, 15, 10, 3, 12, 7], hp: 2, ac: 12, items: [] });
  await setUp(["lingering-injuries"]);
  const fall = await fell();
  await hurt(hero, -9);
  await transform(gm, hero, cat, { keepHP: true });
  await undo(fall);
  expect([hitPoints(hero), gm.notices]).toEqual([9, [expect.stringContaining("Restore their own form first")]]);
  await revert(gm, hero);
  await undo(fall);
  expect(hitPoints(hero)).toBe(14);
});
