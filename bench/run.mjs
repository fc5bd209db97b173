// `npm run bench`: measures the module against its budgets, on the real dnd5e if DND5E_PATH is set.
// Arguments pick measurements by name, as in `npm run bench -- start-up turns`.
import { fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";

if (process.env.DND5E_PATH) process.env.REAL_DND5E = "1";
const attacks = await import("./attacks.mjs");
const { listeners, size, startUp } = await import("./start-up.mjs");
const { bestiary, slots, turns } = await import("./traffic.mjs");

const MEASUREMENTS = {
  "start-up": startUp,
  bestiary,
  turns,
  ...attacks.ATTACK_ROWS,
  "own-rules": attacks.withOwnRules,
  positions: attacks.positions,
  chat: attacks.chat,
  slots,
  listeners,
  size,
};

function report(what, figure, budget, holds) {
  console.log(`${holds ? "ok  " : "OVER"} ${what}: ${figure}; budget: ${budget}`);
  if (!holds) process.exitCode = 1;
}

const known = Object.keys(MEASUREMENTS);
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no measurement "${unknown}". Choose from: ${known.join(", ")}.`);
  process.exit(1);
}

/** Each measurement has a process of its own, because the worlds of earlier ones stay in memory and slow it down. */
async function measureAll() {
  const system = process.env.DND5E_PATH
    ? "the real dnd5e"
    : "the miniature system (set DND5E_PATH for figures that count)";
  console.log(`On ${system}; Node ${process.versions.node}; ${cpus().length} × ${cpus()[0].model}\n`);
  for (const name of names) {
    const child = fork(new URL(import.meta.url), [name], { execArgv: [...process.execArgv, "--expose-gc"] });
    const [code] = await once(child, "exit");
    if (code !== 0) process.exitCode = 1;
  }
}

if (process.send) await MEASUREMENTS[names[0]](report);
else await measureAll();
