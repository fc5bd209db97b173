import type { Configuration } from "../../core/rules/resolve";
import { findRule } from "../../core/rules/rule";
import { allSets } from "../../core/rules/sets";
import { configure } from "../../core/settings/configure";
import { dataOf, type Actions } from "../../foundry/actions";

export function dormantView({
  sets,
  rules,
  ownSets,
}: Configuration): { id: string; isSet: boolean; stored?: string }[] {
  const provided = allSets(ownSets).map(({ id }) => id);
  const dormantSets = Object.keys(sets).filter((id) => sets[id] && !provided.includes(id));
  const dormantRules = Object.keys(rules).filter((id) => !findRule(id));
  return [
    ...dormantSets.map((id) => ({ id, isSet: true })),
    ...dormantRules.map((id) => ({ id, isSet: false, stored: JSON.stringify(rules[id]) })),
  ];
}

export const dormantActions: Actions = {
  dropSet: (button) => configure({ sets: { [dataOf(button, "dormant")]: false } }),
  dropRule: (button) => configure({ rules: { [dataOf(button, "dormant")]: null } }),
};
