// What the settings code needs to know about own rules. `own-rules/` is a higher layer, so it fills in the reader.
import { read } from "../../foundry/lookup";
import type { Rule } from "../rules/rule";

export const OWN_PREFIX = "world.";

export const MAX_OWN_RULES = 200;

export const isOwnId = (id: string): boolean => id.startsWith(OWN_PREFIX);

export const idOf = (stored: unknown): string => String(read(stored, "id"));

interface OwnRuleReader {
  /** Validates a file's own rules, and returns them as they should be stored, together with the dormant ones. */
  read(rules: unknown[], dormant: unknown[]): unknown[];
  compile(stored: unknown): Rule | undefined;
  /** Checks a world's new list of rules as a whole, and adds what they need from the current ones. */
  complete(rules: unknown[]): unknown[];
}

export const ownRuleReader: OwnRuleReader = {
  read: (...lists) => lists.flat(),
  compile: () => undefined,
  complete: (rules) => rules,
};
