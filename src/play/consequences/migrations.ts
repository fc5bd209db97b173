// What earlier formats stored is brought up to date by the active GM, before any request is served.
import { listen } from "../../foundry/hooks";
import { showFailure } from "../../foundry/notify";
import { inTurn } from "../requests/request";

interface Migration {
  /** They run in this order. A released number is never used again. */
  number: number;
  /** Finds the old data and moves it. With none it writes nothing, so one that was cut off just runs again. */
  run(): Promise<unknown>;
}

const migrations: Migration[] = [];

/** Call at the top level of a file. */
export const defineMigration = (migration: Migration): void => void migrations.push(migration);

async function migrate(): Promise<void> {
  for (const { run } of migrations.toSorted((a, b) => a.number - b.number)) await run().catch(showFailure);
}

export function runMigrations(): void {
  let hasRun = false;
  const runOnce = (): void => {
    if (hasRun || !game.user.isActiveGM) return;
    hasRun = true;
    void inTurn(migrate);
  };
  listen("setup", () => void (hasRun = false));
  listen(["ready", "userConnected"], runOnce, { first: true });
}
