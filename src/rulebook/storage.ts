// The configuration as the world stores it: a checkbox for each set, and one versioned setting for the overrides.
import { refuse } from "../foundry/notify";
import { WorldSetting } from "../foundry/settings";
import { stringKey } from "../foundry/text";
import type { Configuration } from "./resolve";
import { SET_IDS, type SetId } from "./sets";

/** The format of the stored overrides and of exported files. A new one needs a migration from each older one. */
export const FORMAT_VERSION = 1;

interface Stored {
  version: number;
  rules: Configuration["rules"];
}

const watchers: (() => void)[] = [];
const onChange = (): void => watchers.forEach((watcher) => watcher());

const setSetting = (set: SetId): WorldSetting<boolean> =>
  new WorldSetting(set, false, {
    config: true,
    name: stringKey(`sets.${set}.name`),
    hint: stringKey(`sets.${set}.hint`),
    onChange,
  });

const bySet = <Value>(make: (set: SetId) => Value): Record<SetId, Value> =>
  Object.fromEntries(SET_IDS.map((set) => [set, make(set)])) as Record<SetId, Value>;

const sets = bySet(setSetting);
const overrides = new WorldSetting<Stored>("overrides", { version: FORMAT_VERSION, rules: {} }, { onChange });

/** Calls `watcher` on every client when the configuration changes. */
export const watchConfiguration = (watcher: () => void): void => void watchers.push(watcher);

export function readConfiguration(): Configuration {
  return { sets: bySet((set) => sets[set].value), rules: overrides.value.rules };
}

/** Sets go on first and off last, so that a rule which stays on is never off in between. */
export async function writeConfiguration(next: Configuration): Promise<void> {
  const { version, rules } = overrides.value;
  if (version > FORMAT_VERSION) refuse("config.storedIsNewer", { version });
  const switchSets = async (to: boolean): Promise<void> => {
    for (const set of SET_IDS) if (next.sets[set] === to && sets[set].value !== to) await sets[set].set(to);
  };
  await switchSets(true);
  if (JSON.stringify(rules) !== JSON.stringify(next.rules))
    await overrides.set({ version: FORMAT_VERSION, rules: next.rules });
  await switchSets(false);
}
