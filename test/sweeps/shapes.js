// A hero who can take a wolf's shape fights in it, and goes down in it.
import { expect } from "vitest";
import { ana, gm, table } from "../support/table.js";
import { cards, everyDie, hurt, isRoll, openQuestions, posted, press, refill, use } from "./playing.js";
import { shipped } from "./premades.js";

/** Wild Shape from its card, or Polymorph as its owner does it by dropping a beast on the sheet. */
async function changeShape({ hero, edition }, wolf) {
  const actor = ana.actor(hero);
  const wildShape = actor.items.find(({ identifier }) => identifier === "wild-shape");
  await refill(hero);
  await ana.select(hero);
  if (wildShape) {
    const [usage] = await use(wildShape.system.activities.getByType("transform")[0]);
    await press("transformActor", usage);
  } else if (actor.items.some(({ identifier }) => identifier === "polymorph")) {
    const { settings } = ana.CONFIG.DND5E.transformation.presets.polymorph;
    const preset = new ana.dnd5e.dataModels.settings.TransformationSetting({ ...settings, preset: "polymorph" });
    await posted(() => actor.transformInto(ana.own(wolf), preset, { renderSheet: false }));
  } else return false;
  expect(ana.actor(hero).isPolymorphed, `a shape of ${edition}`).toBe(true);
  return true;
}

async function fightInShape(game, wolf) {
  const { hero, set } = game;
  const original = gm.actor(hero);
  const whole = original.system.attributes.hp.value;
  if (!(await changeShape(game, wolf))) return;
  const bite = ana.actor(hero).items.getName("Bite");
  everyDie(12);
  expect.soft((await use(bite.system.activities.getByType("attack")[0])).some(isRoll("attack")), "a bite").toBe(true);

  const { value, temp } = gm.actor(hero).system.attributes.hp;
  // A beast's own hit points are lost whole. Where the hero keeps theirs, the blow takes the temporary ones and two more.
  await hurt(hero, (value === whole ? 0 : value) + (temp ?? 0) + 2);
  expect
    .soft({ asked: openQuestions(), falls: cards("fall").length }, `a shape is struck under ${set}`)
    .toEqual({ asked: [], falls: 0 });
  if (ana.actor(hero).isPolymorphed) await posted(() => ana.actor(hero).revertOriginalForm({ renderSheet: false }));
  expect(gm.actor(hero)).toBe(original);
  expect
    .soft(
      [...original.statuses].filter((id) => ["dead", "unconscious"].includes(id)),
      "after a shape",
    )
    .toEqual([]);
  expect.soft(original.system.attributes.hp.value, "hit points after a shape").toBeGreaterThanOrEqual(whole - 2);
}

/** A blow that goes through the shape and the hero's own hit points is one fall, of the hero. */
async function fallInShape(game, wolf) {
  const { hero, set } = game;
  const original = gm.actor(hero);
  await gm.do(original.update({ "system.attributes.hp": { value: 3, temp: 0 } }));
  if (!(await changeShape(game, wolf))) return;
  const shape = gm.actor(hero);
  const { value, temp } = shape.system.attributes.hp;
  const keepsOwn = shape.flags.dnd5e.transformOptions.keep.includes("hp");
  await hurt(hero, (keepsOwn ? 0 : value) + (temp ?? 0) + 5);
  if (ana.actor(hero).isPolymorphed) await posted(() => ana.actor(hero).revertOriginalForm({ renderSheet: false }));
  const state = () => ({
    hp: original.system.attributes.hp.value,
    out: original.statuses.has("unconscious"),
    asked: openQuestions().length,
  });
  expect.soft(state(), "after a fall in a shape").toEqual({ hp: 0, out: true, asked: Number(set === "coromor") });
  await hurt(hero, 9, "healing");
  expect.soft(state(), "healed after a fall in a shape").toEqual({ hp: 9, out: false, asked: 0 });
}

export async function playShapes(game) {
  const wolf = await table.actor(gm.game.actors.fromCompendium(await shipped(game.edition, "monster", "Wolf")));
  await fightInShape(game, wolf);
  if (["realms", "coromor"].includes(game.set)) await fallInShape(game, wolf);
}
