// What clients send to the server, where the data behind it grows.
import { barrowWight } from "../test/fixtures/lore.js";
import { finish, kilobytes, meterLine, writesOf } from "./measure.mjs";
import { ALL_SETS, crowd, newTable } from "./scenes.mjs";

export async function bestiary(report) {
  const table = await newTable({ coromor: true }, { solo: true });
  const { gm } = table.seats;
  const kinds = Array.from({ length: 300 }, (_, index) => barrowWight({ name: `Wight ${index}` }));
  const entries = [];
  for (const actor of await gm.do(gm.scope.Actor.createDocuments(kinds)))
    entries.push(await gm.do(gm.api.enterInBestiary(actor, { analyzed: true, level: 4 })));
  if (new Set(entries).size !== kinds.length) throw new Error("Each monster should have its own entry");

  const sent = await meterLine(table);
  await gm.do(gm.api.openBestiary(entries[150]));
  const bytes = await sent(() => gm.fill('[data-field="tactics"]', "Waits in the dark, and goes for the lantern."));
  report(
    "Sent for one note in a bestiary of 300 entries",
    kilobytes(bytes),
    "at most 10 KB",
    bytes > 0 && bytes <= 10_000,
  );
  finish(table);
}

export async function turns(report) {
  const COUNT = 200;
  const table = await newTable(ALL_SETS, { solo: true });
  const { gm } = table.seats;
  await table.fight((await crowd(table, COUNT)).map((token, index) => [token, 1 + (index % 20)]));
  const sent = await meterLine(table);
  const { combat } = gm.game;
  async function playRound() {
    for (const combatant of combat.combatants.contents) {
      // The last slot fills itself.
      if (combat.combatant !== combatant || !combat.started) await gm.do(gm.api.fillSlot(combatant));
      await gm.do(combat.nextTurn());
    }
  }
  const bytes = [];
  for (let round = 1; round <= 5; round++) bytes.push((await sent(playRound)) / COUNT);
  if (combat.round < 5) throw new Error("Five rounds should have been played");
  const ratio = bytes[4] / bytes[0];
  const figure = `${ratio.toFixed(2)} × round 1 (${kilobytes(bytes[4])}, ${kilobytes(bytes[0])})`;
  report("Sent for a turn among 200 combatants in round 5", figure, "at most 1.20", ratio <= 1.2);
  finish(table);
}

export async function slots(report) {
  const writes = [];
  for (const count of [4, 200]) {
    const table = await newTable({});
    const { gm } = table.seats;
    await table.rules("initiative-slots");
    const combat = await table.fight((await crowd(table, count)).map((token, index) => [token, 1 + (index % 20)]));
    writes.push(await writesOf(table, () => gm.do(gm.api.fillSlot(combat.turns.at(-1)))));
    finish(table);
  }
  report("Writes to fill a slot", `${writes[1]} among 200, ${writes[0]} among 4`, "the same", writes[0] === writes[1]);
}
