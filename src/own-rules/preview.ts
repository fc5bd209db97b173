// The form's "Try it" panel shows what a rule would find and do for a creature. Nothing is stored or rolled.
import { isInAudience } from "../core/rules/rule";
import { activitiesOf, type Creature, type Item5e } from "../dnd5e/documents";
import type { Token5e } from "../game/grid/tokens";
import { tryCondition } from "./conditions";
import { blockReasonForEffects } from "./costs";
import { limitReached, spentRefusal } from "./counts";
import type { RuleData } from "./format";
import { itemValuesFor } from "./formulas";
import { foundText } from "./history";
import { conditionText, effectText } from "./sentence";
import { formulasIn, triggers } from "./vocabulary";

export interface Trial {
  applies: boolean;
  /** The reason why the rule would not happen although its conditions are met. */
  blockReason?: string;
  /** `isMet` is undefined if it depends on the event itself, such as the result of a die. */
  conditions: { text: string; isMet: boolean | undefined; found: string }[];
  /** "maybe" means that every condition that can be tested now is met. */
  outcome: "yes" | "maybe" | "no";
  effects: string[];
}

export function tryRule(rule: RuleData, actor: Creature, { target, item }: { target?: Token5e; item?: Item5e }): Trial {
  const activities = item ? activitiesOf(item) : [];
  const activity = activities.find(({ type }) => type === "attack") ?? activities[0];
  const conditions = (rule.if ?? []).map((condition) => {
    const result = tryCondition(condition, { actor, target, item, activity }, rule.id);
    const isUnknown = !result.isMet && Object.values(result.found).includes(undefined);
    return { text: conditionText(condition), isMet: isUnknown ? undefined : result.isMet, found: foundText(result) };
  });
  const applies = isInAudience(rule.for, actor);
  const results = conditions.map(({ isMet }) => isMet);
  const outcome = !applies || results.includes(false) ? "no" : results.includes(undefined) ? "maybe" : "yes";
  const branch = (!applies ? [] : outcome === "no" ? rule.else : rule.then) ?? [];
  const gives = triggers.get(rule.when ?? "")?.gives ?? [];
  const occasion = { actor, item, activity, targets: target ? [target] : [] };
  const spent = applies && outcome !== "no" ? limitReached(actor, rule.id, rule.limit) : undefined;
  const blockReason = spent
    ? spentRefusal(rule.id, spent)
    : blockReasonForEffects(branch, occasion, rule.id, itemValuesFor(formulasIn(branch), occasion));
  return {
    applies,
    conditions,
    outcome,
    blockReason: blockReason?.message,
    effects: branch.map((data) => effectText(data, gives)),
  };
}
