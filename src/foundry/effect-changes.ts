// An Active Effect's changes have numbered modes in Foundry 13. In 14 they are system data with named types.
import type { Changes } from "./module";

const MODES = { add: 2, override: 5 };

/** Returns the effect data that changes these keys by these amounts. */
export function effectChanges(amounts: Record<string, number>, type: keyof typeof MODES = "add"): Changes {
  const changes = Object.entries(amounts).map(([key, amount]) => ({ key, value: String(amount) }));
  return game.release.generation < 14
    ? { changes: changes.map((change) => ({ ...change, mode: MODES[type] })) }
    : { system: { changes: changes.map((change) => ({ ...change, type })) } };
}
