// Runs the scenarios on the real dnd5e system. Arguments are passed on to vitest.
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";

const folder = process.env.DND5E_PATH;
const missing = folder && ["system.json", "dnd5e.mjs", "packs/_source"].find((path) => !existsSync(join(folder, path)));
if (!folder || missing) {
  console.error(folder ? `DND5E_PATH is ${folder}, which has no ${missing}.` : "DND5E_PATH is not set.");
  console.error(
    "Set it to a folder with the source code of dnd5e 5.3 (not an installed system, whose packs are compiled):",
  );
  console.error("  DND5E_PATH=../dnd5e npm run test:dnd5e");
  process.exit(1);
}

function node(...args) {
  const { status } = spawnSync(process.execPath, args, { stdio: "inherit", env: { ...process.env, REAL_DND5E: "1" } });
  if (status !== 0) process.exit(status ?? 1);
}

const filters = process.argv.slice(2);
if (!filters.length) node("--test", "--test-reporter=dot", "test/stand-in/smoke.test.mjs");
node("node_modules/vitest/vitest.mjs", "run", ...filters);
