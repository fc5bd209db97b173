import type { Rule } from "../core/rules/rule";
import { setEntryOf, setName, setsContaining, type RuleSet } from "../core/rules/sets";
import { hasString, listOf, t } from "../foundry/text";
import { variantName } from "./rule-text";

/** Returns a label such as "Roll plus maximum (Sylvania and Club)". */
export function variantWithSets(rule: Rule, variant: string, ownSets: RuleSet[]): string {
  const sets = setsContaining(rule, ownSets).filter((set) => setEntryOf(set, rule)?.variant === variant);
  const name = variantName(rule.id, variant);
  return sets.length ? t("picker.variantOf", { variant: name, sets: listOf(sets.map(setName)) }) : name;
}

/** Another module's topic is shown by its id if it has no string. */
export const topicName = (id: string): string => (hasString(`topics.${id}`) ? t(`topics.${id}`) : id);
