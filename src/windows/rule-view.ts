// A rule's place among the sets and the other modules, in words.
import { hasString, listOf, t } from "../foundry/text";
import { describeOverlap, overlapsOf } from "../rulebook/overlaps";
import type { Rule } from "../rulebook/rule";
import { holdingOf, setName, setsHolding, type RuleSet } from "../rulebook/sets";
import { variantName } from "../rulebook/wording";

/** How a rule that runs shares its job with other modules. */
export const sharedJobs = ({ id, on }: Rule): string[] => (on ? overlapsOf(id).map(describeOverlap) : []);

/** "Roll plus maximum (Sylvania and Club)". */
export function variantWithSets(rule: Rule, variant: string, ownSets: RuleSet[]): string {
  const sets = setsHolding(rule, ownSets).filter((set) => holdingOf(set, rule)?.variant === variant);
  const name = variantName(rule.id, variant);
  return sets.length ? t("picker.variantOf", { variant: name, sets: listOf(sets.map(setName)) }) : name;
}

/** Another module's topic is named by its id if it brings no string. */
export const topicName = (id: string): string => (hasString(`topics.${id}`) ? t(`topics.${id}`) : id);
