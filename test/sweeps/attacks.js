// A hero's first turns: a fumble, a hit, a critical hit, and what each set adds to them.
import { expect } from "vitest";
import { ana, gm, table } from "../support/table.js";
import { action, applyEffect, cards, everyDie, faces, hurt, isRoll, posted, press, refill, use } from "./playing.js";

/** Damage that rides on an attack, and so shares its critical hit. */
const RIDERS = ["sneak-attack", "divine-smite", "divine-strike", "colossus-slayer", "frenzy", "hunters-mark", "hex"];

/** The face of every damage die: above what Great Weapon Fighting changes, and below what explodes. */
const FACE = 3;

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const totalOf = ({ rolls }) => sum(rolls.map(({ total }) => total));
const diceOf = ({ rolls }) => rolls.flatMap(({ dice }) => dice);
const countOf = (message) => sum(diceOf(message).map(({ results }) => results.length));

const attackOf = (item) => item.system.activities.getByType("attack")[0];
const weapons = (actor) => actor.itemTypes.weapon.filter((item) => attackOf(item));
const meleeWeapon = (actor) =>
  weapons(actor).find((item) => item.system.attackType === "melee" && item.system.damage.base.denomination);

async function attack(weapon, ...d20s) {
  faces(...d20s, ...Array(4).fill(d20s.at(-1)));
  const messages = await use(attackOf(weapon));
  return { usage: messages[0], roll: messages.find(isRoll("attack")) };
}

/** The weapon's damage, and then each rider's, by name. */
async function damageAfter({ usage }, { hero }) {
  everyDie(FACE);
  const damage = { weapon: (await press("rollDamage", usage)).find(isRoll("damage")) };
  for (const { id, identifier } of ana.actor(hero).items.filter((item) => RIDERS.includes(item.identifier))) {
    await refill(hero);
    const [activity] = ana.actor(hero).items.get(id).system.activities.getByType("damage");
    everyDie(FACE);
    if (activity) damage[identifier] = (await use(activity)).find(isRoll("damage"));
  }
  return damage;
}

function expectCriticals(critical, normal, { set, hero }) {
  for (const [name, plain] of Object.entries(normal)) {
    const bonusDice = name === "weapon" ? (ana.actor(hero).flags.dnd5e?.meleeCriticalDamageDice ?? 0) : 0;
    const maximum = sum(diceOf(plain).map(({ number, faces }) => number * faces));
    const total = totalOf(plain) + (set === "coromor" ? totalOf(plain) : maximum) + FACE * bonusDice;
    expect
      .soft([totalOf(critical[name]), countOf(critical[name])], `total and dice of a critical hit's ${name}`)
      .toEqual([total, countOf(plain) + bonusDice]);
  }
}

async function rage({ hero, set }) {
  const item = ana.actor(hero).items.find(({ identifier }) => identifier === "rage");
  if (!item) return;
  await use(item.system.activities.contents[0]);
  const [effect] = item.effects.contents;
  await (effect.transfer ? ana.do(effect.update({ disabled: false })) : applyEffect(effect, hero));
  if (set === "coromor") await expect.soft(ana.api.declareNonLethal(ana.actor(hero))).rejects.toThrow(/rag/i);
}

async function fumble({ hero, set }) {
  const isLucky = !!ana.actor(hero).flags.dnd5e?.halflingLucky;
  await attack(meleeWeapon(ana.actor(hero)), 1, 12);
  const opens = ["realms", "coromor"].includes(set) && !isLucky;
  expect.soft(cards("opening").length, "openings after a 1").toBe(Number(opens));
}

async function shoot({ hero, set }) {
  const bow = weapons(ana.actor(hero)).find(({ system }) => system.ammunitionOptions?.length);
  if (!bow) return;
  const left = () => sum(bow.system.ammunitionOptions.map(({ item }) => item?.system.quantity ?? 0));
  const before = left();
  const isBasic = bow.system.ammunitionOptions.every(({ item }) => !item?.system.properties.has("mgc"));
  await attack(bow, 12);
  if (isBasic && before) expect.soft(before - left(), `ammunition of the ${bow.name}`).toBe(set === "sylvania" ? 0 : 1);
}

async function surround({ hero, ally, set }) {
  await gm.do(ally.update({ x: hero.x + 200, y: hero.y }));
  const { roll } = await attack(meleeWeapon(ana.actor(hero)), 12);
  const rule = { club: "Flanking", coromor: "Pressuring" }[set];
  expect.soft(roll.rolls[0].hasAdvantage, "advantage with an ally opposite").toBe(!!rule);
  if (rule) expect.soft(ana.notes(roll).join()).toContain(rule);
  await gm.do(ally.update({ x: hero.x + 900 }));
}

