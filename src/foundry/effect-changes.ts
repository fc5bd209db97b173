// An Active Effect's changes have numbered modes in Foundry 13. In 14 they are system data with named types.
import type { Changes } from "./module";

const ADD_MODE = 2;

/** Returns the effect data that adds these amounts to these keys. */
export function addingChanges(amounts: Record<string, number>): Changes {
  const changes = Object.entries(amounts).map(([key, amount]) => ({ key, value: String(amount) }));
  return game.release.generation < 14
    ? { changes: changes.map((change) => ({ ...change, mode: ADD_MODE })) }
    : { system: { changes: changes.map((change) => ({ ...change, type: "add" })) } };
}
