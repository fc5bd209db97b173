// Validates the overrides and own sets in an imported file.
import { MAX_TEXT_LENGTH } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { overrideSchema, type Override } from "../rules/resolve";
import { defineRule, findRule, type Rule, type RuleId } from "../rules/rule";
import type { RuleSet, SetEntry } from "../rules/sets";
import { changedOverride, OPTION_PARTS, unknownRule } from "./changes";
import { isOwnId, OWN_PREFIX } from "./own-ids";
import { entriesOf, wrongValue } from "./validation";

export const hasPrefix = (id: string): boolean => id.includes(".");

/** For a rule that is missing or unreadable, only the shape of its override can be validated. */
export function readOverride(id: RuleId, rule: Rule | undefined, given: unknown): Override {
  if (rule && !rule.spec.isUnreadable) return changedOverride(rule, {}, given);
  // A rule from another module may be missing only because that module is not active here.
  if (!rule && (!hasPrefix(id) || isOwnId(id))) unknownRule(id);
  entriesOf(given, id, ["on", "variant", "settled", ...OPTION_PARTS]);
  return overrideSchema.isValid(given) ? given : refuse("sharing.wrongPart", { part: id });
}

/** Stands in for any own rule or module rule. Their only option is `appliesTo`. */
const DATA_RULE = defineRule({ id: "", appliesTo: "everyone", start: () => undefined });

function readSetEntry(id: RuleId, given: unknown, where: string): SetEntry {
  // A set keeps the id of a rule that was deleted or whose module is off, so the rule does not have to exist.
  const rule = hasPrefix(id) ? DATA_RULE : (findRule(id) ?? unknownRule(id));
  if (given === true) return true;
  const detail = typeof given === "string" ? { variant: given } : given;
  entriesOf(detail, where, ["variant", "options"]);
  const entry = changedOverride(rule, {}, detail, where);
  return typeof given === "string" ? (entry.variant ?? true) : entry;
}

function textAt(value: unknown, where: string): string {
  const text = typeof value === "string" && value.length <= MAX_TEXT_LENGTH && value.trim();
  return text || wrongValue(where, value, t("config.expected.text", { max: MAX_TEXT_LENGTH }));
}

function readOwnSet(given: unknown, index: number): RuleSet {
  const at = `ownSets[${index}]`;
  const { id, name, hint, rules } = Object.fromEntries(entriesOf(given, at, ["id", "name", "hint", "rules"]));
  if (typeof id !== "string" || !isOwnId(id) || !/^[\w-]+$/.test(id.slice(OWN_PREFIX.length)))
    wrongValue(`${at}.id`, id, t("own.reader.anId", { prefix: OWN_PREFIX }));
  const entries = entriesOf(rules ?? {}, `${id}.rules`).map(
    ([rule, entry]) => [rule, readSetEntry(rule, entry, `${id}: ${rule}`)] as const,
  );
  return {
    id,
    name: textAt(name, `${id}.name`),
    ...(!!hint && { hint: textAt(hint, `${id}.hint`) }),
    rules: Object.fromEntries(entries),
  };
}

export function readOwnSets(given: unknown[]): RuleSet[] {
  const sets = new Map<string, RuleSet>();
  for (const set of given.map(readOwnSet)) {
    if (sets.has(set.id)) refuse("own.reader.twice", { id: set.id });
    sets.set(set.id, set);
  }
  return [...sets.values()];
}