/** A ranged cantrip, as a new turn's first attack: a 1 goes astray, and a 20 is a critical hit like any other. */
async function castCantrip(game) {
  const { hero, set } = game;
  const actor = ana.actor(hero);
  const isBolt = (item) =>
    !item.system.level && attackOf(item)?.attack.type.value === "ranged" && item.system.activities.size === 1;
  const cantrip = actor.itemTypes.spell.find(isBolt);
  if (!cantrip) return;
  if (set === "realms") await gm.do(gm.api.setAttacksMade(hero, 0));
  await attack(cantrip, 1, 1);
  expect.soft(cards("stray").length, `stray shots of ${cantrip.name}`).toBe(Number(set === "realms"));
  const damage = [];
  for (const face of [15, 20]) {
    const { usage } = await attack(cantrip, face);
    everyDie(FACE);
    damage.push({ [cantrip.name]: (await press("rollDamage", usage)).find(isRoll("damage")) });
  }
  expectCriticals(damage[1], damage[0], game);
}

/** Whichever of a blow's rolls takes a spared creature to 0, it is knocked out. */
async function spare(game) {
  const { hero, foe } = game;
  if (ana.actor(hero).items.some(({ identifier }) => identifier === "rage")) return;
  await ana.do(ana.api.declareNonLethal(ana.actor(hero)));
  const damage = await damageAfter(await attack(meleeWeapon(ana.actor(hero)), 15), game);
  for (const [name, message] of Object.entries(damage)) {
    await gm.do(foe.actor.applyDamage([{ value: 7, type: "force" }], { originatingMessage: gm.own(message) }));
    expect.soft(foe.actor.statuses.has("stable"), `knocked out by the ${name}`).toBe(true);
    await hurt(foe, 7, "healing");
  }
}

/** Half proficiency is not enough. */
async function help({ hero, ally }) {
  const skills = Object.entries(ana.actor(hero).system.skills);
  for (const isProficient of [true, false]) {
    const [skill] = skills.find(([, { value }]) => value >= 1 === isProficient);
    const helping = ana.do(ana.api.helpWithCheck(ana.actor(hero), ana.actor(ally), skill));
    await (isProficient ? helping : expect.soft(helping).rejects.toThrow(/proficien/));
  }
}

const OF_THE_SET = {
  async realms({ hero }) {
    await gm.do(gm.api.startSession());
    const { roll } = await attack(meleeWeapon(ana.actor(hero)), 2);
    faces(17);
    const [again] = await posted(() => ana.get(action("reroll"), ana.card(roll)).click());
    expect.soft(again.rolls[0].total - roll.rolls[0].total, "a 2 rerolled as 17").toBe(15);
  },

  async sylvania({ hero }) {
    const readying = ana.do(ana.api.readyAttacks(ana.actor(hero)));
    const hasExtra = ana.actor(hero).items.some(({ name }) => /Extra Attack/.test(name));
    await (hasExtra ? readying : expect.soft(readying).rejects.toThrow(/Extra Attack/));
    expect.soft(cards("readied").length, "readied attacks").toBe(Number(hasExtra));
  },

  async coromor(game, normal) {
    const { hero } = game;
    const hit = await attack(meleeWeapon(ana.actor(hero)), 15);
    await ana.click(action("makeCritical"), ana.card(hit.roll));
    expect.soft(ana.actor(hero).system.attributes.exhaustion).toBe(2);
    expectCriticals(await damageAfter(hit, game), normal, game);
    await gm.do(gm.actor(hero).update({ "system.attributes.exhaustion": 0 }));
    await spare(game);
    await help(game);
  },

  club() {},
};

export async function playAttacks(game) {
  const { hero, foe, ally, set } = game;
  const combat = await table.fight(
    [
      [hero, null],
      [foe, -5],
      [ally, -10],
    ],
    { start: false },
  );
  faces(15, 15);
  await posted(() => ana.actor(hero).rollInitiativeDialog());
  await gm.do(combat.startCombat());
  if (set === "realms") await ana.do(ana.api.fillSlot(ana.own(hero).combatant));
  expect(combat.combatant.tokenId).toBe(hero.id);

  await ana.target(foe);
  await fumble(game);
  await rage(game);
  const normal = await damageAfter(await attack(meleeWeapon(ana.actor(hero)), 15), game);
  expectCriticals(await damageAfter(await attack(meleeWeapon(ana.actor(hero)), 20), game), normal, game);
  await OF_THE_SET[set](game, normal);
  await shoot(game);
  await castCantrip(game);
  await surround(game);
}
