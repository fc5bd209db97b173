// Everything else on a hero's sheet: features, spells, reactions, summons and a potion.
import { expect } from "vitest";
import { ana, gm, table } from "../support/table.js";
import { everyDie, hurt, isRoll, openQuestions, press, refill, replace, use } from "./playing.js";
import { shipped, shippedItem } from "./premades.js";

export const SETS = ["realms", "sylvania", "coromor", "club"];

const isSpecial = ({ type, activation }) => ["summon", "transform"].includes(type) || activation.type === "reaction";

/** Every feature under every set. Plain spells are so many that each set takes a quarter of them. */
function activitiesOf(actor, set) {
  const usable = (item) => item.system.activities.filter(({ canUse, type }) => canUse && type !== "order");
  const spells = actor.itemTypes.spell.filter(({ flags }) => !flags.dnd5e?.cachedFor).flatMap(usable);
  const share = spells.filter((activity, index) => isSpecial(activity) || SETS[index % SETS.length] === set);
  return [...actor.itemTypes.feat.flatMap(usable), ...share].filter(({ type }) => type !== "transform");
}

/** Each roll's first die shows its highest face, and the rest show 1. */
function rollHighThenLow() {
  const draws = [0];
  ana.CONFIG.Dice.randomUniform = () => draws.pop() ?? 0.999;
}

function expectExplosions(messages, { set }, name) {
  for (const { rolls, flags } of messages.filter(
    (message) => isRoll("damage")(message) || isRoll("healing")(message),
  )) {
    const roll = rolls.find(({ dice }) => dice.length);
    const die = roll?.dice[0];
    if (!die || die.results[0]?.result !== die.faces || /sorcerous/i.test(name)) continue;
    const isDamage = flags.dnd5e.roll.type === "damage" && !(roll.options.type in ana.CONFIG.DND5E.healingTypes);
    const explodes = set === "realms" && isDamage && !roll.options.isCritical;
    expect.soft(!!die.results[0].exploded, `${name} explodes: ${roll.formula}`).toBe(explodes);
  }
}

async function dismissSummons({ hero, set }, name) {
  for (const token of gm.canvas.scene.tokens.filter(({ actor }) => actor?.flags.dnd5e?.summon)) {
    const { hp } = token.actor.system.attributes;
    if (hp?.value) await hurt(token, hp.value + (hp.temp ?? 0));
    expect.soft(openQuestions(), `questions when the creature of ${name} drops under ${set}`).toEqual([]);
    await gm.do(token.delete());
  }
  await ana.do(ana.actor(hero).endConcentration());
}

async function useActivity(game, { id, item: { id: itemId } }) {
  const { hero, set, notices } = game;
  await refill(hero);
  const activity = ana.actor(hero).items.get(itemId)?.system.activities.get(id);
  if (!activity) return;
  const name = `${activity.item.name} (${activity.name})`;
  if (activity.type === "attack") everyDie(4);
  else rollHighThenLow();
  const messages = await use(activity);
  const [usage] = messages;
  if (usage && ["attack", "save"].includes(activity.type) && ana.find('[data-action="rollDamage"]', ana.card(usage))) {
    rollHighThenLow();
    messages.push(...(await press("rollDamage", usage)));
  }
  const refusals = notices.system.splice(0);
  expect.soft(notices.module.splice(0), `what the rules say against ${name}`).toEqual([]);
  expect.soft(messages.length + refusals.length, `cards of ${name}`).toBeGreaterThan(0);
  expect
    .soft(
      table.takeErrors().map(({ stack }) => stack),
      `errors of ${name}`,
    )
    .toEqual([]);
  expectExplosions(messages, game, name);

  if (usage && ["realms", "coromor"].includes(set)) {
    const isReaction = usage.getAssociatedActivity()?.activation.type === "reaction";
    expect.soft(ana.api.turnRecord(hero).reaction, `a reaction is left after ${name}`).toBe(!isReaction);
    if (isReaction) await gm.do(gm.api.setReaction(hero, true));
  }
  await dismissSummons(game, name);
  await gm.do(gm.scope.ChatMessage.deleteDocuments([...gm.game.messages.keys()]));
}

async function drink({ hero, set, edition }) {
  const [potion] = await ana.do(
    ana.actor(hero).createEmbeddedDocuments("Item", [await shippedItem(edition, "Potion of Healing")]),
  );
  const [activity] = potion.system.activities.contents;
  expect.soft(activity.activation.type, "a potion's cost").toBe(set === "club" ? "action" : "bonus");
  everyDie(1);
  const healing = (await use(activity)).find(isRoll("healing"));
  expect.soft(healing.rolls[0].total, "a potion's healing").toBe(set === "club" ? 10 : 4);
}

export async function playFeatures(game) {
  const { hero, set, edition } = game;
  const wolf = await shipped(edition, "monster", "Wolf");
  // What a person does with the mouse: picks a beast from the browser, and a square for a summoned creature.
  replace(ana.dnd5e.applications.CompendiumBrowser, "selectOne", async () => wolf.uuid);
  replace(ana.dnd5e.canvas.TokenPlacement, "place", async ({ tokens }) =>
    tokens.slice(0, 1).map((prototypeToken) => ({
      prototypeToken,
      x: 0,
      y: 900,
      elevation: 0,
      rotation: 0,
      index: { total: 0, unique: 0 },
    })),
  );
  replace(ana.CONFIG.Dice, "randomUniform", ana.CONFIG.Dice.randomUniform);

  for (const activity of activitiesOf(ana.actor(hero), set)) await useActivity(game, activity);
  await drink(game);
}
