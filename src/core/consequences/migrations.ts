// What earlier formats stored is brought up to date by the active GM, before any request is served.
import { listen } from "../../foundry/hooks";
import { showFailure } from "../../foundry/notify";
import { enqueue } from "../requests";
import { closeOldExchanges } from "./old-exchanges";

export interface Migration {
  /** They run in this order. A released number is never used again. */
  number: number;
  /** Finds the old data and moves it. With none it writes nothing, so one that was cut off just runs again. */
  run(): Promise<unknown>;
}

const migrations: Migration[] = [closeOldExchanges];

/** Call at the top level of a file. */
export const defineMigration = (migration: Migration): void => void migrations.push(migration);

async function migrate(): Promise<void> {
  for (const { run } of migrations.toSorted((a, b) => a.number - b.number)) await run().catch(showFailure);
}

export function runMigrations(): void {
  listen(["ready", "userConnected"], () => void (game.user.isActiveGM && enqueue(migrate)), { first: true });
}
