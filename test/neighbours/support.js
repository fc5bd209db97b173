import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, onTestFinished } from "vitest";
import { gm, table } from "../support/table.js";

/** Enables mocks for one file of tests. They load before this module, on clients that start afresh. */
export function enable(...ids) {
  const { packages, seats } = table;
  const restart = () => Object.values(seats).forEach((seat) => seat.discard());
  let before;
  beforeAll(() => {
    before = packages.modules;
    packages.modules = [];
    for (const id of ids) packages.addModule(fileURLToPath(new URL(`mocks/${id}`, import.meta.url)));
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
