// A hero's breather, and their night's sleep.
import { expect } from "vitest";
import {
  beginRest,
  cancelRest,
  exhaustion,
  finishRest,
  hitDice,
  hp,
  markSafe,
  rest,
  spendHitDie,
} from "../rules/rests/resting.js";
import { ana, gm } from "../support/table.js";
import { cards, confirmDialogs, everyDie } from "./playing.js";
import { shippedItem } from "./premades.js";

const usesOf = (hero) => gm.actor(hero).items.map(({ name, system }) => [name, system.uses?.spent]);

/** Days of food, as the system counts them. */
const rationsOf = (hero) =>
  gm
    .actor(hero)
    .items.filter(({ name }) => /^Rations/.test(name))
    .reduce((days, { system: { quantity, uses } }) => days + quantity * (uses.max || 1) - (uses.spent ?? 0), 0);

async function wearOut(hero) {
  const actor = gm.actor(hero);
  const used = actor.itemTypes.feat.filter(({ system }) => system.uses.max);
  await actor.update({ "system.attributes.hp.value": 1, "system.attributes.exhaustion": 1 });
  await gm.do(
    actor.updateEmbeddedDocuments(
      "Item",
      used.map(({ id }) => ({ _id: id, "system.uses.spent": 1 })),
    ),
  );
}

async function takeBreather(hero) {
  const before = { uses: usesOf(hero), dice: hitDice(hero) };
  await beginRest(ana, hero, "breather");
  everyDie(3);
  await spendHitDie(ana);
  await confirmDialogs();
  await finishRest(ana);
  expect.soft({ uses: usesOf(hero), dice: hitDice(hero) + 1 }, "after a breather").toEqual(before);

  for (let count = 2; count <= 6; count++) await rest(ana, hero, "breather");
  const isBackAfterAnHour = ({ system: { uses } }) => uses?.max && uses.recovery.some(({ period }) => period === "sr");
  const unrestored = gm.actor(hero).itemTypes.feat.filter((item) => isBackAfterAnHour(item) && item.system.uses.spent);
  expect
    .soft(
      unrestored.map(({ name }) => name),
      "what six breathers have not restored",
    )
    .toEqual([]);

  await beginRest(ana, hero, "long");
  await finishRest(ana);
  expect.soft(cards("rest-refused").length, "refusals of a night in the wild").toBe(1);
  if (ana.find(".application.rest")) await cancelRest(ana);
  await markSafe();
}

/** A dry day takes a gallon of what is carried, or else costs a level. No pack holds two gallons. */
async function goThirsty(hero) {
  await gm.do(gm.api.setDryGoing());
  const levels = [];
  for (let day = 0; day < 3; day++) {
    await gm.do(gm.game.time.advance(24 * 3600));
    levels.push(exhaustion(hero));
  }
  const hasDecanter = gm.actor(hero).items.some(({ name }) => name === "Decanter of Endless Water");
  const expected = hasDecanter ? ["0,0,0"] : ["1,2,3", "0,1,2"];
  expect.soft(expected, "exhaustion after three dry days").toContain(levels.join());
}

export async function playNight({ hero, set, edition, level, notices }) {
  const actor = gm.actor(hero);
  await wearOut(hero);
  if (set === "realms") await takeBreather(hero);
  if (!rationsOf(hero)) await gm.do(actor.createEmbeddedDocuments("Item", [await shippedItem(edition, "Rations")]));
  await gm.do(actor.itemTypes.class[0].update({ "system.hd.spent": level }));
  const food = rationsOf(hero);
  notices.module.length = 0;

  await rest(ana, hero, "long");
  const armor = actor.system.attributes.ac.equippedArmor;
  const allDice = edition === 2024 || ["realms", "sylvania"].includes(set);
  expect
    .soft(
      { hp: hp(hero), dice: hitDice(hero), exhaustion: exhaustion(hero), eaten: food - rationsOf(hero) },
      "after a night",
    )
    .toEqual({
      hp: actor.system.attributes.hp.effectiveMax,
      dice: allDice ? level : Math.max(1, Math.floor(level / 2)),
      exhaustion: set === "sylvania" && armor?.system.weight.value > 20 ? 1 : 0,
      eaten: Number(set === "coromor"),
    });
  if (set === "coromor") await goThirsty(hero);
}
