// Checking the overrides and the own sets in a file of rules.
import { MAX_TEXT_LENGTH } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { overrideSchema, type Override } from "../rules/resolve";
import { defineRule, findRule, type Rule, type RuleId } from "../rules/rule";
import type { RuleSet, SetEntry } from "../rules/sets";
import { changedOverride, OPTION_PARTS, unknownRule } from "./changes";
import { isOwnId, OWN_PREFIX } from "./own-ids";
import { entriesOf, wrongValue } from "./validation";

/** Another module's, or the table's own. */
export const hasPrefix = (id: string): boolean => id.includes(".");

/** `rule` is the one with that id, if there is one. Of a rule that cannot be read, only the shape can be checked. */
export function readOverride(id: RuleId, rule: Rule | undefined, given: unknown): Override {
  if (rule && !rule.spec.isUnreadable) return changedOverride(rule, {}, given);
  // Another module's rule may be missing here through no fault of the file.
  if (!rule && (!hasPrefix(id) || isOwnId(id))) unknownRule(id);
  entriesOf(given, id, ["on", "variant", "settled", ...OPTION_PARTS]);
  return overrideSchema.isValid(given) ? given : refuse("sharing.wrongPart", { part: id });
}

/** Stands for any rule that is written as data: its one option is whom it applies to. */
const DATA_RULE = defineRule({ id: "", appliesTo: "everyone", start: () => undefined });

function readHolding(id: RuleId, given: unknown, where: string): SetEntry {
  // A set goes on naming a rule that has been deleted or whose module is off, so that rule need not exist.
  const rule = hasPrefix(id) ? DATA_RULE : (findRule(id) ?? unknownRule(id));
  if (given === true) return true;
  const detail = typeof given === "string" ? { variant: given } : given;
  entriesOf(detail, where, ["variant", "options"]);
  const holding = changedOverride(rule, {}, detail, where);
  return typeof given === "string" ? (holding.variant ?? true) : holding;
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
  const holdings = entriesOf(rules ?? {}, `${id}.rules`).map(
    ([rule, holding]) => [rule, readHolding(rule, holding, `${id}: ${rule}`)] as const,
  );
  return {
    id,
    name: textAt(name, `${id}.name`),
    ...(!!hint && { hint: textAt(hint, `${id}.hint`) }),
    rules: Object.fromEntries(holdings),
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
