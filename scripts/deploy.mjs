// `npm run deploy -- <Foundry data folder>`: installs the built module where Foundry looks for modules.
import { homedir } from "node:os";
import { fileURLToPath } from "node:url";
import { findModulesFolder, readTypedPath, usualFolder } from "./deploy/find-folder.mjs";
import { install } from "./deploy/install.mjs";
import { Refusal } from "./deploy/refusal.mjs";

// npm runs a script in the project's folder, and says in INIT_CWD where the command was typed.
const cwd = process.env.INIT_CWD ?? process.cwd();
const machine = { platform: process.platform, env: process.env, home: homedir(), cwd };

try {
  // A path with spaces and no quotes arrives in pieces.
  const typed = process.argv.slice(2).join(" ");
  const folder = process.argv.length > 2 ? readTypedPath(typed, machine) : usualFolder(machine);
  const { title, target, linked } = install(fileURLToPath(new URL("..", import.meta.url)), findModulesFolder(folder));
  console.log(linked ? `${target} is this project, so Foundry has the new build already.` : `Installed in ${target}`);
  console.log(`Restart Foundry, open a dnd5e world, and tick ${title} in Manage Modules.`);
} catch (error) {
  if (!(error instanceof Refusal) && !error.syscall) throw error;
  console.error(`Not installed. ${error.message}`);
  process.exitCode = 1;
}
