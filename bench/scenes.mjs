// The worlds that the benchmark measures. Each has a GM and a player online.
import { fileURLToPath } from "node:url";
import { fighter, goblin, rogue } from "../test/fixtures/creatures.js";
import { NO_DIALOG, Table } from "../test/support/table.js";

const COLUMNS = 45;

export const ALL_SETS = { realms: true, sylvania: true, coromor: true, club: true };

/** With `sets: null` a module that does nothing stands in, as the stand-in checks more for any module at all. */
export async function newTable(sets) {
  const table = new Table(sets ? {} : { module: fileURLToPath(new URL("idle-module", import.meta.url)) });
  await table.reset();
  const { gm } = table.seats;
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
export async function melee(sets, tokens, { flanked = true } = {}) {
  const table = await newTable(sets);
  const { gm, ana } = table.seats;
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
  await ana.target(foe);

  const activity = ana.activity(hero, "Longsword");
  async function strike() {
    // A hit with no fumble, critical or explosion. The system alone rolls with advantage too, so that the dice are the same.
    table.dice.queue.splice(0, Infinity, 15, 15);
    await ana.do(activity.rollAttack({ advantage: flanked && !sets }, { ...NO_DIALOG }));
    table.dice.queue.splice(0, Infinity, 5);
    await ana.do(activity.rollDamage({}, { ...NO_DIALOG }));
  }
  /** Keeps the chat at one length, outside the time that is measured. */
  const clearChat = () => gm.do(gm.scope.ChatMessage.deleteDocuments([...gm.game.messages.keys()]));
  return { table, strike, clearChat, hero: ana.own(hero), foe: ana.own(foe) };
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
