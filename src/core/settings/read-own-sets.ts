// Validates the own sets in an imported file.
import { MAX_TEXT_LENGTH } from "../../foundry/fields";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { defineRule, findRule, type RuleId } from "../rules/rule";
import type { RuleSet, SetEntry } from "../rules/sets";
import { changedOverride, unknownRule } from "./changes";
import { isNamespaced } from "./export-file";
import { isOwnId, OWN_PREFIX } from "./own-ids";
import { entriesOf, wrongValue } from "./validation";

/** Stands in for any own rule or module rule. Their only option is `appliesTo`. */
const DATA_RULE = defineRule({ id: "", appliesTo: "everyone", start: () => undefined });

function readSetEntry(id: RuleId, given: unknown, where: string): SetEntry {
  // A set keeps the id of a rule that was deleted or whose module is off, so the rule does not have to exist.
  const rule = isNamespaced(id) ? DATA_RULE : (findRule(id) ?? unknownRule(id));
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
