// The configuration as the world stores it: a checkbox for each set that ships, a setting for the overrides, and one for
// the table's own rules and sets.
import { reportGarbled } from "../foundry/garbled";
import { refuse } from "../foundry/notify";
import * as s from "../foundry/schema";
import { WorldSetting } from "../foundry/settings";
import { stringKey } from "../foundry/text";
import { overrideSchema, type Configuration } from "./resolve";
import { setSchema, type RuleSet, type SetId } from "./sets";

/** The newest format of these two settings and of exported files. */
export const FORMAT_VERSION = 2;

const watchers: (() => void)[] = [];
const onChange = (): void => watchers.forEach((watcher) => watcher());

const checkboxes = new Map<SetId, WorldSetting<boolean>>();

/** Gives a set its checkbox in Foundry's settings. Call before the settings are registered. */
export function offerInSettings({ id }: RuleSet): void {
  const config = { config: true, name: stringKey(`sets.${id}.name`), hint: stringKey(`sets.${id}.hint`), onChange };
  checkboxes.set(id, new WorldSetting(id, s.boolean(), false, config));
}

// Entries are checked one by one, so that a garbled one costs no other.
const overrides = new WorldSetting(
  "overrides",
  s.object({ version: s.integer(), rules: s.record(s.anything()), sets: s.optional(s.record(s.boolean())) }),
  { version: 1, rules: {} },
  { onChange },
);
const own = new WorldSetting(
  "ownRules",
  s.object({ version: s.integer(), rules: s.list(s.anything()), sets: s.list(s.anything()) }),
  { version: FORMAT_VERSION, rules: [], sets: [] },
  { onChange },
);

/** Calls `watcher` on every client when the configuration changes. */
export const watchConfiguration = (watcher: () => void): void => void watchers.push(watcher);

export function readConfiguration(): Configuration {
  const stored = overrides.value;
  const { rules: ownRules, sets: ownSets } = own.value;
  const configuration: Configuration = { sets: { ...stored.sets }, rules: {}, ownSets: [], ownRules };
  for (const [id, checkbox] of checkboxes) configuration.sets[id] = checkbox.value;
  for (const [id, override] of Object.entries(stored.rules)) {
    if (overrideSchema.fits(override)) configuration.rules[id] = override;
    else reportGarbled(`${overrides.key}: ${id}`);
  }
  for (const set of ownSets) {
    if (setSchema.fits(set) && set.name) configuration.ownSets.push(set);
    else reportGarbled(own.key);
  }
  return configuration;
}

async function store<Value>(setting: WorldSetting<Value>, value: Value): Promise<void> {
  if (JSON.stringify(value) !== JSON.stringify(setting.value)) await setting.set(value);
}

/** What is stored and could not be read stays beside what could, unless the `whole` is to be replaced. */
export async function writeConfiguration(next: Configuration, { whole = false } = {}): Promise<void> {
  const version = Math.max(overrides.value.version, own.value.version);
  if (version > FORMAT_VERSION) refuse("config.storedIsNewer", { version });
  const unread = Object.entries(overrides.value.rules).filter(([, value]) => !whole && !overrideSchema.fits(value));
  const unreadSets = own.value.sets.filter((set) => !whole && !setSchema.fits(set));
  const otherSets = Object.entries(next.sets).filter(([id, on]) => on && !checkboxes.has(id));
  const tick = async (to: boolean): Promise<void> => {
    for (const [id, checkbox] of checkboxes) if (!!next.sets[id] === to) await store(checkbox, to);
  };

  // Sets go on first and off last, so that a rule which stays on is never off in between.
  await tick(true);
  await store(own, { version: FORMAT_VERSION, rules: next.ownRules, sets: [...next.ownSets, ...unreadSets] });
  const rules = { ...Object.fromEntries(unread), ...next.rules };
  const stored = { version: 1, rules, ...(otherSets.length > 0 && { sets: Object.fromEntries(otherSets) }) };
  await (whole ? overrides.set(stored) : store(overrides, stored));
  await tick(false);
}
