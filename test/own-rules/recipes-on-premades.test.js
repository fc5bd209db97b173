// Every recipe in the gallery, played by the real system's own characters. Expected values come from their sheets.
import { describe, expect, test } from "vitest";
import { quickRest, useRules } from "../rules/rests/resting.js";
import { ana, dice, gm, NO_DIALOG, REAL, table } from "../support/table.js";
import { premade } from "../sweeps/premades.js";
import {
  answer,
  appliedTexts,
  attack,
  attributes,
  check,
  edit,
  FORM,
  give,
  hurt,
  openForm,
  press,
  rollTable,
} from "../data-rules/support.js";
import { saveRecipe, speedOf, statuses, toggle, use } from "../data-rules/support.js";

let hero, foe, packs;

const hp = () => attributes(hero).hp;
const level = () => attributes(hero).exhaustion;
const bow = () => hero.actor.items.find(({ name }) => /^(Short|Long)bow$/.test(name));
const shoot = (...faces) => attack(ana, hero, bow().name, ...faces);
const carry = async (pack, name, system) => {
  const data = await table.compendium(packs[pack], name);
  return (await give(hero, { ...data, system: { ...data.system, ...system } }))[0];
};
const duel = () =>
  table.fight([
    [hero, 20],
    [foe, 10],
  ]);
const question = () => ana.find('.chat-log [data-card="question"] [data-hr-action="roll"]');

async function placeAfterInitiative(face, other) {
  const fight = await table.fight(
    [
      [hero, null],
      [foe, other],
    ],
    { start: false },
  );
  dice(face);
  await gm.do(fight.rollAll());
  await gm.do(fight.startCombat());
  return fight.turns.indexOf(hero.combatant);
}

const drawsOn = (face) => async () => {
  await shoot(10);
  await shoot(face, 2);
  expect(appliedTexts(ana)).toEqual([expect.stringContaining("A lost boot")]);
};

