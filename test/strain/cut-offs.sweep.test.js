// Every consequence can be undone without leaving a button behind, and none is left half done by a GM whose tab closes.
// SWEEP=1 cuts the GM off after each write in turn, with and without a second GM to take over.
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { ben, gm, secondGM, table } from "../support/table.js";
import { CONSEQUENCES } from "./consequence-cases.js";
import { buttonsInChat, chatOf, stateOf } from "./digest.js";

const UNDO = '.chat-log [data-hr-action="undo"]';

/** Without SWEEP only these are cut off, and only halfway, as each cut costs a new client. */
const ALWAYS_CUT = ["a rite's end", "a third failed save in secret", "the market's last potion"];

/** What Undo leaves, by its path in the state: turns and time that have passed, and what follows from those. */
const KEPT = {
  "a rush": /^fight.turn/,
  "a rush from a slot": /^fight.flags.slots/,
  "you first": /^fight.flags.actedFirst/,
  "exhaustion that lands when the fight ends": /^fight|exhaustionDue/,
  "a fall and the turn that follows": /^fight.turn/,
  thirst: /^settings.dryGoing/,
  // The creature keeps its blank page in the bestiary.
  "an analysis": /^settings.beast(?!0.number)/,
};

const without = (state, kept) => Object.fromEntries(Object.entries(state).filter(([path]) => !kept?.test(path)));
const digestOf = (seat, kept) => ({ state: without(stateOf(seat), kept), chat: chatOf(seat) });
const writesOfGM = () => table.world.writes.filter(({ userId }) => userId === gm.id).length;
const undoable = () => gm.all(UNDO).map((button) => button.closest("[data-message-id]").dataset.messageId);

async function restore(world, seats) {
  for (const seat of table.online) seat.disconnect();
  table.world.data = structuredClone(world);
  for (const seat of seats) await seat.join();
  table.world.writes.length = 0;
}

/** Not awaited, as its client may be about to go. A refusal shows in what comes of it. */
async function perform(deed, host) {
  for (const step of [deed].flat()) {
    Promise.resolve(step(host)).catch(() => {});
    await table.settle();
  }
  table.dice.queue.length = 0;
}

/** The tab closes when this many of its writes are stored, before it hears of the last. */
function cutOffAfter(count) {
  table.world.failWrite = ({ userId }) => {
    if (userId !== gm.id || writesOfGM() + 1 < count) return false;
    table.world.failWrite = null;
    setImmediate(() => gm.discard());
    return false;
  };
}

test.for(Object.keys(CONSEQUENCES))(
  "%s is whole or can be done again, and can be undone",
  { timeout: 600_000 },
  async (name) => {
    const deed = await CONSEQUENCES[name]();
    await ben.join();
    const seats = table.online;
    const world = structuredClone(table.world.data);
    const kept = KEPT[name];
    const before = digestOf(gm, kept);
    const earlier = undoable();
    const offered = seats.map(buttonsInChat);

    table.world.writes.length = 0;
    await perform(deed, gm);
    // The end of a rusher's turn is a step of its own, which anyone can take again.
    const apart = name.startsWith("a rush") ? kept : undefined;
    const whole = digestOf(gm, apart);
    const writes = writesOfGM();
    expect(digestOf(gm, kept)).not.toEqual(before);

    const cards = undoable().filter((id) => !earlier.includes(id));
    for (const id of cards.toReversed()) if (undoable().includes(id)) await gm.click(UNDO, gm.card({ id }));
    const undone = without(stateOf(gm), kept);
    expect.soft({ ...undone, notices: gm.notices }, "after Undo").toEqual({ ...before.state, notices: [] });
    for (const [index, seat] of seats.entries()) {
      const left = buttonsInChat(seat).filter((button) => !offered[index].includes(button));
      expect.soft(left, `buttons that ${seat.name} has after Undo and did not have before`).toEqual([]);
    }

    /** Resolves to false if the deed has too few writes to be cut off there. */
    async function tryCut(count, host) {
      await restore(world, [...seats, host]);
      cutOffAfter(count);
      await perform(deed, gm);
      if (gm.online) return false;
      await host.join();
      if (isDeepStrictEqual(digestOf(host, kept), before)) await perform(deed, host);
      expect.soft(digestOf(host, apart), `cut off after write ${count}, with ${host.name} to carry on`).toEqual(whole);
      return true;
    }
    if (ALWAYS_CUT.includes(name)) expect(await tryCut(Math.ceil(writes / 2), gm)).toBe(true);
    for (const host of process.env.SWEEP ? [gm, secondGM] : []) {
      let cuts = 0;
      while (await tryCut(cuts + 1, host)) cuts++;
      expect(cuts).toBeGreaterThan(0);
    }
  },
);
