// A set switches several rules on together. Either the set lists its rules, or a rule lists its sets.
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import type { Rule } from "./rule";

export type SetId = string;

export const optionValuesSchema = s.record(s.either(s.boolean(), s.number(), s.string()));

const detailSchema = s.object({ variant: s.optional(s.string()), options: s.optional(optionValuesSchema) });

/** A set contains a rule with its defaults, in a variant, or with options. */
const entrySchema = s.either(s.oneOf(true), s.string(), detailSchema);

export const setSchema = s.object({
  id: s.string(),
  /** A built-in set has its name and hint in the language file instead. */
  name: s.optional(s.string()),
  hint: s.optional(s.string()),
  rules: s.optional(s.record(entrySchema)),
  isForNewcomers: s.optional(s.boolean()),
});

export type SetEntry = s.Infer<typeof entrySchema>;
export type RuleSet = s.Infer<typeof setSchema>;

const provided: RuleSet[] = [];

export const addSet = (set: RuleSet): void => void provided.push(set);

/** When sets conflict, the first in this list wins. */
export const allSets = (ownSets: RuleSet[]): RuleSet[] => [...provided, ...ownSets];

export const setName = ({ id, name }: RuleSet): string => name ?? t(`sets.${id}.name`);

export const setHint = ({ id, name, hint }: RuleSet): string => hint ?? (name ? "" : t(`sets.${id}.hint`));

export function setEntryOf(set: RuleSet, { id, spec }: Rule): s.Infer<typeof detailSchema> | undefined {
  const entry = set.rules?.[id] ?? spec.sets?.[set.id];
  if (entry === true) return {};
  return typeof entry === "string" ? { variant: entry } : entry;
}

export const setsContaining = (rule: Rule, ownSets: RuleSet[]): RuleSet[] =>
  allSets(ownSets).filter((set) => setEntryOf(set, rule));
