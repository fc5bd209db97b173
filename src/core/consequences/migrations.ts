// The active GM migrates data from earlier formats before any request is served.
import { listen } from "../../foundry/hooks";
import { showFailure } from "../../foundry/notify";
import { enqueue } from "../requests";
import { closeOldExchanges } from "./old-exchanges";

export interface Migration {
  /** Migrations run in the order of their numbers. Never reuse a released number. */
  number: number;
  /** It must write nothing if there is no old data, because it runs at every start. */
  run(): Promise<unknown>;
}

const migrations: Migration[] = [closeOldExchanges];

export const defineMigration = (migration: Migration): void => void migrations.push(migration);

async function migrate(): Promise<void> {
  for (const { run } of migrations.toSorted((a, b) => a.number - b.number)) await run().catch(showFailure);
}

export function runMigrations(): void {
  listen(["ready", "userConnected"], () => void (game.user.isActiveGM && enqueue(migrate)), { first: true });
}
