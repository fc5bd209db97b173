import { nameOfReference } from "../dnd5e/item-references";
import { labelsOfChoices } from "../foundry/fields";
import { replaceValues } from "../foundry/formula";
import { eitherOf, listOf, signed, t, type TextData } from "../foundry/text";
import { factsOfClause } from "./conditions";
import { isAboutNearby } from "./effects/recipients";
import { DEFAULT_NEAR, partsOf, type Amount, type Clause, type Condition, type Limit, type RuleData } from "./format";
import { factAt } from "./formulas";
import { linkedName } from "./links";
import { givenToEffects, triggersOf } from "./scope";
import {
  effects,
  everyEffect,
  findFact,
  givenLater,
  paramsOf,
  type EffectData,
  type EffectField,
  type Fact,
  type FactValue,
  type Given,
  type Trigger,
} from "./vocabulary";

export const triggerLabel = ({ id, label }: Trigger): string => label ?? t(`own.triggers.${id}`);

export function factLabel({ id, label, name: nameOfFact }: Fact): string {
  const [group, name] = id.split(".");
  return label ?? nameOfFact?.() ?? t(`own.facts.${group}.${name}`);
}

export const comparisonLabel = (comparison: string, isNegated = false): string =>
  t(isNegated ? `own.negated.${comparison}` : `own.comparisons.${comparison}`);

/** Returns a formula with the names of its facts, such as "the damage / 2". */
export const formulaText = (formula: Amount): string =>
  replaceValues(String(formula), (path) => [factAt(path) ?? []].flat().map(factLabel)[0]?.replace(/,$/, ""));

/** Formats a change such as "+1". A formula keeps its own sign. */
export const signedText = (amount: Amount): string =>
  typeof amount === "number" ? signed(amount) : formulaText(amount);

/** Returns what a negative amount takes, such as "2 hit dice". */
export function costText(amount: Amount, what: string): string | undefined {
  const [, taken] = /^-\s*(.+)/.exec(String(amount)) ?? [];
  return taken && t("own.cost.amount", { what, amount: formulaText(taken) });
}

export function valueText(fact: Fact, value: FactValue | undefined, join = listOf): string {
  if (value === Infinity) return t("own.never");
  if (fact.type === "number" && typeof value === "string") return formulaText(value);
  if (value === undefined) return t("own.unknown");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  const labels = fact.choices?.() ?? fact.suggestions?.() ?? {};
  return (
    join([value].flat().map((one) => labels[one] ?? (fact.namesItem ? nameOfReference(String(one)) : String(one)))) ||
    t("config.nothing")
  );
}

function comparisonText({ k = "", o = "exact", v }: Condition, isNegated: boolean): string {
  const fact = findFact(k);
  if (!fact) return k;
  const [group, name] = k.split(".");
  if (fact.type === "boolean") {
    if (v !== isNegated) return factLabel(fact);
    return fact.label ? t("own.not", { condition: fact.label }) : t(`own.denied.${group}.${name}`);
  }
  const value = valueText(fact, v as FactValue, o === "hasall" ? listOf : eitherOf);
  return `${factLabel(fact)} ${comparisonLabel(o, isNegated)} ${value}`;
}

export function conditionText(condition: Condition, isNegated = false): string {
  if (condition.k) return comparisonText(condition, isNegated);
  const parts = partsOf(condition);
  if (condition.o === "NOT" && parts[0]) return conditionText(parts[0], !isNegated);
  const text = t(`own.groups.${condition.o}`, { parts: parts.map((part) => conditionText(part)).join("; ") });
  return isNegated ? t("own.not", { condition: text }) : text;
}

function fieldText(field: EffectField, value: unknown, gives: Given[]): string {
  if (field.type === "effects") return effectsText(value as EffectData[], givenLater(gives));
  if (field.type === "document") return linkedName(field.documentName, String(value));
  if (field.type === "item") return nameOfReference(String(value));
  if (field.type === "formula" || field.type === "number") return formulaText(String(value));
  return field.type === "choice" ? (labelsOfChoices(field)[String(value)] ?? String(value)) : String(value);
}

export function effectText(data: EffectData, gives: Given[]): string {
  const effect = effects.get(data.do);
  const params = paramsOf(data);
  if (!effect || effect.label) return effect?.says?.(params) ?? effect?.label ?? data.do;
  const textData: TextData = {};
  for (const [key, field] of Object.entries(effect.fields)) textData[key] = fieldText(field, params[key], gives);
  return t(`own.effects.${effect.id}`, { ...textData, ...effect.textData?.(params, gives) }).trim();
}

export const effectsText = (list: EffectData[] = [], gives: Given[]): string =>
  listOf(list.map((data) => effectText(data, gives))) || t("own.nothing");

export const conditionsText = (conditions: Condition[] = []): string =>
  listOf(conditions.map((condition) => conditionText(condition)));

const limitText = ({ times, per }: Limit): string =>
  t(times === 1 ? "own.limit.once" : "own.limit.several", { times: formulaText(times), per: t(`own.per.${per}`) });

/** Returns the label of an optional rule's checkbox or button, such as "Luck (costs 1 inspiration)". */
export function labelWithCost({ then = [] }: Clause, label: string): string {
  const own = then.filter(({ who = "self" }) => who === "self");
  const costs = own.flatMap((data) => effects.get(data.do)?.cost?.(paramsOf(data)) ?? []);
  return costs.length ? t("own.cost.label", { label, costs: listOf(costs) }) : label;
}

/** Returns true if a rule counts who is nearby, or does something to them. */
export const asksWhoIsNear = (clause: Partial<Clause>): boolean =>
  factsOfClause(clause).some((id) => id.startsWith("near.") && id !== "near.enemiesInReach") ||
  everyEffect(clause.then, clause.else).some(({ who }) => isAboutNearby(who));

function detailsOf(rule: RuleData): (string | false | undefined)[] {
  const { limit, optional, together, choice, near = DEFAULT_NEAR } = rule;
  return [
    optional && t("own.details.optional"),
    choice && t("own.details.choice", { label: choice.label || t(`own.choice.${choice.type}`) }),
    asksWhoIsNear(rule) &&
      t("own.details.near", { feet: formulaText(near.feet), of: t(`own.who.${near.of ?? "self"}`) }),
    together && t("own.details.together"),
    limit && limitText(limit),
  ];
}

/** Describes a rule, as in "For everyone, before an attack, if the attack is ranged: add 2 to the roll." */
export function sentenceOf(rule: RuleData): string {
  const gives = givenToEffects(rule);
  if (!gives.length) return "";
  const parts = {
    who: t(`own.for.${rule.for ?? "everyone"}`),
    when: eitherOf(triggersOf(rule).map(triggerLabel)),
    conditions: conditionsText(rule.if),
    then: effectsText(rule.then, gives),
  };
  const sentence = t(rule.if?.length ? "own.sentenceIf" : "own.sentence", parts);
  const otherwise = rule.else?.length ? t("own.otherwise", { then: effectsText(rule.else, gives) }) : "";
  return [sentence, ...detailsOf(rule), otherwise].filter(Boolean).join(" ");
}
