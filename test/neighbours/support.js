import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { fighter, goblin, rogue } from "../fixtures/creatures.js";
import { ana, FOUNDRY, gm, REAL, table } from "../support/table.js";

/** A folder of real modules, each named by its id, as in Foundry's `Data/modules`. They need the real system. */
const MODULES = REAL && process.env.NEIGHBOURS_PATH;
if (MODULES && !existsSync(MODULES)) throw new Error(`NEIGHBOURS_PATH names ${MODULES}, which does not exist`);

/** Whether a neighbour is the real module: it is at hand, and made for this generation of Foundry. */
export function isReal(id) {
  const manifest = MODULES && join(MODULES, id, "module.json");
  if (!manifest || !existsSync(manifest)) return false;
  return Number.parseInt(JSON.parse(readFileSync(manifest, "utf8")).compatibility?.minimum ?? 0) <= FOUNDRY;
}

const folderOf = (id) => (isReal(id) ? join(MODULES, id) : fileURLToPath(new URL(`mocks/${id}`, import.meta.url)));

/** Enables neighbours for one file of tests. They load before this module, on clients that start afresh. */
export function enable(...ids) {
  const { packages, seats } = table;
  const restart = () => Object.values(seats).forEach((seat) => seat.discard());
  let before;
  beforeAll(() => {
    before = packages.modules;
    packages.modules = [];
    for (const id of ids) packages.addModule(folderOf(id), { neighbour: true });
    packages.modules.push(...before);
    restart();
  });
  afterAll(() => {
    packages.modules = before;
    restart();
  });
}

/** Changes a neighbour's setting for the rest of the test. An object is merged into what it holds. */
export function set(module, key, value) {
  const store = (next) => gm.do(gm.game.settings.set(module, key, next));
  const old = gm.game.settings.get(module, key);
  onTestFinished(() => store(old));
  return store(typeof value === "object" ? gm.foundry.utils.mergeObject(old, value, { inplace: false }) : value);
}

export const running = (seat = gm) => seat.api.rules().flatMap(({ id, on }) => (on ? id : []));

/** Each line that this user has been told about an overlap. */
export const told = (seat = gm) => seat.all('.chat-log [data-card="overlaps"] p').map((line) => seat.text(line));

/** Ilsa and Pim on either side of a goblin, which Ana targets. Returns Ilsa's token. */
export async function flank() {
  const ilsa = await table.place(fighter(), { owner: ana, at: [1, 2] });
  await table.place(rogue(), { owner: ana, at: [3, 2] });
  await ana.target(await table.place(goblin(), { at: [2, 2] }));
  return ilsa;
}
