// Each rule that other tables play, saved from the gallery and then played.
import { beforeEach, expect, test } from "vitest";
import { cleric, fighter, goblin, rogue } from "../fixtures/creatures.js";
import { item, potion, spell } from "../fixtures/items.js";
import { purse } from "../fixtures/potions.js";
import { quickRest } from "../rules/rests/resting.js";
import { ana, dice, gm, NO_DIALOG, table } from "../support/table.js";
import {
  answer,
  APPLIED,
  appliedCard,
  attack,
  attributes,
  check,
  give,
  hurt,
  press,
  rollTable,
  saveRecipe,
  speedOf,
  statuses,
  use,
} from "../data-rules/support.js";

const ATHLETE = { "system.skills": { ath: { value: 1, ability: "str" } } };

let ilsa, foe;

beforeEach(async () => {
  ilsa = await table.place(fighter(ATHLETE), { owner: ana, at: [0, 0] });
  foe = await table.place(goblin(), { at: [1, 0] });
});

test("high ground: a shot from 10 feet above has +2, and says why", async () => {
  await saveRecipe("high-ground");
  const pim = await table.place(rogue(), { owner: ana, at: [2, 0], elevation: 10 });
  await ana.target(foe);
  const shot = await attack(ana, pim, "Shortbow", 10);
  expect([shot.total, ana.notes(shot.parent)]).toEqual([18, ["High ground +2: Shots from 10 feet above have +2."]]);
  expect((await attack(ana, pim, "Scimitar", 10)).total).toBe(16);
  await gm.do(pim.update({ elevation: 5 }));
  expect((await attack(ana, pim, "Shortbow", 10)).total).toBe(16);
  await gm.do(pim.update({ elevation: 10 }));
  await ana.target();
  expect((await attack(ana, pim, "Shortbow", 10)).total).toBe(16);
});

test("exhaustion for going down: a player's creature, once a fall, and the GM can undo it", async () => {
  await saveRecipe("worn-down");
  await hurt(foe, 7);
  await hurt(ilsa, 44);
  await hurt(ilsa, 1);
  expect([attributes(ilsa).exhaustion, attributes(foe).exhaustion, ana.text(APPLIED)]).toEqual([
    1,
    0,
    "Worn down Ilsa: +1 exhaustion.",
  ]);
  await gm.do(gm.api.undo(appliedCard()));
  expect(attributes(ilsa).exhaustion).toBe(0);
});

test("exhaustion on waking lasts until a long rest, beside the level that the rest removes", async () => {
  await saveRecipe("groggy-waking");
  await gm.do(ilsa.actor.update({ "system.attributes.exhaustion": 2 }));
  await hurt(ilsa, 44);
  expect(attributes(ilsa).exhaustion).toBe(2);
  await hurt(ilsa, -5);
  expect(attributes(ilsa).exhaustion).toBe(3);
  await quickRest(ana, ilsa, "short");
  expect(attributes(ilsa).exhaustion).toBe(3);
  await quickRest(ana, ilsa, "long");
  expect(attributes(ilsa).exhaustion).toBe(1);
});

test("exhaustion for each failed death save", async () => {
  await saveRecipe("brush-with-death");
  await hurt(ilsa, 44);
  for (const face of [15, 4]) {
    dice(face);
    await ana.do(ana.actor(ilsa).rollDeathSave({}, { ...NO_DIALOG }));
  }
  expect(attributes(ilsa).exhaustion).toBe(1);
});

test("a secret death save that fails tells no player of it", async () => {
  await saveRecipe("brush-with-death");
  await table.rules("secret-death-saves");
  await hurt(ilsa, 44);
  dice(4);
  await gm.do(ilsa.actor.rollDeathSave({}, { ...NO_DIALOG }));
  expect([attributes(ilsa).exhaustion, ana.find(APPLIED)]).toEqual([1, null]);
});

test("a natural 20 on initiative goes first and a natural 1 last, whatever the totals", async () => {
  await saveRecipe("quick-off-the-mark");
  await saveRecipe("caught-napping");
  const pim = await table.place(rogue({ "system.attributes.init": { bonus: "30" } }), { at: [3, 0] });
  const fight = await table.fight(
    [ilsa, foe, pim].map((token) => [token, null]),
    { start: false },
  );
  for (const [token, face] of [
    [ilsa, 20],
    [foe, 19],
    [pim, 1],
  ]) {
    dice(face);
    await gm.do(fight.rollInitiative(gm.scope.structuredClone([token.combatant.id])));
  }
  await gm.do(fight.update({ round: 0 }));
  expect(fight.turns.map(({ name }) => name)).toEqual(["Ilsa", "Goblin", "Pim"]);
  expect(fight.turns[0].initiative).toBeGreaterThan(fight.turns[1].initiative);
});

