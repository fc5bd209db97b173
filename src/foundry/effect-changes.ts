// An effect's changes: a list with numbered modes in Foundry 13, and in its system data with named types in 14.
import type { Changes } from "./module";

const ADD_MODE = 2;

/** The data that makes an effect add these amounts, by key. */
export function addingChanges(amounts: Record<string, number>): Changes {
  const changes = Object.entries(amounts).map(([key, amount]) => ({ key, value: String(amount) }));
  return game.release.generation < 14
    ? { changes: changes.map((change) => ({ ...change, mode: ADD_MODE })) }
    : { system: { changes: changes.map((change) => ({ ...change, type: "add" })) } };
}
