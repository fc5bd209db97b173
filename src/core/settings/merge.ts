// Merges a file's configuration into a world's. No set is disabled, and nothing is deleted.
import { read } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import type { Configuration, Override } from "../rules/resolve";
import { OPTION_PARTS } from "./changes";
import { firstFreeId } from "./free-id";
import { idOf, MAX_OWN_RULES } from "./own-ids";

const nameOf = (entry: unknown): string => String(read(entry, "name")).normalize("NFKC").toLowerCase();

/**
 * Maps the ids of a file's own rules or sets to ids in the world. An entry with the same id and name replaces the
 * world's. Ids are derived from names, so an unrelated entry can have the same id. It then gets a new one.
 */
function newIds(world: unknown[], file: unknown[]): (id: string) => string {
  const names = new Map(world.map((entry) => [idOf(entry), nameOf(entry)]));
  const reserved = new Set(file.map(idOf));
  const ids = new Map<string, string>();
  for (const entry of file) {
    const own = idOf(entry);
    const isTaken = (id: string): boolean =>
      (id !== own && reserved.has(id)) || (names.has(id) && names.get(id) !== nameOf(entry));
    const id = firstFreeId(own, isTaken);
    reserved.add(id);
    ids.set(own, id);
  }
  return (id) => ids.get(id) ?? id;
}

const withNewKeys = <Value>(record: Record<string, Value>, newId: (id: string) => string): [string, Value][] =>
  Object.entries(record).map(([id, value]) => [newId(id), value]);

function mergeById<Entry>(world: Entry[], file: Entry[]): Entry[] {
  const versions = world.map((entry) => file.find((other) => idOf(other) === idOf(entry)) ?? entry);
  return [...versions, ...file.filter((entry) => !versions.includes(entry))];
}

function mergeOverrides(world: Override | undefined, file: Override): Override {
  const merged = { ...world, ...file };
  for (const part of OPTION_PARTS) if (merged[part]) merged[part] = { ...world?.[part], ...file[part] };
  return merged;
}

/** Where both have a value for the same switch, variant or option, the file's value wins. */
export function addToConfiguration(world: Configuration, file: Configuration): Configuration {
  const ruleId = newIds(world.ownRules, file.ownRules);
  const setId = newIds(world.ownSets, file.ownSets);
  const ownRules = mergeById(
    world.ownRules,
    file.ownRules.map((rule) => ({ ...Object(rule), id: ruleId(idOf(rule)) })),
  );
  if (ownRules.length > MAX_OWN_RULES) refuse("own.reader.tooManyRules", { most: MAX_OWN_RULES });
  const ownSets = mergeById(
    world.ownSets,
    file.ownSets.map((set) => ({
      ...set,
      id: setId(set.id),
      rules: Object.fromEntries(withNewKeys(set.rules ?? {}, ruleId)),
    })),
  );
  const ticked = withNewKeys(file.sets, setId).filter(([, on]) => on);
  const overrides = withNewKeys(file.rules, ruleId).map(
    ([id, override]) => [id, mergeOverrides(world.rules[id], override)] as const,
  );
  return {
    ownRules,
    ownSets,
    sets: { ...world.sets, ...Object.fromEntries(ticked) },
    rules: { ...world.rules, ...Object.fromEntries(overrides) },
  };
}