test.for([
  ["critical-table", 20, 19],
  ["fumble-table", 1, 2],
])("%s draws from the GM's table on a natural %i only", async ([recipe, face, other]) => {
  await rollTable("Luck", "A torn cloak", "A lost boot");
  await saveRecipe(recipe, { "then.0.table": "Luck" });
  await attack(ana, ilsa, "Longsword", other);
  expect(ana.find(APPLIED)).toBeNull();
  await attack(ana, ilsa, "Longsword", face, 2);
  expect(ana.text(APPLIED)).toContain("Luck (2): A lost boot");
});

test("a proficient check never rolls under 10", async () => {
  await saveRecipe("steady-hand");
  const roll = await check(ana, ilsa, { skill: "ath" }, 3);
  expect([roll.total, ana.notes(roll.parent)[0]]).toEqual([
    17,
    expect.stringContaining("Steady hand No die counts below 10"),
  ]);
  expect((await check(ana, ilsa, { skill: "ath" }, 14)).total).toBe(21);
  expect((await check(ana, ilsa, { skill: "acr" }, 3)).total).toBe(4);
});

test("a banned spell is refused with no slot spent, until the GM allows it once", async () => {
  await saveRecipe("banned-spell");
  const oren = await table.actor(cleric(), { owner: ana });
  await give(oren, spell("Counterspell", 3, { type: "utility" }));
  expect(await use(ana, oren, "Counterspell")).toBeUndefined();
  expect([oren.system.spells.spell3.value, ana.notices]).toEqual([
    2,
    ["No Counterspell: Nobody at this table casts Counterspell."],
  ]);
  const refusal = ana.lastMessage;
  await ana.do(refusal.update({ "flags.house-rules-5e.card.data.verdict": "allowed" }));
  expect(await use(ana, oren, "Counterspell")).toBeUndefined();
  await gm.click('[data-card="refusal"] [data-hr-action="allow"]');
  expect(oren.system.spells.spell3.value).toBe(1);
  expect(await use(ana, oren, "Counterspell")).toBeUndefined();
  expect(await use(ana, oren, "Cure Wounds")).toBeDefined();
});

test("a hit die takes a use of a healer's kit, and is refused without one", async () => {
  await saveRecipe("bandages-needed");
  await give(ilsa, item("Healer's Kit", "consumable", { identifier: "healers-kit", uses: { max: "10", spent: 9 } }));
  await hurt(ilsa, 20);
  dice(6);
  await ana.do(ana.actor(ilsa).rollHitDie());
  await ana.do(ana.actor(ilsa).rollHitDie());
  const { hp, hd } = attributes(ilsa);
  expect([hp.value, hd.value, gm.item(ilsa, "Healer's Kit").system.uses.spent]).toEqual([32, 4, 10]);
  expect(ana.notices).toEqual(["Bandages needed: Each hit die takes one use of a healer’s kit."]);
});

test.for([
  [9, ["prone"]],
  [10, []],
])("a fumble is confirmed by a d20: %i leaves %j", async ([face, expected]) => {
  await saveRecipe("confirmed-fumble");
  await attack(ana, ilsa, "Longsword", 1);
  await answer(ana, face);
  expect(statuses(ilsa)).toEqual(expected);
});

test("five more hit points and attunement by proficiency hold while the rules are on, and store nothing", async () => {
  await gm.do(ilsa.actor.items.getName("Fighter").update({ "system.levels": 9 }));
  await saveRecipe("hardy-heroes");
  await saveRecipe("growing-attunement");
  const seen = () => ana.actor(ilsa).system.attributes;
  expect([seen().hp.max, seen().attunement.max, attributes(foe).hp.max]).toEqual([49, 4, 7]);
  await hurt(ilsa, -20);
  expect([seen().hp.value, ilsa.actor._source.system.attributes.hp.max]).toEqual([49, 44]);
  await table.rules({ "world.hardy-heroes": false, "world.growing-attunement": false });
  expect([seen().hp.max, seen().hp.value, seen().attunement.max]).toEqual([44, 44, 3]);
});

test("a check can be rolled again from its card, once between long rests", async () => {
  await saveRecipe("push-your-luck");
  const button = '[data-hr-action="world.push-your-luck"]';
  const offered = async () => ana.find(button, ana.card((await check(ana, ilsa, { skill: "acr" }, 2)).parent));
  const first = await offered();
  dice(17);
  await ana.click(first);
  expect([ana.lastMessage.rolls[0].total, ana.text(APPLIED)]).toEqual([
    18,
    "Push your luck If Ilsa fails again, something goes wrong.",
  ]);
  await expect(ana.do(ana.api.undo(ana.own(appliedCard())))).rejects.toThrow("only a GM");
  expect(await offered()).toBeNull();
  await quickRest(ana, ilsa, "short");
  expect(await offered()).toBeNull();
  await quickRest(ana, ilsa, "long");
  expect(await offered()).not.toBeNull();
});

