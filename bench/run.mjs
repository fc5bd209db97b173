// `npm run bench`: measures the module against its budgets, on the real dnd5e if DND5E_PATH is set.
// An argument picks the measurements whose name contains it.
import { readFileSync } from "node:fs";
import { cpus } from "node:os";
import { gzipSync } from "node:zlib";

if (process.env.DND5E_PATH) process.env.REAL_DND5E = "1";
const { compare, repeat } = await import("./measure.mjs");
const { ALL_SETS, crowd, fillChat, melee, newTable } = await import("./scenes.mjs");

const ms = (time) => `${time.toPrecision(3)} ms`;
const listeners = ({ seats: { ana } }) =>
  Object.entries(ana.Hooks.events).flatMap(([name, list]) => list.map(() => name));

async function writesOf(table, work) {
  table.world.writes.length = 0;
  await work();
  return table.world.writes.length;
}

function finish(...tables) {
  for (const table of tables) {
    const [error] = table.takeErrors();
    if (error) throw error;
    for (const seat of table.online) seat.discard();
  }
}

async function compareAttacks(position) {
  const [alone, ours] = [await melee(null, 200, position), await melee(ALL_SETS, 200, position)];
  const { base, other, ratio } = await compare(alone.strike, ours.strike, {
    pairs: 401,
    warmUp: 60,
    between: () => Promise.all([alone.clearChat(), ours.clearChat()]),
  });
  const writes = [await writesOf(alone.table, alone.strike), await writesOf(ours.table, ours.strike)];
  finish(alone.table, ours.table);
  return { ratio, writes, figure: `${ratio.toFixed(3)} × dnd5e alone (${ms(other)}, ${ms(base)})` };
}

const MEASUREMENTS = {
  async attack(report) {
    const { figure, ratio, writes } = await compareAttacks({ flanked: false });
    report("Attack and damage, all sets on, 200 tokens", figure, "at most 1.10", ratio <= 1.1);
    report("Its database writes", `${writes[1]}, and ${writes[0]} for dnd5e alone`, "no more", writes[1] <= writes[0]);
  },

  async flanked(report) {
    const { figure, writes } = await compareAttacks({ flanked: true });
    report("The same when flanking gives advantage, and the card says so", figure);
    report("Its database writes", `${writes[1]}, and ${writes[0]} for dnd5e alone`, "no more", writes[1] <= writes[0]);
  },

  async positions(report) {
    const TIMES = 20;
    const [alone, small, large] = [
      await melee(null, 200),
      await melee({ club: true, coromor: true }, 200),
      await melee({ club: true, coromor: true }, 2000),
    ];
    const decide = ({ table, hero, foe }) =>
      repeat(TIMES, () => {
        const { api } = table.seats.ana;
        if (!api.flankingAllies(hero, foe).length || !api.isPressured(foe))
          throw new Error("The goblin should be flanked and pressured");
      });
    const share = await compare(alone.strike, decide(small), { between: alone.clearChat });
    report(
      "Deciding flanking and pressuring, 200 tokens",
      `${(share.ratio / TIMES).toFixed(3)} × the system's rolls (${ms(share.other / TIMES)})`,
      "under 0.1",
      share.ratio / TIMES < 0.1,
    );
    const growth = await compare(decide(small), decide(large));
    report("The same with 2,000 tokens", `${growth.ratio.toFixed(1)} × as long`, "at most 10", growth.ratio <= 10);
    const moves = await writesOf(small.table, () => small.table.seats.ana.do(small.hero.update({ y: 100 })));
    report("Writes when a token moves", `${moves}`, "the move alone", moves === 1);
    finish(alone.table, small.table, large.table);
  },

  async listeners(report) {
    const [alone, ours] = [await newTable(null), await newTable({})];
    const idle = listeners(ours);
    const { gm } = ours.seats;
    await gm.do(gm.api.configure({ sets: ALL_SETS }));
    await gm.do(gm.api.configure({ sets: Object.fromEntries(Object.keys(ALL_SETS).map((set) => [set, false])) }));
    const left = listeners(ours).length - idle.length;
    const own = idle.length - listeners(alone).length;
    report("Rules' listeners with all sets off", `${left} (the module itself keeps ${own})`, "none", left === 0);
    finish(alone, ours);
  },

  async slots(report) {
    const writes = [];
    for (const count of [4, 200]) {
      const table = await newTable({});
      const { gm } = table.seats;
      await table.rules("initiative-slots");
      const combat = await table.fight((await crowd(table, count)).map((token, index) => [token, 1 + (index % 20)]));
      writes.push(await writesOf(table, () => gm.do(gm.api.fillSlot(combat.turns.at(-1)))));
      finish(table);
    }
    report(
      "Writes to fill a slot",
      `${writes[1]} among 200, ${writes[0]} among 4`,
      "the same",
      writes[0] === writes[1],
    );
  },

  async chat(report) {
    const draws = [];
    for (const count of [500, 5000]) {
      const { table, strike } = await melee(ALL_SETS, 3);
      await strike();
      await fillChat(table, count);
      const cards = table.seats.ana.game.messages.contents.slice(-2);
      draws.push({ table, draw: repeat(3, () => Promise.all(cards.map((message) => message.renderHTML()))) });
    }
    const { ratio } = await compare(draws[0].draw, draws[1].draw);
    report("Drawing a card among 5,000 messages", `${ratio.toFixed(2)} × among 500`, "at most 1.10", ratio <= 1.1);
    finish(...draws.map(({ table }) => table));
  },

  size(report) {
    const bytes = gzipSync(readFileSync(new URL("../dist/house-rules-5e.mjs", import.meta.url))).length;
    report("The script, gzipped", `${(bytes / 1000).toFixed(1)} KB`, "at most 100 KB", bytes <= 100_000);
  },
};

const system = process.env.DND5E_PATH
  ? "the real dnd5e"
  : "the miniature system (set DND5E_PATH for figures that count)";
console.log(`On ${system}; Node ${process.versions.node}; ${cpus().length} × ${cpus()[0].model}\n`);
for (const [name, measure] of Object.entries(MEASUREMENTS)) {
  if (!name.includes(process.argv[2] ?? "")) continue;
  await measure((what, figure, budget, holds) => {
    if (!budget) return console.log(`     ${what}: ${figure}`);
    console.log(`${holds ? "ok  " : "OVER"} ${what}: ${figure}; budget: ${budget}`);
    if (!holds) process.exitCode = 1;
  });
}
