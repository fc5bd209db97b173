// Every consequence can be undone, and none is left half done by a GM whose tab closes.
// SWEEP=1 cuts the GM off after each write in turn, with and without a second GM to take over.
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { gm, secondGM, table } from "../support/table.js";
import { CONSEQUENCES } from "./consequence-cases.js";
import { chatOf, stateOf } from "./digest.js";

const UNDO = '.chat-log [data-hr-action="undo"]';

/** Without SWEEP only these are cut off, and only halfway, as each cut costs a new client. */
const ALWAYS_CUT = ["a rite's end", "a third failed save in secret", "the market's last potion", "thirst", "a fall"];

const digestOf = (seat) => ({ state: stateOf(seat), chat: chatOf(seat) });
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
  Promise.resolve(deed(host)).catch(() => {});
  await table.settle();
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
    const seats = table.online;
    const world = structuredClone(table.world.data);
    const before = digestOf(gm);
    const earlier = undoable();

    table.world.writes.length = 0;
    await perform(deed, gm);
    const whole = digestOf(gm);
    const writes = writesOfGM();
    expect(whole).not.toEqual(before);

    const cards = undoable().filter((id) => !earlier.includes(id));
    expect.soft(cards, "cards with Undo").not.toEqual([]);
    for (const id of cards.toReversed()) if (undoable().includes(id)) await gm.click(UNDO, gm.card({ id }));
    // The fight's end is Foundry's, and stays.
    const fight = whole.state.fight && before.state.fight;
    // So does the clock, and with it the last day that has been drunk for.
    const settings = { ...before.state.settings, dryGoing: whole.state.settings?.dryGoing };
    const undone = { ...before.state, fight, settings, notices: [] };
    expect.soft({ ...stateOf(gm), notices: gm.notices }, "after Undo").toEqual(undone);

    const everyCut = Array.from({ length: writes }, (_write, index) => [
      [index + 1, gm],
      [index + 1, secondGM],
    ]).flat();
    const oneCut = ALWAYS_CUT.includes(name) ? [[Math.ceil(writes / 2), gm]] : [];
    for (const [count, host] of process.env.SWEEP ? everyCut : oneCut) {
      await restore(world, [...seats, host]);
      cutOffAfter(count);
      await perform(deed, gm);
      const when = `cut off after write ${count} of ${writes}, with ${host.name} to carry on`;
      expect(gm.online, when).toBe(false);
      await host.join();
      if (isDeepStrictEqual(digestOf(host), before)) await perform(deed, host);
      expect.soft(digestOf(host), when).toEqual(whole);
    }
  },
);