const PLAYS = {
  async "high-ground"() {
    await ana.target(foe);
    const flat = (await shoot(10)).total;
    await gm.do(hero.update({ elevation: 10 }));
    expect((await shoot(10)).total).toBe(flat + 2);
  },
  async "worn-down"() {
    await hurt(hero, hp().value);
    expect(level()).toBe(1);
  },
  "quick-off-the-mark": async () => expect(await placeAfterInitiative(20, 40)).toBe(0),
  "caught-napping": async () => expect(await placeAfterInitiative(1, -5)).toBe(1),
  "critical-table": drawsOn(20),
  "fumble-table": drawsOn(1),
  async "twenty-succeeds"() {
    expect((await check(ana, hero, { skill: "his", target: 30 }, 20)).isSuccess).toBe(true);
  },
  async "steady-hand"() {
    const [skill, { total }] = Object.entries(hero.actor.system.skills).find(
      ([id, { value }]) => value >= 1 && id !== "ste",
    );
    expect((await check(ana, hero, { skill }, 2)).total).toBe(10 + total);
  },
  async "banned-spell"() {
    await carry("spells", "Counterspell");
    expect([await use(ana, hero, "Counterspell"), ana.notices]).toEqual([
      undefined,
      [expect.stringContaining("No Counterspell")],
    ]);
  },
  async "one-fails"() {
    expect((await check(ana, hero, { ability: "dex", skill: "acr", target: 2 }, 1)).isSuccess).toBe(false);
  },
  async "groggy-waking"() {
    await hurt(hero, hp().value);
    await hurt(hero, -1);
    const woken = level();
    await quickRest(ana, hero, "long");
    expect([woken, level()]).toEqual([1, 0]);
  },
  async "brush-with-death"() {
    await hurt(hero, hp().value);
    dice(4);
    await ana.do(ana.actor(hero).rollDeathSave({}, { ...NO_DIALOG }));
    expect(level()).toBe(1);
  },
  async "bandages-needed"() {
    await hurt(hero, 5);
    expect(await ana.do(ana.actor(hero).rollHitDie())).toBeNull();
    const kit = await carry("items", "Healer's Kit");
    dice(1);
    await ana.do(ana.actor(hero).rollHitDie());
    expect([kit.system.uses.value, attributes(hero).hd.value]).toEqual([9, 0]);
  },
  async "confirmed-fumble"() {
    await shoot(1);
    await answer(ana, 9);
    expect(statuses(hero)).toContain("prone");
  },
  "growing-attunement": async () => expect(attributes(hero).attunement.max).toBe(attributes(hero).prof),
  "hardy-heroes": async (before) => expect([hp().value, hp().max]).toEqual([before + 5, before + 5]),
  async "push-your-luck"() {
    const button = '[data-hr-action="world.push-your-luck"]';
    const { total } = await check(ana, hero, { skill: "arc" }, 2);
    dice(17);
    await ana.click(button);
    expect(ana.lastMessage.rolls[0].total).toBe(total + 15);
    expect(ana.find(button, ana.card((await check(ana, hero, { skill: "arc" }, 2)).parent))).toBeNull();
  },
  async "potion-sickness"(before) {
    await carry("items", "Potion of Healing", { quantity: 2 });
    await use(ana, hero, "Potion of Healing");
    expect(question()).toBeNull();
    await use(ana, hero, "Potion of Healing");
    await answer(ana, 2, 3);
    expect(hp().value).toBe(before - 3);
  },
  async "steady-aim"() {
    const [fight, speed] = [await duel(), speedOf(hero)];
    await press(ana, hero, "world.steady-aim");
    expect([speedOf(hero), (await shoot(3, 12)).d20.total]).toEqual([0, 12]);
    await gm.do(fight.nextTurn());
    expect(speedOf(hero)).toBe(speed);
  },
  async sprint() {
    const speed = speedOf(hero);
    await duel();
    await press(ana, hero, "world.sprint");
    expect(speedOf(hero)).toBe(3 * speed);
  },
  async parley() {
    const fight = await duel();
    await ana.target(foe);
    await press(ana, hero, "world.parley");
    await answer(ana, 19);
    const won = statuses(foe);
    await gm.do(fight.delete());
    expect([won, statuses(foe)]).toEqual([["charmed"], []]);
  },
  async "lucky-find"() {
    const { gp } = hero.actor.system.currency;
    await edit(hero, { "system.attributes.inspiration": true });
    await press(ana, hero, "world.lucky-find");
    expect([hero.actor.system.currency.gp, attributes(hero).inspiration]).toEqual([gp + 50, false]);
  },
  async "held-breath"() {
    const fight = await table.fight([[hero, 20]]);
    await toggle(hero, "suffocation");
    for (let turn = 1; turn < 3 + hero.actor.system.abilities.con.mod; turn++) await gm.do(fight.nextTurn());
    expect(level()).toBe(0);
    await gm.do(fight.nextTurn());
    expect(level()).toBe(1);
  },
  async "fight-or-flight"() {
    await toggle(hero, "frightened");
    expect(appliedTexts(ana)).toEqual([expect.stringContaining("fight, or flee?")]);
  },
};

test("every recipe in the gallery is played here", async () => {
  await openForm();
  expect(gm.all(`${FORM} [data-recipe]`).map(({ dataset }) => dataset.recipe)).toEqual(Object.keys(PLAYS));
});

describe.for(REAL ? [2014, 2024] : [])("the premade ranger of %i", (edition) => {
  test.for(Object.keys(PLAYS))("plays %s", async (recipe) => {
    const modern = edition === 2024;
    packs = modern
      ? { items: "dnd5e.equipment24", spells: "dnd5e.spells24", monsters: "dnd5e.actors24" }
      : { items: "dnd5e.items", spells: "dnd5e.spells", monsters: "dnd5e.monsters" };
    await useRules(modern ? "modern" : "legacy");
    hero = await table.place(await premade({ edition, className: "ranger", level: 1 }), { owner: ana });
    foe = await table.place(await table.compendium(packs.monsters, "Ogre"), { at: [4, 0] });
    const before = hp().max;
    await edit(hero, { "system.attributes.hp.value": before });
    await rollTable("Luck", "A torn cloak", "A lost boot");
    await saveRecipe(recipe, recipe.endsWith("-table") ? { "then.0.table": "Luck" } : {});
    await PLAYS[recipe](before);
  });
});
