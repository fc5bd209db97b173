// The form's "Try it" panel shows what a rule would find and do for a creature. Nothing is stored or rolled.
import { isInAudience } from "../core/rules/rule";
import { activitiesOf, type Creature, type Item5e } from "../dnd5e/documents";
import { listOf, t } from "../foundry/text";
import { nameOf } from "../game/creatures/names";
import type { Token5e } from "../game/grid/tokens";
import { tryCondition } from "./conditions";
import { blockReasonForEffects } from "./costs";
import { limitReached, spentRefusal } from "./counts";
import { possibleTargetsFor } from "./effects/recipients";
import type { RuleData } from "./format";
import { factsInFormula, formulaContextOf, UnknownValue } from "./formulas";
import { foundText } from "./history";
import { givenToEffects } from "./scope";
import { conditionText, effectText } from "./sentence";
import { formulasIn, type EffectData } from "./vocabulary";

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
  const { near } = rule;
  const conditions = (rule.if ?? []).map((condition) => {
    const result = tryCondition(condition, { actor, target, item, activity, near }, rule.id);
    const isUnknown = !result.isMet && Object.values(result.found).includes(undefined);
    return { text: conditionText(condition), isMet: isUnknown ? undefined : result.isMet, found: foundText(result) };
  });
  const applies = isInAudience(rule.for, actor);
  const results = conditions.map(({ isMet }) => isMet);
  const outcome = !applies || results.includes(false) ? "no" : results.includes(undefined) ? "maybe" : "yes";
  const branch = (!applies ? [] : outcome === "no" ? rule.else : rule.then) ?? [];
  const gives = givenToEffects(rule);
  const occasion = { actor, item, activity, near, targets: target ? [target] : [] };
  const spent = applies && outcome !== "no" ? limitReached(actor, rule.id, rule.limit) : undefined;
  // A value that only the event itself gives, such as its damage, does not stop the rule here.
  const isKnown = (data: EffectData): boolean =>
    !(blockReasonForEffects([data], occasion, rule.id) instanceof UnknownValue);
  const blockReason = spent
    ? spentRefusal(rule.id, spent)
    : blockReasonForEffects(branch.filter(isKnown), occasion, rule.id);
  const describe = (data: EffectData): string => {
    const text = effectText(data, gives);
    const values = formulasIn([data])
      .flatMap(factsInFormula)
      .map(({ id, read }) => [id, read({ ...occasion, target }, rule.id)]);
    const found = foundText({ found: Object.fromEntries(values.filter(([, value]) => value !== undefined)) });
    const isForGroup = ![undefined, "self", "target"].includes(data.who as string);
    const names = isForGroup
      ? possibleTargetsFor(data.who, formulaContextOf(occasion, rule.id, [])).map((one) => nameOf(one, "me"))
      : [];
    const details = [found, isForGroup && (listOf(names) || t("own.nobody"))].filter(Boolean).join("; ");
    return details ? `${text} ${t("form.trial.found", { found: details })}` : text;
  };
  return {
    applies,
    conditions,
    outcome,
    blockReason: blockReason?.message,
    effects: branch.map(describe),
  };
}
