// Reads a table's rules from an exported JSON file.
import { MODULE_ID } from "../../foundry/module";
import { refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import "../../foundry/window-resources";
import { overrideSchema, type Configuration } from "../rules/resolve";
import { findRule, type Rule, type RuleId } from "../rules/rule";
import { applyChanges } from "./changes";
import { isNamespaced, readOverride } from "./export-file";
import { checkFileSize, isDeeperThan, readJSON } from "./json";
import { addToConfiguration } from "./merge";
import { idOf, isOwnId, ownRuleReader } from "./own-ids";
import { readOwnSets } from "./read-own-sets";
import { bytesIn, checkStoredSize } from "./size";
import { FORMAT_VERSION, readConfiguration } from "./storage";
import { entriesOf, wrongValue } from "./validation";

export const IMPORT_MODES = ["add", "replace"] as const;

export type ImportMode = (typeof IMPORT_MODES)[number];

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

/** Finds a rule in any configuration, which does not have to be the world's. */
export function findRuleIn({ ownRules }: Pick<Configuration, "ownRules">, id: RuleId): Rule | undefined {
  if (!isOwnId(id)) return findRule(id);
  const stored = ownRules.find((rule) => idOf(rule) === id);
  return stored === undefined ? undefined : ownRuleReader.compile(stored);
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
    .filter(([id]) => (isOwnId(id) ? world?.ownSets.some((set) => set.id === id) : isNamespaced(id)))
    .map(([id]) => [id, false] as const);
  const unticked: Configuration = {
    ownRules,
    ownSets,
    sets: Object.fromEntries(otherSets),
    rules: { ...added.dormant, ...Object.fromEntries(overrides) },
  };
  return applyChanges(unticked, { sets });
}

/** A misspelt option is refused, because the default mode replaces everything. */
export function importModeIn(options: unknown): ImportMode {
  const { mode = "replace" } = Object.fromEntries(entriesOf(options, "options", ["mode"]));
  return (
    IMPORT_MODES.find((known) => known === mode) ??
    wrongValue("options.mode", mode, t("config.expected.choice", { choices: IMPORT_MODES.join(", ") }))
  );
}

export function afterImport(text: string, mode: ImportMode): Configuration {
  const world = readConfiguration();
  const next = mode === "add" ? addToConfiguration(world, readRulesFile(text, world)) : readRulesFile(text);
  next.ownRules = ownRuleReader.complete(next.ownRules);
  checkStoredSize(next, world);
  return next;
}
