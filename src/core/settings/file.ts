// Exports and reads a table's rules as a JSON file.
import { MODULE_ID } from "../../foundry/module";
import { Refusal, refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import { overrideSchema, type Configuration, type Override } from "../rules/resolve";
import { findRule, type RuleId } from "../rules/rule";
import { allSets } from "../rules/sets";
import { applyChanges } from "./changes";
import { hasPrefix, readOverride, readOwnSets } from "./file-parts";
import { isDeeperThan, readJSON } from "./json";
import { findRuleIn, idOf, isOwnId, ownRuleReader } from "./own-ids";
import { bytesIn, checkFileSize } from "./size";
import { FORMAT_VERSION, readConfiguration } from "./storage";
import { entriesOf } from "./validation";

const MAX_DEPTH = 24;

/**
 * The keys that format 2 adds. `dormant` holds the overrides that matched no rule when the file was exported, and
 * `dormantRules` holds the own rules that could not be read.
 */
const ADDED = {
  ownRules: s.optional(s.list(s.anything())),
  ownSets: s.optional(s.list(s.anything())),
  dormantRules: s.optional(s.list(s.anything())),
  dormant: s.optional(s.record(overrideSchema)),
};

const addedSchema = s.object(ADDED);

const KEYS = ["module", "version", "sets", "rules", ...Object.keys(ADDED)];

function isReadable(stored: unknown): boolean {
  const rule = findRule(idOf(stored));
  return !!rule && !rule.spec.isUnreadable;
}

/** Returns true if the override's rule is missing, or has changed so that an import would refuse the override. */
function isDormant([id, override]: [RuleId, Override]): boolean {
  const rule = findRule(id);
  try {
    return !rule || !readOverride(id, rule, override);
  } catch (error) {
    if (error instanceof Refusal) return true;
    throw error;
  }
}

/** The file is in format 1 if that can hold everything, so that older releases can import it too. */
export function exportRules({ sets, rules, ownRules, ownSets }: Configuration = readConfiguration()): string {
  const overrides = Object.entries(rules);
  const dormant = overrides.filter(isDormant);
  const newer = allSets(ownSets).filter(({ name, isForNewcomers }) => name ?? isForNewcomers);
  const switches = Object.entries(sets).filter(([id, on]) => (newer.some((set) => set.id === id) ? on : !isOwnId(id)));
  const added = {
    ...(ownRules.some(isReadable) && { ownRules: ownRules.filter(isReadable) }),
    ...(!ownRules.every(isReadable) && { dormantRules: ownRules.filter((stored) => !isReadable(stored)) }),
    ...(ownSets.length > 0 && { ownSets }),
    ...(dormant.length > 0 && { dormant: Object.fromEntries(dormant) }),
  };
  const hasPicks = overrides.some(([, { settled, settledOptions }]) => settled ?? settledOptions);
  const isPlain = !Object.keys(added).length && !newer.some(({ id }) => sets[id]) && !hasPicks;
  const file = {
    module: MODULE_ID,
    version: isPlain ? 1 : FORMAT_VERSION,
    sets: Object.fromEntries(switches),
    rules: Object.fromEntries(overrides.filter((entry) => !dormant.includes(entry))),
    ...added,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Parses a file, and refuses it unless it belongs to this module and has a known format. */
function readParts(text: string): Record<string, unknown> {
  const file: Record<string, unknown> = Object(readJSON(text));
  const version = typeof file.version === "string" ? Number(file.version) : file.version;
  if (file.module !== MODULE_ID) refuse("sharing.notOurs");
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) refuse("sharing.noVersion");
  if (version > FORMAT_VERSION) refuse("sharing.newer", { version, known: FORMAT_VERSION });
  checkFileSize(bytesIn(text), version);
  for (const [where, part] of entriesOf(file, t("config.top"), KEYS))
    if (isDeeperThan(MAX_DEPTH, part)) refuse("own.reader.tooDeep", { where, most: MAX_DEPTH });
  return file;
}

/**
 * Returns the configuration in a file, or refuses with its first error. A file that is added to a `world` may refer to
 * that world's own rules and sets.
 */
export function readRulesFile(text: string, world?: Configuration): Configuration {
  const { sets = {}, rules = {}, ...added } = readParts(text);
  const wrong = Object.entries(ADDED).find(([key, schema]) => added[key] !== undefined && !schema.isValid(added[key]));
  if (wrong || !addedSchema.isValid(added)) refuse("sharing.wrongPart", { part: wrong?.[0] });

  const ownRules = ownRuleReader.read(added.ownRules ?? [], added.dormantRules ?? []);
  const ownSets = readOwnSets(added.ownSets ?? []);
  const known = { ownRules: [...ownRules, ...(world?.ownRules ?? [])] };
  const overrides = entriesOf(rules, "rules")
    .map(([id, given]) => [id, readOverride(id, findRuleIn(known, id), given ?? {})] as const)
    .filter(([, override]) => Object.keys(override).length);
  // A set from another module may be missing only because that module is not active here.
  const otherSets = entriesOf(sets, "sets")
    .filter(([id]) => (isOwnId(id) ? world?.ownSets.some((set) => set.id === id) : hasPrefix(id)))
    .map(([id]) => [id, false] as const);
  const unticked: Configuration = {
    ownRules,
    ownSets,
    sets: Object.fromEntries(otherSets),
    rules: { ...added.dormant, ...Object.fromEntries(overrides) },
  };
  return applyChanges(unticked, { sets });
}
