// The configuration is stored as one checkbox setting for each built-in set, one setting for the overrides, and one for
// the table's own rules and sets.
import { reportInvalid } from "../../foundry/invalid-data";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { WorldSetting } from "../../foundry/settings";
import { stringKey } from "../../foundry/text";
import { overrideSchema, type Configuration } from "../rules/resolve";
import { setSchema, type RuleSet, type SetId } from "../rules/sets";
import { idOf } from "./own-ids";
import { checkStoredSize } from "./size";

export const FORMAT_VERSION = 2;

const watchers: (() => void)[] = [];

/** A change can take several writes. The client that makes them switches its rules once, after the last. */
let writesInProgress = 0;

function onChange(): void {
  if (!writesInProgress) watchers.forEach((watcher) => watcher());
}

const checkboxes = new Map<SetId, WorldSetting<boolean>>();

/** Adds a set's checkbox to Foundry's settings window. Call this before the settings are registered. */
export function addSetCheckbox({ id }: RuleSet): void {
  const config = { config: true, name: stringKey(`sets.${id}.name`), hint: stringKey(`sets.${id}.hint`), onChange };
  checkboxes.set(id, new WorldSetting(id, s.boolean(), false, config));
}

// Entries are validated one by one, so that an invalid entry does not affect the others.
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

export const watchConfiguration = (watcher: () => void): void => void watchers.push(watcher);

const isOwnSet = (set: unknown): set is RuleSet => setSchema.isValid(set) && !!set.name;

export function readConfiguration(): Configuration {
  const stored = overrides.value;
  const { rules: ownRules, sets: ownSets } = own.value;
  const configuration: Configuration = { sets: { ...stored.sets }, rules: {}, ownSets: [], ownRules };
  for (const [id, checkbox] of checkboxes) configuration.sets[id] = checkbox.value;
  for (const [id, override] of Object.entries(stored.rules)) {
    if (overrideSchema.isValid(override)) configuration.rules[id] = override;
    else reportInvalid(`${overrides.key}: ${id}`);
  }
  for (const set of ownSets) {
    if (isOwnSet(set)) configuration.ownSets.push(set);
    else reportInvalid(own.key);
  }
  return configuration;
}

const differs = <Value>(setting: WorldSetting<Value>, value: Value): boolean =>
  JSON.stringify(value) !== JSON.stringify(setting.value);

const isUnreadable = (setting: WorldSetting<unknown>): boolean => !setting.schema.isValid(setting.stored);

const unreadOverrides = (): [string, unknown][] =>
  Object.entries(overrides.value.rules).filter(([, value]) => !overrideSchema.isValid(value));

const unreadSets = (): unknown[] => own.value.sets.filter((set) => !isOwnSet(set));

function writesFor(next: Configuration, whole: boolean): [WorldSetting<unknown>, unknown][] {
  const otherSets = Object.entries(next.sets).filter(([id, on]) => on && !checkboxes.has(id));
  const sets = [...next.ownSets, ...(whole ? [] : unreadSets())];
  const rules = { ...Object.fromEntries(whole ? [] : unreadOverrides()), ...next.rules };
  const ticks = (to: boolean): [WorldSetting<unknown>, unknown][] =>
    [...checkboxes].filter(([id]) => !!next.sets[id] === to).map(([, checkbox]) => [checkbox, to]);
  // Sets are enabled first and disabled last, so that a rule which stays on is never off in between.
  const writes: [WorldSetting<unknown>, unknown][] = [
    ...ticks(true),
    [own, { version: FORMAT_VERSION, rules: next.ownRules, sets }],
    [overrides, { version: 1, rules, ...(otherSets.length > 0 && { sets: Object.fromEntries(otherSets) }) }],
    ...ticks(false),
  ];
  return writes.filter(([setting, value]) => differs(setting, value) || (whole && isUnreadable(setting)));
}

/** Returns the ids and keys of the unreadable stored data that saving `next` would overwrite. */
export function unreadableLostTo(next: Configuration, { whole = false } = {}): string[] {
  return [
    ...writesFor(next, whole).flatMap(([setting]) => (isUnreadable(setting) ? setting.key : [])),
    ...unreadOverrides().flatMap(([id]) => (whole || id in next.rules ? id : [])),
    ...(whole ? unreadSets().map(idOf) : []),
  ];
}

/** Unreadable stored data is kept, unless `whole` is set. */
export async function writeConfiguration(next: Configuration, { whole = false } = {}): Promise<void> {
  const version = Math.max(overrides.value.version, own.value.version);
  if (version > FORMAT_VERSION) refuse("config.storedIsNewer", { version });
  checkStoredSize(next, readConfiguration());
  const writes = writesFor(next, whole);
  if (!writes.length) return;
  writesInProgress++;
  try {
    for (const [setting, value] of writes) await setting.set(value);
  } finally {
    writesInProgress--;
    onChange();
  }
}
