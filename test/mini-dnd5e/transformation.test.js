// What changing shape does, in the miniature and in the real system.
import { expect, test } from "vitest";
import { fighter, goblin, monster } from "../fixtures/creatures.js";
import { revert, transform } from "../support/shapes.js";
import { ana, gm, table } from "../support/table.js";

const cat = () => monster("Cat", { cr: 0, kind: "beast", scores: [3, 15, 10, 3, 12, 7], hp: 2, ac: 12, items: [] });
const hp = (actor) => actor.system.attributes.hp;

test("a linked actor's shape is a second actor with its flags, and a GM's revert deletes it with all it gained", async () => {
  const token = await table.place(fighter({ "flags.world.mark": 1 }), { owner: ana });
  const ilsa = token.actor;
  const shape = await transform(gm, token, cat());
  expect(token.actor).toBe(shape);
  expect([token.name, shape.type, hp(shape).value, hp(shape).max]).toEqual(["Ilsa (Cat)", "character", 2, 2]);
  expect(shape.flags).toMatchObject({ world: { mark: 1 }, dnd5e: { originalActor: ilsa.id, isPolymorphed: true } });
  expect(shape.items.map(({ name }) => name)).toEqual(["Fighter", "Second Wind"]);

  await gm.do(shape.update({ "flags.world.mark": 2, "system.attributes.hp.value": 1 }));
  expect(await revert(gm, token)).toBe(ilsa);
  expect([token.actor, token.name, gm.game.actors.size]).toEqual([ilsa, "Ilsa", 1]);
  expect([hp(ilsa).value, ilsa.flags.world.mark]).toEqual([44, 1]);
});

test("kept hit points come back, and a player's revert leaves the shape in the world", async () => {
  const token = await table.place(fighter(), { owner: ana });
  const shape = await transform(ana, token, cat(), { keepHP: true, tempHP: 5 });
  expect(hp(shape)).toMatchObject({ value: 44, max: 44, temp: 5 });
  await ana.do(shape.update({ "system.attributes.hp": { value: 30, temp: 2 } }));
  const ilsa = await revert(ana, shape);
  expect(hp(ilsa)).toMatchObject({ value: 30, temp: 2 });
  expect([token.actorId, gm.own(shape).isPolymorphed]).toEqual([ilsa.id, false]);
  expect(gm.own(shape).flags.dnd5e.originalActor).toBe(ilsa.id);
});

test("an unlinked token's actor is rewritten, and its revert is a new token that keeps the place in the fight", async () => {
  const token = await table.place(goblin());
  const combat = await table.fight([[token, 10]]);
  await gm.do(token.actor.update({ "system.attributes.hp.value": 6 }));
  const items = token.actor.items.map(({ name }) => name);
  const shape = await transform(gm, token, cat());
  await ana.leave();
  await ana.join();
  for (const actor of [shape, ana.actor(token)])
    expect([actor.name, actor.isPolymorphed, hp(actor).value, actor.items.size]).toEqual(["Goblin (Cat)", true, 2, 0]);

  const back = await revert(gm, token);
  expect([back.token.name, back.isPolymorphed, hp(back).value]).toEqual(["Goblin", false, 6]);
  expect(back.items.map(({ name }) => name)).toEqual(items);
  expect(back.token.id).not.toBe(token.id);
  expect(combat.combatant.token).toBe(back.token);
});
