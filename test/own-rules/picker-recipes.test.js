// Recipes that are added in the picker. Ilsa has 44 hit points, AC 18, +7 to hit and +2 on Constitution saves.
import { beforeEach, describe, expect, test } from "vitest";
import { addRecipe, openPage, PICKER, result, search } from "../applications/picker.js";
import {
  answer,
  answerAsSuggested,
  attack,
  attributes,
  check,
  edit,
  FORM,
  give,
  hurt,
  perform,
  press,
  statuses,
  undoApplied,
  use,
} from "../data-rules/support.js";
import { fighter, goblin, group, ogre, rogue } from "../fixtures/creatures.js";
import { healersKit } from "../fixtures/dying.js";
import { characterClass, feature, potion } from "../fixtures/items.js";
import { beginRest, finishRest, spendHitDie } from "../rules/rests/resting.js";
import { attackFromCard, damageFromCard, rollDamage } from "../support/rolls.js";
import { ana, ben, dice, gm, REAL, table } from "../support/table.js";
import {
  choose,
  counter,
  deathSave,
  hitDie,
  hp,
  passTime,
  pressOnCard,
  requests,
  rest,
  savingThrow,
  strike,
} from "./play.js";

const SETS = ["realms", "sylvania", "coromor", "club", "common"];
const ownRules = () => JSON.parse(gm.api.exportRules()).ownRules ?? [];
const effectsOf = (who) => gm.actor(who).effects.map(({ name }) => name);
const has = (who, status) => statuses(who).includes(status);
const hitDice = (who) => attributes(who).hd.value;
const confirm = () => gm.click('dialog [data-action="yes"]');

let ilsa, foe;
beforeEach(async () => {
  ilsa = await table.place(fighter(), { owner: ana, at: [4, 4] });
  foe = await table.place(ogre(), { at: [5, 4] });
});

