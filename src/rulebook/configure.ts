import { Queue } from "../foundry/queue";
import { refuse } from "../foundry/notify";
import { applyChanges, type ConfigurationChanges } from "./changes";
import type { Configuration } from "./resolve";
import { pendingSwitches } from "./runner";
import { readConfiguration, writeConfiguration } from "./storage";

const writes = new Queue();

/** Changes run one at a time, each on the result of the last, so that quick clicks in the picker lose nothing. */
export async function reconfigure(next: (current: Configuration) => Configuration): Promise<void> {
  if (!game.user.isGM) refuse("config.gmOnly");
  await writes.add(() => writeConfiguration(next(readConfiguration())));
  await pendingSwitches();
}

/** Changes only what `changes` names. */
export const configure = (changes: ConfigurationChanges): Promise<void> =>
  reconfigure((current) => applyChanges(current, changes));
