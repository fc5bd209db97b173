// What the rulebook needs to know of the table's own rules. Their reader is in data-rules/, which it cannot import.
import { read } from "../../foundry/lookup";
import type { Configuration } from "../rules/resolve";
import { findRule, type Rule, type RuleId } from "../rules/rule";

/** The prefix of the ids of a table's own rules and sets. */
export const OWN_PREFIX = "world.";

export const MAX_OWN_RULES = 200;

export const isOwnId = (id: string): boolean => id.startsWith(OWN_PREFIX);

export const idOf = (stored: unknown): string => String(read(stored, "id"));

/** Leaves room for a number in the longest id that can be read. */
const MAX_STEM_LENGTH = 80;

/** The first of `stem`, `stem-2`, `stem-3` and so on that is not taken. */
export function firstFreeId(stem: string, isTaken: (id: string) => boolean): string {
  let id = stem;
  for (let number = 2; isTaken(id); number++) id = `${stem.slice(0, MAX_STEM_LENGTH)}-${number}`;
  return id;
}

interface OwnRuleReader {
  /** Checks and tidies a file's own rules, and returns them as they are to be stored, with the dormant ones. */
  read(rules: unknown[], dormant: unknown[]): unknown[];
  /** Makes a rule of stored data, without starting it. */
  compile(stored: unknown): Rule | undefined;
}

export const ownRuleReader: OwnRuleReader = { read: (...lists) => lists.flat(), compile: () => undefined };

/** A rule as it would be under a configuration, which need not be the world's. */
export function findRuleIn({ ownRules }: Pick<Configuration, "ownRules">, id: RuleId): Rule | undefined {
  if (!isOwnId(id)) return findRule(id);
  const stored = ownRules.find((rule) => idOf(rule) === id);
  return stored === undefined ? undefined : ownRuleReader.compile(stored);
}