describe("the picker", () => {
  test("every recipe can be added with all sets on, runs, and is in the handout with no gap in its text", async () => {
    await gm.do(gm.api.configure({ sets: Object.fromEntries(SETS.map((set) => [set, true])) }));
    await openPage("recipes");
    const ids = gm
      .all(`${PICKER} [data-hr-action="addRecipe"]`)
      .map((button) => button.closest("[data-result]").dataset.result);
    for (const id of ids) await gm.click(`${result(id)} [data-hr-action="addRecipe"]`);
    expect(gm.all(`${PICKER} [data-hr-action="removeRecipe"]`)).toHaveLength(ids.length);
    expect(ana.api.rules().filter(({ id, on }) => id.startsWith("world.") && !on)).toEqual([]);
    await gm.click(`${PICKER} [data-action="close"]`);
    expect(ana.text('[data-card="rule-changes"] details')).toContain("You have 5 hero points plus half your level.");
    await ana.do(ana.api.openHandout());
    expect(ana.text("#house-rules-handout")).not.toMatch(/\{(?!self|target)|undefined|HOUSERULES/);
  });

  test("the table's numbers are in the rules, the handout and the players' card, and are shown again", async () => {
    await addRecipe("massive-damage", { percent: 40, dc: 12 });
    const text = /loses 40% of its hit point maximum to one blow makes a DC 12/;
    await ana.do(ana.api.openHandout());
    expect([ana.text("#house-rules-handout"), ana.text(".chat-log")]).toEqual([
      expect.stringMatching(text),
      expect.stringMatching(text),
    ]);
    await search("massive");
    expect(gm.all(`${result("massive-damage")} [data-number]`).map(({ value }) => value)).toEqual(["40", "12"]);
    await addRecipe("massive-damage", { dc: 18 });
    expect([ownRules().length, ownRules()[0].text, gm.game.tables.size]).toEqual([
      4,
      expect.stringMatching(/40%.*DC 18/),
      1,
    ]);
  });

  test("a wrong number is refused by name, and nothing is added", async () => {
    await addRecipe("massive-damage", { dc: 99 });
    expect([ownRules(), gm.game.tables.size, gm.notices]).toEqual([
      [],
      0,
      [expect.stringMatching(/“DC” must be .* 1 to 30/)],
    ]);
  });

  test("a rule that the GM has written or changed is only replaced after a question", async () => {
    await gm.do(gm.api.saveRule({ id: "world.morale", name: "Our morale", text: "Ask the GM." }));
    await search("morale");
    await gm.click(`${result("morale")} [data-hr-action="addRecipe"]`);
    expect(gm.text("dialog")).toContain("This replaces Our morale");
    await gm.click('dialog [data-action="no"]');
    expect(ownRules()).toMatchObject([{ name: "Our morale" }]);
  });

  test.each([
    ["stress", []],
    ["slow-healing", []],
    ["slow-healing", ["sylvania"]],
  ])("removing %s leaves the rules as they were, with the sets %j", async (id, sets) => {
    await gm.do(gm.api.configure({ sets: Object.fromEntries(sets.map((set) => [set, true])) }));
    const before = gm.api.exportRules();
    await addRecipe(id);
    await openPage("recipes");
    await gm.click(`${result(id)} [data-hr-action="removeRecipe"]`);
    await confirm();
    expect(gm.api.exportRules()).toBe(before);
  });

  test("a recipe that needs something picked opens in the form", async () => {
    await search("silvery barbs");
    await gm.click(`${result("banned-spell")} [data-hr-action="openRecipe"]`);
    expect(gm.get(`${FORM} [data-path="name"]`).value).toBe("No Counterspell");
  });
});

describe("massive damage", () => {
  const shock = async (face) => {
    await addRecipe("massive-damage");
    await hurt(ilsa, 22);
    await answer(ana, 12, face);
  };

  test("asks for a save at half of the maximum, and a 15 passes", async () => {
    await addRecipe("massive-damage");
    await hurt(foe, 29);
    expect(requests()).toEqual([]);
    await hurt(ilsa, 22);
    await answer(ana, 13);
    expect(effectsOf(ilsa).filter((name) => name !== "Bloodied")).toEqual([]);
  });

  test.for([undefined, ...SETS])("a 3 drops her to 0 through temporary hit points (set: %s)", async (set) => {
    if (set) await gm.do(gm.api.configure({ sets: { [set]: true } }));
    await addRecipe("massive-damage");
    await hurt(ilsa, 22);
    await edit(ilsa, { "system.attributes.hp.temp": 5 });
    await answer(ana, 12, 3);
    expect([hp(ilsa), attributes(ilsa).hp.temp, has(ilsa, "collapsing")]).toEqual([0, 5, false]);
    await undoApplied();
    expect(hp(ilsa)).toBe(22);
  });

  test("a 4 stuns her until her next turn ends", async () => {
    const fight = await table.fight([
      [foe, 20],
      [ilsa, 10],
    ]);
    await shock(4);
    await gm.do(fight.nextTurn());
    expect(has(ilsa, "stunned")).toBe(true);
    await gm.do(fight.nextTurn());
    expect(has(ilsa, "stunned")).toBe(false);
  });

  test.each([
    [6, [15, 5], 12],
    [8, [15], 22],
  ])("after a %i she has no reactions, and attacks with %j for %i", async (face, faces, total) => {
    await give(ilsa, feature("Parry", { type: "utility", activation: { type: "reaction" } }));
    await shock(face);
    expect((await attack(ana, ilsa, "Longsword", ...faces)).total).toBe(total);
    expect(await use(ana, ilsa, "Parry")).toBeUndefined();
  });
});

test("healer's kit dependency: one use of an ally's kit for each rest, and no hit dice without one", async () => {
  await addRecipe("healers-kit");
  await hurt(ilsa, 30);
  expect(await hitDie(ana, ilsa)).toBeUndefined();
  const kit = REAL ? await table.compendium("dnd5e.equipment24", "Healer's Kit") : healersKit();
  const pim = await table.actor(rogue({ items: [kit] }), { owner: ben });
  await table.actor(group(ilsa.actor, pim));
  await hitDie(ana, ilsa, 1);
  await hitDie(ana, ilsa, 1);
  await rest(ana, ilsa, "short");
  await hitDie(ana, ilsa, 1);
  expect([hp(ilsa), gm.item(pim, kit.name).system.uses.spent]).toEqual([14 + 3 * 3, 2]);
});

test("healing surge: up to half of her hit dice, the smallest first, once between rests", async () => {
  await addRecipe("healing-surge");
  await give(ilsa, characterClass("Wizard", 1, "d6"));
  await edit(ilsa, { "system.attributes.hp.value": 5 });
  await press(ana, ilsa, "world.healing-surge");
  await choose(ana, 4);
  expect(hitDice(ilsa)).toBe(6);
  await press(ana, ilsa, "world.healing-surge");
  await choose(ana, 3, 6, 10, 1);
  expect([hp(ilsa), hitDice(ilsa), gm.item(ilsa, "Wizard").system.hd.spent]).toEqual([5 + 17 + 3 * 2, 3, 1]);
  expect(ana.text('[data-entry="world.healing-surge"]')).toContain("back after a short rest");
  await undoApplied();
  expect([hp(ilsa), hitDice(ilsa)]).toEqual([5, 6]);
});

test("slow natural healing: a long rest heals only by hit dice", async () => {
  await addRecipe("slow-healing");
  await hurt(ilsa, 30);
  await beginRest(ana, ilsa, "long");
  dice(7);
  await spendHitDie(ana);
  await finishRest(ana);
  expect(hp(ilsa)).toBe(14 + 7 + 2);
});

test("gritty realism: the rests take the table's lengths", async () => {
  await addRecipe("longer-rests", { hours: 72 });
  await rest(ana, ilsa, "short");
  await rest(ana, ilsa, "long");
  expect(gm.game.time.worldTime).toBe((8 + 72) * 3600);
});

test("hero points: a d6 after a roll, a death save, and new points with a level", async () => {
  await addRecipe("hero-points");
  const { parent } = await check(ana, ilsa, { skill: "his" }, 10);
  expect([(await pressOnCard(ana, parent, "hero-points", 4)).total, counter(ilsa, "hero-points")]).toEqual([
    14,
    5 + 2 - 1,
  ]);
  await hurt(ilsa, 44);
  await pressOnCard(ana, (await deathSave(ana, ilsa, 5)).parent, "hero-points-death");
  expect([attributes(ilsa).death, counter(ilsa, "hero-points")]).toMatchObject([{ success: 1, failure: 0 }, 5]);
  await gm.do(gm.item(ilsa, "Fighter").update({ "system.levels": 6 }));
  expect(counter(ilsa, "hero-points")).toBe(5 + 3);
});

test("injuries on a critical hit: a failed save gives the table's effect, and Undo removes it", async () => {
  await addRecipe("critical-injuries");
  await strike(gm, foe, "Greatclub", ilsa, [19, 1, 1]);
  expect(requests()).toEqual([]);
  await strike(gm, foe, "Greatclub", ilsa, [20, 1, 1, 1, 1]);
  await answer(ana, 12, 3);
  expect(effectsOf(ilsa)).toContain("Crushed hand");
  if (REAL) expect((await check(ana, ilsa, { skill: "slt" }, 15, 5)).total).toBe(5 + 1);
  await undoApplied();
  expect(effectsOf(ilsa)).not.toContain("Crushed hand");
});

test("morale: a monster saves once, at half of its hit points, and the undead never do", async () => {
  await addRecipe("morale");
  const zombie = await table.place(ogre({ name: "Zombie", "system.details.type.value": "undead" }), { at: [9, 9] });
  const fight = await table.fight([
    [foe, 20],
    [zombie, 15],
    [ilsa, 10],
  ]);
  for (const [who, amount] of [
    [foe, 29],
    [zombie, 40],
    [ilsa, 30],
  ])
    await hurt(who, amount);
  expect(requests()).toEqual([]);
  await hurt(foe, 1);
  await answer(gm, 11);
  await hurt(foe, 1);
  expect([has(foe, "frightened"), requests().length]).toEqual([true, 1]);
  await gm.do(fight.delete());
  expect(has(foe, "frightened")).toBe(false);
});

test("fear and horror: the GM names a DC, and each enemy in range saves", async () => {
  await addRecipe("fear-and-horror", { feet: 30 });
  const far = await table.place(rogue(), { owner: ben, at: [20, 4] });
  await press(gm, foe, "world.fear-and-horror");
  await choose(gm, 13);
  await answer(ana, 12);
  expect([requests().length, has(ilsa, "frightened"), has(far, "frightened"), has(foe, "frightened")]).toEqual([
    1,
    true,
    false,
    false,
  ]);
  await press(gm, foe, "world.fear-and-horror-horror");
  await choose(gm, 13);
  await answer(ana, 12, 4);
  expect([has(ilsa, "poisoned"), effectsOf(foe)]).toEqual([true, []]);
  await passTime(1);
  expect([has(ilsa, "frightened"), has(ilsa, "poisoned")]).toEqual([false, true]);
  await passTime(9);
  expect(has(ilsa, "poisoned")).toBe(false);
});

test("stress: a fall adds one, it is subtracted from rolls, and a long rest removes one", async () => {
  await addRecipe("stress");
  for (const amount of [44, -1, 1, -20]) await hurt(ilsa, amount);
  expect([counter(ilsa, "stress"), (await savingThrow(ana, ilsa, { ability: "wis" }, 10)).total]).toEqual([2, 8]);
  await rest(ana, ilsa, "short");
  await rest(ana, ilsa, "long");
  expect(counter(ilsa, "stress")).toBe(1);
});

test("natural 20s and 1s decide a check and a save", async () => {
  await addRecipe("natural-results");
  const [high, low] = [
    await check(ana, ilsa, { skill: "his", target: 30 }, 20),
    await savingThrow(ana, ilsa, { ability: "str", target: 2 }, 1),
  ];
  expect([high.isSuccess, low.isSuccess]).toEqual([true, false]);
});

test("glancing blows: a total that equals the AC deals the table's share", async () => {
  await addRecipe("glancing-blows", { percent: 25 });
  await strike(ana, ilsa, "Longsword", foe, [4, 8]);
  await strike(ana, ilsa, "Longsword", foe, [5, 8]);
  expect(hp(foe)).toBe(59 - 3 - 12);
});

test("falling damage: a die for each 10 feet up to the most, and prone", async () => {
  await addRecipe("falling-damage", { die: 10, most: 3 });
  await press(ana, ilsa, "world.falling-damage");
  await choose(ana, 200, 10, 9, 1);
  expect([hp(ilsa), has(ilsa, "prone")]).toEqual([24, true]);
});

test("power attack: only the attack that took the penalty deals more, and its rider does not", async () => {
  await addRecipe("power-attack");
  const pim = await table.place(rogue(), { owner: ana, at: [4, 5] });
  await ana.target(foe);
  const { message: usage } = await use(ana, pim, "Scimitar");
  await ana.click('[data-action="rollAttack"]', ana.card(usage));
  await ana.fill('.roll-configuration [data-hr-action="tick"]', true);
  dice(15);
  await ana.click('.roll-configuration [data-action="normal"]');
  expect(ana.lastMessage.rolls[0].total).toBe(15 + 6 - 5);
  expect((await damageFromCard(ana, usage, [2])).rolls[0].total).toBe(2 + 3 + 10);
  expect(Object.values(await rollDamage(ana, pim, "Sneak Attack", [1, 1, 1]))).toEqual([3]);
  const plain = await attackFromCard(ana, pim, "Scimitar", [15]);
  expect((await damageFromCard(ana, plain.usage, [2])).rolls[0].total).toBe(2 + 3);
});

test("drinking: the DC climbs, each level hinders, and an hour removes one", async () => {
  await addRecipe("drinking");
  for (const face of [7, 9, 12]) {
    await press(ana, ilsa, "world.drinking");
    await answer(ana, face);
  }
  expect([counter(ilsa, "drunkenness"), (await check(ana, ilsa, { skill: "his" }, 10)).total]).toEqual([2, 8]);
  await passTime(60);
  expect(counter(ilsa, "drunkenness")).toBe(1);
});

test.for([undefined, "realms", "sylvania"])("inspiration as a die costs her inspiration (set: %s)", async (set) => {
  await addRecipe("inspiration-die", { die: 8 });
  if (set)
    await gm.do(gm.api.configure({ sets: { [set]: true }, rules: { inspiration: { options: { sessionPoints: 0 } } } }));
  await (set
    ? gm.do(gm.api.awardInspiration(gm.game.users.get(ana.id)))
    : edit(ilsa, { "system.attributes.inspiration": true }));
  const { parent } = await check(ana, ilsa, { skill: "his" }, 10);
  expect((await pressOnCard(ana, parent, "inspiration-die", 8)).total).toBe(18);
  const again = await check(ana, ilsa, { skill: "his" }, 10);
  expect(ana.find('[data-hr-action="world.inspiration-die"]', ana.card(again.parent))).toBeNull();
});

test("potion mixing: a second potion within the time rolls on the table", async () => {
  await addRecipe("potion-mixing");
  await give(ilsa, potion("Potion of Healing", "2d4 + 2", "healing", { quantity: 5 }));
  await use(ana, ilsa, "Potion of Healing");
  await passTime(11);
  await use(ana, ilsa, "Potion of Healing");
  expect(effectsOf(ilsa)).toEqual([]);
  dice(4);
  await use(ana, ilsa, "Potion of Healing");
  expect(has(ilsa, "poisoned")).toBe(true);
});

test("the fumble table hinders the attacker until her next turn, and the critical table the target", async () => {
  await addRecipe("fumbles");
  await addRecipe("critical-effects");
  const fight = await table.fight([
    [ilsa, 20],
    [foe, 10],
  ]);
  await ana.target(foe);
  await attack(ana, ilsa, "Longsword", 20, 3);
  await attack(ana, ilsa, "Longsword", 1, 3);
  await gm.do(fight.nextTurn());
  expect([has(ilsa, "prone"), has(foe, "blinded")]).toEqual([true, true]);
  await gm.do(fight.nextTurn());
  expect([has(ilsa, "prone"), has(foe, "blinded")]).toEqual([false, false]);
});

test("limited short rests and hit dice", async () => {
  await addRecipe("short-rest-limit");
  await addRecipe("hit-dice-limit");
  await hurt(ilsa, 30);
  await hitDie(ana, ilsa, 1);
  expect(await hitDie(ana, ilsa)).toBeUndefined();
  const taken = [];
  for (const type of ["short", "short", "short", "long", "short"]) taken.push(!!(await rest(ana, ilsa, type)));
  expect(taken).toEqual([true, true, false, true, true]);
});

test.each([
  ["tumble", [11], "sm", "cannot get past"],
  ["tumble", [12], "sm", "can tumble past"],
  ["overrun", [5], "med", "cannot get past"],
  ["overrun", [6], "med", "can push past"],
  ["overrun", [5, 6], "sm", "can push past"],
  ["overrun", [5, 6], "lg", "cannot get past"],
])("%s with %j against the 10 of a goblin of size %s: she %s", async (id, faces, size, text) => {
  await addRecipe(id);
  await ana.target(await table.place(goblin({ "system.traits.size": size }), { at: [4, 5] }));
  dice(10);
  await press(ana, ilsa, `world.${id}`);
  await answerAsSuggested(ana, ...faces);
  expect(ana.text(".chat-log")).toContain(text);
});

test.each([
  ["stunned", () => passTime(60)],
  ["stunned", () => rest(ana, ilsa, "short")],
  ["exhaustion", () => passTime(60)],
])("the status %s for an hour ends with that time, or with a rest that is as long", async (status, wait) => {
  await perform(ilsa, [{ do: "status", status, until: "hour" }]);
  await passTime(1);
  expect(has(ilsa, status)).toBe(true);
  await wait();
  expect(has(ilsa, status)).toBe(false);
});
