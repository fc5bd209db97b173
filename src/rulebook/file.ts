// A table's rules as a JSON file.
import { MODULE_ID } from "../foundry/module";
import { reasonOf, refuse } from "../foundry/notify";
import * as s from "../foundry/schema";
import { applyChanges } from "./changes";
import { overrideSchema, type Configuration } from "./resolve";
import { findRule } from "./rule";
import { allSets, setSchema } from "./sets";
import { FORMAT_VERSION, readConfiguration } from "./storage";

const MAX_FILE_BYTES = 1_000_000;

/**
 * What format 2 adds. `dormant` holds the overrides of rules that nobody provided when the file was written, and
 * `dormantRules` the own rules that could not be read then.
 */
const ADDED = {
  ownRules: s.optional(s.list(s.anything())),
  ownSets: s.optional(s.list(setSchema)),
  dormantRules: s.optional(s.list(s.anything())),
  dormant: s.optional(s.record(overrideSchema)),
};

const addedSchema = s.object(ADDED);

let readOwnRules = (rules: unknown[]): unknown[] => rules;

/** Sets what checks and tidies a file's own rules. */
export const checkOwnRulesWith = (reader: typeof readOwnRules): void => void (readOwnRules = reader);

function isReadable(stored: unknown): boolean {
  const rule = findRule(String(Object(stored).id));
  return !!rule && !rule.spec.isUnreadable;
}

/** Another module's, or the table's own: it may be missing here through no fault of the file. */
const hasPrefix = (id: string): boolean => id.includes(".");

/** Written in format 1 when that can hold it all, so that older releases open it too. */
export function exportRules({ sets, rules, ownRules, ownSets }: Configuration = readConfiguration()): string {
  const overrides = Object.entries(rules);
  const dormant = overrides.filter(([id]) => !findRule(id));
  const newer = allSets(ownSets).filter(({ name, isForNewcomers }) => name ?? isForNewcomers);
  const switches = Object.entries(sets).filter(([id, on]) => on || !newer.some((set) => set.id === id));
  const added = {
    ...(ownRules.some(isReadable) && { ownRules: ownRules.filter(isReadable) }),
    ...(!ownRules.every(isReadable) && { dormantRules: ownRules.filter((stored) => !isReadable(stored)) }),
    ...(ownSets.length > 0 && { ownSets }),
    ...(dormant.length > 0 && { dormant: Object.fromEntries(dormant) }),
  };
  const isPlain =
    !Object.keys(added).length && !newer.some(({ id }) => sets[id]) && !overrides.some(([, { settled }]) => settled);
  const file = {
    module: MODULE_ID,
    version: isPlain ? 1 : FORMAT_VERSION,
    sets: Object.fromEntries(switches),
    rules: Object.fromEntries(overrides.filter(([id]) => findRule(id))),
    ...added,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export function checkFileSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES) refuse("sharing.tooLarge");
}

export function readJSON(text: unknown): unknown {
  if (typeof text !== "string") refuse("sharing.notText");
  checkFileSize(text.length > MAX_FILE_BYTES ? text.length : new TextEncoder().encode(text).length);
  try {
    // Trimming also drops a byte-order mark.
    return JSON.parse(text.trim());
  } catch (error) {
    refuse("sharing.notJSON", { reason: reasonOf(error) });
  }
}

/** The whole configuration that a file describes. A refusal names what is wrong with it. */
export function readRulesFile(text: string): Configuration {
  const { module, version, ownRules, ownSets, dormant, dormantRules, ...changes } = Object(readJSON(text)) as Record<
    string,
    unknown
  >;
  if (module !== MODULE_ID) refuse("sharing.notOurs");
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) refuse("sharing.noVersion");
  if (version > FORMAT_VERSION) refuse("sharing.newer", { version, known: FORMAT_VERSION });
  const added: Record<string, unknown> = { ownRules, ownSets, dormant, dormantRules };
  const wrong = Object.entries(ADDED).find(([key, schema]) => added[key] !== undefined && !schema.fits(added[key]));
  if (wrong || !addedSchema.fits(added)) refuse("sharing.wrongPart", { part: wrong?.[0] });

  const blank: Configuration = {
    sets: {},
    rules: { ...added.dormant },
    ownRules: [...readOwnRules(added.ownRules ?? []), ...(added.dormantRules ?? [])],
    ownSets: added.ownSets ?? [],
  };
  for (const id of Object.keys(Object(changes.sets)).filter(hasPrefix)) blank.sets[id] = false;
  const rules: Record<string, unknown> = Object(changes.rules);
  for (const [id, override] of Object.entries(rules)) {
    if (!hasPrefix(id) || !overrideSchema.fits(override)) continue;
    blank.rules[id] = override;
    Reflect.deleteProperty(rules, id);
  }
  return applyChanges(blank, changes);
}