test("the second potion between rests calls for a save against poison", async () => {
  await saveRecipe("potion-sickness");
  await give(ilsa, potion("Potion of Healing", "2d4 + 2", "healing", { quantity: 3 }));
  const question = () => ana.find('.chat-log [data-card="question"] [data-hr-action="roll"]');
  await use(ana, ilsa, "Potion of Healing");
  expect(question()).toBeNull();
  await use(ana, ilsa, "Potion of Healing");
  await answer(ana, 9, 5);
  expect(attributes(ilsa).hp.value).toBe(39);
  await quickRest(ana, ilsa, "short");
  await use(ana, ilsa, "Potion of Healing");
  expect(question()).toBeNull();
});

test("movement given up for advantage comes back when the turn ends, and only on one's own turn", async () => {
  await saveRecipe("steady-aim");
  const fight = await table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);
  await press(ana, ilsa, "world.steady-aim");
  const roll = await attack(ana, ilsa, "Longsword", 3, 12);
  expect([speedOf(ilsa), roll.total, ana.notes(roll.parent)]).toEqual([
    0,
    19,
    ["Steady aim Advantage: until its turn ends"],
  ]);
  await gm.do(fight.nextTurn());
  await press(ana, ilsa, "world.steady-aim");
  expect([speedOf(ilsa), ilsa.actor.effects.size, ana.notices]).toEqual([30, 0, ["Steady aim does not apply now."]]);
});

test("a sprint trebles speed once however often it is pressed, and its player can undo it", async () => {
  await saveRecipe("sprint");
  await table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);
  await press(ana, ilsa, "world.sprint");
  expect(speedOf(ilsa)).toBe(90);
  await ana.click('.chat-log [data-hr-action="undo"]');
  expect(speedOf(ilsa)).toBe(30);
  await press(ana, ilsa, "world.sprint");
  await press(ana, ilsa, "world.sprint");
  expect(speedOf(ilsa)).toBe(90);
});

test.for([
  [9, ["charmed"]],
  [8, []],
])("swaying a foe with Wisdom −1 takes a 9, which players are not told: %i gives %j", async ([face, expected]) => {
  await saveRecipe("parley");
  await ana.target(foe);
  await press(ana, ilsa, "world.parley");
  expect(ana.text('.chat-log [data-card="question"]')).not.toContain("DC");
  await answer(ana, face);
  expect(statuses(foe)).toEqual(expected);
});

test.for([[false], ["pool"]])("inspiration is traded for gold, with the inspiration rule %s", async ([inspiration]) => {
  await saveRecipe("lucky-find");
  await gm.do(ilsa.actor.update({ ...purse({ gp: 1 }), "system.attributes.inspiration": true }));
  await table.rules({ inspiration });
  await press(ana, ilsa, "world.lucky-find");
  await press(ana, ilsa, "world.lucky-find");
  expect([ilsa.actor.system.currency.gp, attributes(ilsa).inspiration]).toEqual([51, false]);
});

test("breath is counted in turns, and comes back with air", async () => {
  await saveRecipe("held-breath", { "then.0.from": "@abilities.con.mod" });
  const fight = await table.fight([[ilsa, 20]]);
  const air = (active) => gm.do(ilsa.actor.toggleStatusEffect("suffocation", { active: !active }));
  const turn = async () => {
    await gm.do(fight.nextTurn());
    return attributes(ilsa).exhaustion;
  };
  await air(false);
  expect([await turn(), ana.text(APPLIED)]).toEqual([0, "Held breath Ilsa: 1 left."]);
  await air(true);
  await turn();
  await air(false);
  expect([await turn(), await turn(), await turn()]).toEqual([0, 1, 2]);
});

test("a frightened creature gets one reminder, which names no hidden token to players", async () => {
  await saveRecipe("fight-or-flight");
  await ana.do(ana.actor(ilsa).toggleStatusEffect("frightened"));
  await gm.do(foe.update({ hidden: true }));
  await gm.do(foe.actor.toggleStatusEffect("frightened"));
  await gm.do(foe.actor.toggleStatusEffect("prone"));
  expect(ana.all(APPLIED).map((card) => ana.text(card))).toEqual([
    "Fight or flight Ilsa is frightened: fight, or flee?",
  ]);
  expect(gm.all(APPLIED)).toHaveLength(2);
});
