// `npm run bench`: measures the module against its budgets, on the real dnd5e if DND5E_PATH is set.
// Arguments pick measurements by name, as in `npm run bench -- start-up turns`.
import { cpus } from "node:os";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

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

setFlagsFromString("--expose-gc");
globalThis.gc = runInNewContext("gc");

const system = process.env.DND5E_PATH
  ? "the real dnd5e"
  : "the miniature system (set DND5E_PATH for figures that count)";
console.log(`On ${system}; Node ${process.versions.node}; ${cpus().length} × ${cpus()[0].model}\n`);
for (const name of names) await MEASUREMENTS[name](report);
