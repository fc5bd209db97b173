// Exports a table's rules as a JSON file.
import { MODULE_ID } from "../../foundry/module";
import { Refusal, refuse } from "../../foundry/notify";
import { overrideSchema, type Configuration, type Override } from "../rules/resolve";
import { findRule, type Rule, type RuleId } from "../rules/rule";
import { allSets } from "../rules/sets";
import { changedOverride, OPTION_PARTS, unknownRule } from "./changes";
import { idOf, isOwnId } from "./own-ids";
import { FORMAT_VERSION, readConfiguration } from "./storage";
import { entriesOf } from "./validation";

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
  const setsNewInFormat2 = allSets(ownSets).filter(({ name, isForNewcomers }) => name ?? isForNewcomers);
  const setStates = Object.entries(sets).filter(([id, on]) =>
    setsNewInFormat2.some((set) => set.id === id) ? on : !isOwnId(id),
  );
  const added = {
    ...(ownRules.some(isReadable) && { ownRules: ownRules.filter(isReadable) }),
    ...(!ownRules.every(isReadable) && { dormantRules: ownRules.filter((stored) => !isReadable(stored)) }),
    ...(ownSets.length > 0 && { ownSets }),
    ...(dormant.length > 0 && { dormant: Object.fromEntries(dormant) }),
  };
  const hasSettledConflicts = overrides.some(([, { settled, settledOptions }]) => settled ?? settledOptions);
  const fitsFormat1 =
    !Object.keys(added).length && !setsNewInFormat2.some(({ id }) => sets[id]) && !hasSettledConflicts;
  const file = {
    module: MODULE_ID,
    version: fitsFormat1 ? 1 : FORMAT_VERSION,
    sets: Object.fromEntries(setStates),
    rules: Object.fromEntries(overrides.filter((entry) => !dormant.includes(entry))),
    ...added,
  };
  return `${JSON.stringify(file, null, 2)}\n`;
}

export const isNamespaced = (id: string): boolean => id.includes(".");

/** For a rule that is missing or unreadable, only the shape of its override can be validated. */
export function readOverride(id: RuleId, rule: Rule | undefined, given: unknown): Override {
  if (rule && !rule.spec.isUnreadable) return changedOverride(rule, {}, given);
  // A rule from another module may be missing only because that module is not active here.
  if (!rule && (!isNamespaced(id) || isOwnId(id))) unknownRule(id);
  entriesOf(given, id, ["on", "variant", "settled", ...OPTION_PARTS]);
  return overrideSchema.isValid(given) ? given : refuse("sharing.wrongPart", { part: id });
}
