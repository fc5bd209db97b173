// The worlds that the benchmark measures. Each has a GM and a player online, or with `solo` one GM who draws nothing.
import { fileURLToPath } from "node:url";
import { fighter, goblin, rogue } from "../test/fixtures/creatures.js";
import { ofMithril, plate } from "../test/fixtures/equipment.js";
import { potion } from "../test/fixtures/items.js";
import { redVial } from "../test/fixtures/lore.js";
import { NO_DIALOG, Table } from "../test/support/table.js";

const COLUMNS = 45;

export const ALL_SETS = { realms: true, sylvania: true, coromor: true, club: true };

class SoloTable extends Table {
  environmentFor(userId) {
    return { ...super.environmentFor(userId), solo: true };
  }
}

/** With `sets: null` a module that does nothing stands in, as the stand-in checks more for any module at all. */
export async function newTable(sets, { solo = false } = {}) {
  const table = new (solo ? SoloTable : Table)(
    sets ? {} : { module: fileURLToPath(new URL("idle-module", import.meta.url)) },
  );
  await table.reset();
  const { gm, ana } = table.seats;
  if (solo) ana.discard();
  if (sets) await gm.do(gm.api.configure({ sets }));
  return table;
}

/** Adds unlinked goblins, two squares apart, until the scene has `count` tokens. */
export async function crowd(table, count) {
  const { gm } = table.seats;
  const { scene } = gm.canvas;
  const base = gm.game.actors.getName("Goblin") ?? (await table.actor(goblin()));
  const data = (await base.getTokenDocument()).toObject();
  const first = scene.tokens.size;
  const spot = (index) => ({ x: 200 * (index % COLUMNS), y: 300 + 200 * Math.floor(index / COLUMNS) });
  const tokens = Array.from({ length: count - first }, (_, index) => ({ ...data, ...spot(first + index) }));
  return gm.do(scene.createEmbeddedDocuments("Token", tokens));
}

/** A player's fighter, in her turn of a fight, has targeted a goblin. Her ally flanks it with her, or stands off. */
export async function melee(sets, tokens, { flanked = true, solo = false, messages = 0 } = {}) {
  const table = await newTable(sets, { solo });
  const { gm, ana } = table.seats;
  const roller = solo ? gm : ana;
  const hero = await table.place(fighter(), { owner: ana, at: [0, 0] });
  const foe = await table.place(goblin(), { at: [1, 0] });
  const ally = await table.place(rogue(), { owner: ana, at: [flanked ? 2 : 3, 0] });
  await crowd(table, tokens);
  const combat = await table.fight([
    [hero, 20],
    [foe, 10],
    [ally, 5],
  ]);
  if (!combat.started) await gm.do(gm.api.fillSlot(combat.turns[0]));
  await roller.target(foe);

  const activity = roller.activity(hero, "Longsword");
  async function strike() {
    // A hit with no fumble, critical or explosion. The system alone rolls with advantage too, so that the dice are the same.
    table.dice.queue.splice(0, Infinity, 15, 15);
    await roller.do(activity.rollAttack({ advantage: flanked && !sets }, { ...NO_DIALOG }));
    table.dice.queue.splice(0, Infinity, 5);
    await roller.do(activity.rollDamage({}, { ...NO_DIALOG }));
  }
  // The chat holds the attacks of earlier rounds, ten to a round.
  for (let round = 2; gm.game.messages.size < messages; round++) {
    for (let count = 0; count < 10; count++) await strike();
    for (const next of [foe, ally, hero]) {
      await gm.do(combat.nextTurn());
      if (combat.combatant?.token !== next) await gm.do(gm.api.fillSlot(next.combatant));
    }
    if (combat.round !== round) throw new Error(`The combat should be in round ${round}`);
  }
  /** Keeps the chat at one length, outside the time that is measured. */
  const clearChat = () => gm.do(gm.scope.ChatMessage.deleteDocuments([...gm.game.messages.keys()].slice(messages)));
  return { table, strike, clearChat, hero: roller.own(hero), foe: roller.own(foe) };
}

/** Fills the chat up to `count` messages with copies of those that it has, and has everyone join again. */
export async function fillChat(table, count) {
  const messages = table.world.data.documents.ChatMessage;
  const samples = [...messages];
  const copies = Array.from({ length: count - messages.length }, (_, index) => ({
    ...samples[index % samples.length],
    _id: `copy${count + index}`.padEnd(16, "x"),
  }));
  messages.unshift(...copies);
  for (const seat of table.online) {
    seat.disconnect();
    await seat.join();
  }
}

const idOf = (kind, index) => `${kind}${index}`.padEnd(16, "x");

/** Stores 50 characters and 450 monsters, and 2,000 unlinked tokens of those on 20 scenes that nobody views. */
export async function storeLargeWorld(table) {
  const { gm, ana } = table.seats;
  const gear = [potion(), redVial(), ofMithril(plate())];
  await table.actor(fighter({ items: [...fighter().items, ...gear] }), { owner: ana });
  await table.place(goblin({ items: [...goblin().items, potion()] }));
  await gm.leave();

  const { documents } = table.world.data;
  const [hero, monster] = documents.Actor;
  const [scene] = documents.Scene;
  const token = scene.tokens.pop();
  const copy = (source, changes) => structuredClone({ ...source, ...changes });
  for (let index = 2; index < 500; index++)
    documents.Actor.push(copy(index % 10 ? monster : hero, { _id: idOf("actor", index) }));
  const monsters = documents.Actor.filter(({ type }) => type === "npc");
  for (let map = 0; map < 20; map++) {
    const tokens = Array.from({ length: 100 }, (_, index) =>
      copy(token, {
        _id: idOf("token", index),
        actorId: monsters[(100 * map + index) % monsters.length]._id,
        x: 100 * index,
      }),
    );
    documents.Scene.push(copy(scene, { _id: idOf("scene", map), active: false, tokens }));
  }
}

/** A hundred rules of a table's own. Ten are about attacks, and one of those holds for a melee attack on level ground. */
export function ownRules() {
  const ranged = (v) => ({ k: "attack.ranged", v });
  const above = (v) => ({ k: "target.feetBelow", o: "gte", v });
  const bonus = [{ do: "bonus", formula: "1" }];
  const kinds = [
    (index) => ({ when: "before-attack", if: [ranged(index % 20 === 10), above(index / 2)], then: bonus }),
    ...Array(3).fill(() => ({ when: "falls", then: [{ do: "exhaustion", levels: 1 }] })),
    ...Array(3).fill((index) => ({
      when: "uses-item",
      if: [{ k: "item.identifier", v: `item-${index}` }],
      then: [{ do: "refuse" }],
    })),
    ...Array(3).fill(() => ({ text: "A few lines for the handout." })),
  ];
  return Array.from({ length: 100 }, (_, index) => ({
    id: `world.rule-${index}`,
    name: `Rule ${index}`,
    ...kinds[index % kinds.length](index),
  }));
}
