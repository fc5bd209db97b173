// A set switches several rules on together. It may name its rules, or a rule may name the set.
import * as s from "../../foundry/schema";
import { t } from "../../foundry/text";
import type { Rule } from "./rule";

export type SetId = string;

export const optionValuesSchema = s.record(s.either(s.boolean(), s.number(), s.string()));

const detailSchema = s.object({ variant: s.optional(s.string()), options: s.optional(optionValuesSchema) });

/** How a set holds a rule: as it comes, in a variant, or with options. */
const holdingSchema = s.either(s.oneOf(true), s.string(), detailSchema);

export const setSchema = s.object({
  id: s.string(),
  /** A set that ships has its name and hint among the module's strings. */
  name: s.optional(s.string()),
  hint: s.optional(s.string()),
  rules: s.optional(s.record(holdingSchema)),
  /** Offered first to a GM who has chosen nothing yet. */
  isForNewcomers: s.optional(s.boolean()),
});

export type SetEntry = s.Infer<typeof holdingSchema>;
export type RuleSet = s.Infer<typeof setSchema>;

const provided: RuleSet[] = [];

export const addSet = (set: RuleSet): void => void provided.push(set);

/** Those of this module and of others, then the table's own. In a clash the first wins. */
export const allSets = (ownSets: RuleSet[]): RuleSet[] => [...provided, ...ownSets];

export const setName = ({ id, name }: RuleSet): string => name ?? t(`sets.${id}.name`);

export const setHint = ({ id, name, hint }: RuleSet): string => hint ?? (name ? "" : t(`sets.${id}.hint`));

/** Undefined if the set does not hold the rule. */
export function setEntryOf(set: RuleSet, { id, spec }: Rule): s.Infer<typeof detailSchema> | undefined {
  const holding = set.rules?.[id] ?? spec.sets?.[set.id];
  if (holding === true) return {};
  return typeof holding === "string" ? { variant: holding } : holding;
}

export const setsContaining = (rule: Rule, ownSets: RuleSet[]): RuleSet[] =>
  allSets(ownSets).filter((set) => setEntryOf(set, rule));
