// From what a person typed, or from nothing, to Foundry's Data/modules folder.
import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { Refusal } from "./refusal.mjs";

const HOW = `Name Foundry's user data folder, which holds Config, Data and Logs:
  npm run deploy -- "/path/to/FoundryVTT"
Foundry shows it as User Data Path, under Configure on its setup screen.`;

const isFolder = (path) => existsSync(path) && statSync(path).isDirectory();

/** Undoes what a shell may have left in a path: quotes, `~`, `%VARIABLES%` and escaped spaces. */
export function readTypedPath(typed, { cwd, home, env }) {
  if (typed && isFolder(resolve(cwd, typed))) return resolve(cwd, typed);
  const path = typed
    .trim()
    .replace(/^["'“‘]+|["'”’]+$/g, "")
    .replace(/^~(?=$|[\\/])/, () => home)
    .replace(/%(\w+)%/g, (text, name) => env[name] ?? env[name.toUpperCase()] ?? text)
    .replaceAll("\\ ", " ");
  if (!path) throw new Refusal(`The folder's name is empty.\n${HOW}`);
  return resolve(cwd, path);
}

/** When the user data has been moved, the usual folder keeps an options file that says where to. */
function movedTo(folder) {
  try {
    return JSON.parse(readFileSync(join(folder, "Config/options.json"), "utf8")).dataPath;
  } catch {
    return undefined;
  }
}

export function usualFolder({ platform, env, home }) {
  const parents = {
    win32: [env.LOCALAPPDATA || join(home, "AppData/Local")],
    darwin: [join(home, "Library/Application Support")],
  }[platform] ?? [env.XDG_DATA_HOME || join(home, ".local/share"), home];
  const candidates = parents.map((parent) => join(parent, "FoundryVTT"));
  const folder = candidates.find(isFolder);
  if (!folder) throw new Refusal(`Foundry's data is not in its usual place, ${candidates[0]}.\n${HOW}`);
  return resolve(folder, movedTo(folder) || ".");
}

/** Foundry makes `modules`, `systems` and `worlds` on its first run. A `modules` alone could be anything's. */
const isDataFolder = (folder) => ["systems", "worlds"].every((name) => isFolder(join(folder, name)));

/** Takes the user data folder, its Data folder or Data/modules. */
export function findModulesFolder(folder) {
  if (!existsSync(folder)) throw new Refusal(`There is no folder ${folder}.\n${HOW}`);
  const candidates = [join(folder, "Data"), folder, ...(basename(folder) === "modules" ? [dirname(folder)] : [])];
  const data = candidates.find(isDataFolder);
  if (data) return join(data, "modules");
  const isProgram = ["resources/app", "Contents/Resources/app"].some((path) => isFolder(join(folder, path)));
  const problem = isProgram
    ? "holds a program, not Foundry's data"
    : "has no Data folder with systems and worlds in it";
  throw new Refusal(`${folder} ${problem}.\n${HOW}`);
}
