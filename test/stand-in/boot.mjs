// Starts the stand-in under Node as one GM's client, in this process's own globals. For several clients see node/realm.mjs.
import { pathToFileURL } from "node:url";
import { script } from "./core/dice-terms.mjs";
import { Hooks, errors } from "./core/hooks.mjs";
import { settle } from "./core/pending.mjs";
import { installDom } from "./node/dom.mjs";
import { Packages } from "./node/packages.mjs";
import { World } from "./server/world.mjs";

const GM = { _id: "gamemaster000000", name: "Gamemaster", role: 4 };
const packages = new Packages();
let connection;

/** Add a Foundry module folder to the world. Call before `boot`. */
export function loadModule(dir) {
  if (globalThis.game) throw new Error("loadModule must be called before boot");
  packages.addModule(dir);
}

/** Run dnd5e and the loaded modules up to `ready`. `settings` holds stored values by "namespace.key". */
export async function boot({ systemPath = process.env.DND5E_PATH, settings = {} } = {}) {
  if (!systemPath) throw new Error("Set DND5E_PATH to the folder of the dnd5e system");
  if (globalThis.game) throw new Error("The stand-in can boot only once per process");
  packages.setSystem(systemPath);
  const { system, modules, readFile, packStore } = packages;
  const stored = Object.entries(settings).map(([id, value]) => [id, JSON.stringify(value)]);
  const world = new World({ documents: { User: [GM] }, settings: Object.fromEntries(stored), time: 0 });

  installDom({ readFile, onError: (error) => Hooks.onError("DOM", error, { log: "error" }) });
  const { startClient } = await import("./core/client.mjs");
  await startClient({
    system,
    modules,
    readFile,
    packStore,
    userId: GM._id,
    solo: true,
    connect: (receive) => (connection = world.connect(GM._id, receive)),
    importScript: (path) => import(pathToFileURL(packages.locate(path))),
  });
  await settle({ timeout: 60000 });
  if (errors.length) throw new AggregateError(errors, "Errors were reported during start-up");
  return { errors, settle, dice: script, asUser, importDocument };
}

/** Act as another user until `action` and the work it started have finished. */
async function asUser(user, action) {
  await settle();
  const previous = game.userId;
  game.userId = connection.userId = user.id;
  try {
    return await action();
  } finally {
    await settle().finally(() => (game.userId = connection.userId = previous));
  }
}

/** Copy a compendium entry into the world, by name. */
async function importDocument(packId, name, changes) {
  const pack = game.packs.get(packId, { strict: true });
  const { _id } = pack.index.getName(name, { strict: true });
  return game.collections.get(pack.documentName).importFromCompendium(pack, _id, changes);
}
