// A hero goes down, comes back, and sees the fight out.
import { expect } from "vitest";
import { ana, gm } from "../support/table.js";
import {
  action,
  cards,
  everyDie,
  faces,
  hurt,
  isRoll,
  openQuestions,
  posted,
  refill,
  typeTotal,
  use,
} from "./playing.js";

const hp = (hero) => gm.actor(hero).system.attributes.hp;
const marks = (hero) =>
  ["dead", "hrDeathsDoor", "stable", "unconscious"].filter((id) => gm.actor(hero).statuses.has(id));
const setHP = (hero, value) => gm.do(gm.actor(hero).update({ "system.attributes.hp": { value, temp: 0 } }));
const keepsFalls = (set) => ["realms", "coromor"].includes(set);

async function concentrate(hero) {
  await refill(hero);
  const activities = ana.actor(hero).itemTypes.spell.flatMap(({ system }) => system.activities.contents);
  const spell = activities.find(
    (activity) => activity.type === "utility" && activity.canUse && activity.requiresConcentration,
  );
  if (spell) await use(spell);
}

/** Relentless Endurance and its like are used once the blow has landed. */
async function refuseToFall({ hero, set }) {
  for (const item of ana
    .actor(hero)
    .items.filter(({ identifier }) => /^relentless-(endurance|rage)$/.test(identifier))) {
    await refill(hero);
    await setHP(hero, 3);
    await hurt(hero, 5);
    const [activity] = [...item.system.activities.getByType("heal"), ...item.system.activities];
    const messages = await use(activity);
    expect.soft(messages.length, `${item.name} is used at 0`).toBeGreaterThan(0);
    const healing = messages.find(isRoll("healing"));
    await (healing ? hurt(hero, healing.rolls[0].total, "healing") : setHP(hero, 1));
    expect
      .soft({ marks: marks(hero), asked: openQuestions() }, `after ${item.name} under ${set}`)
      .toEqual({ marks: [], asked: [] });
  }
}

const OF_THE_SET = {
  async realms({ hero }) {
    await posted(() => ana.actor(hero).rollDeathSave({}));
    everyDie(2);
    await posted(() => gm.get(`[data-card="question"] ${action("roll")}`).click(), gm);
    const { successes, failures } = gm.api.deathSaveTally(gm.actor(hero));
    expect.soft(successes + failures, "secret saves").toBe(1);
    expect.soft(ana.actor(hero).system.attributes.death).toMatchObject({ success: 0, failure: 0 });
    while (gm.api.deathSaveTally(gm.actor(hero)).failures < 2 && !marks(hero).includes("dead")) await hurt(hero, 1);
    expect.soft(openQuestions()).toEqual([expect.stringMatching(/lingering injury/i)]);
    await typeTotal(3);
    expect.soft([cards("injury").length, cards("injury", ana).length]).toEqual([1, 0]);
  },

  async coromor({ hero }) {
    expect.soft(openQuestions()).toEqual([expect.stringContaining("DC 5")]);
    everyDie(19);
    await posted(() => ana.get(`[data-card="question"] ${action("roll")}`).click());
    expect.soft(marks(hero)).toEqual(["hrDeathsDoor"]);
    faces(2, 2);
    await hurt(hero, 1);
    expect.soft(gm.actor(hero).system.attributes.death.failure, "failures from a blow at the door").toBe(1);
  },

  async sylvania({ hero, ally }) {
    await gm.do(gm.actor(hero).toggleStatusEffect("dead", { active: true }));
    await ana.target(hero);
    await use(ana.activity(ally, "Revivify"));
    expect.soft(openQuestions()).toEqual([expect.stringContaining("DC 10")]);
    await typeTotal(10);
    expect.soft([hp(hero).value, marks(hero)]).toEqual([1, []]);
  },

  async club({ hero }) {
    const half = Math.floor(hp(hero).effectiveMax / 2);
    for (const [value, isBloodied] of [
      [half + 1, false],
      [half, true],
    ]) {
      await setHP(hero, value);
      expect.soft(gm.actor(hero).statuses.has("bloodied"), `bloodied at ${value}`).toBe(isBloodied);
    }
  },
};

/** Winded: no bonus actions and no class features that are activated, but spells stay. */
async function rush({ hero, notices }) {
  await ana.do(ana.api.rush(ana.own(hero).combatant));
  while (gm.game.combat.round < 3) await gm.do(gm.game.combat.nextRound());
  await refill(hero);
  const { feat, spell } = ana.actor(hero).itemTypes;
  const first = (items, cost) =>
    items
      .flatMap(({ system }) => system.activities.contents)
      .find(({ activation, canUse }) => canUse && activation.type === cost);
  const classFeatures = feat.filter(({ system }) => system.type.value === "class");
  const cantrips = spell.filter(({ system }) => !system.level);
  const tries = [
    [first(classFeatures, "action"), true],
    [first([...feat, ...spell], "bonus"), true],
    [first(cantrips, "action"), false],
  ];
  for (const [activity, isRefused] of tries.filter(([found]) => found)) {
    const isUsed = (await use(activity)).some((message) => message.getAssociatedItem());
    expect.soft(isUsed, `${activity.item.name} is used while winded`).toBe(!isRefused);
  }
  notices.module.length = 0;
}

export async function playFall(game) {
  const { hero, set } = game;
  await refuseToFall(game);
  await concentrate(hero);
  await setHP(hero, 3);
  await hurt(hero, 5);
  if (keepsFalls(set)) expect.soft(marks(hero), "at 0").toEqual(["unconscious"]);
  if (set === "realms") expect.soft(gm.actor(hero).concentration.effects.size, "concentration at 0").toBe(0);
  await OF_THE_SET[set](game);

  await hurt(hero, 1, "healing");
  expect.soft(marks(hero), "after healing").toEqual([]);
  if (set === "coromor") await rush(game);
  await gm.do(gm.game.combat.delete());
  expect
    .soft(gm.actor(hero).system.attributes.exhaustion, "exhaustion after the fight")
    .toBe(set === "coromor" ? 3 : 0);
}
