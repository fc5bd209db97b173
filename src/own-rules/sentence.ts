import { nameOfReference } from "../dnd5e/item-references";
import { labelsOfChoices } from "../foundry/fields";
import { hasString, listOf, t, type TextData } from "../foundry/text";
import { partsOf, type Condition, type Limit, type RuleData } from "./format";
import { linkedName } from "./links";
import {
  effects,
  facts,
  givenLater,
  paramsOf,
  triggers,
  type Effect,
  type EffectData,
  type EffectField,
  type Fact,
  type FactValue,
  type Given,
  type Trigger,
} from "./vocabulary";

export const triggerLabel = ({ id, label }: Trigger): string => label ?? t(`own.triggers.${id}`);

export function factLabel({ id, label }: Fact): string {
  const [group, name] = id.split(".");
  return label ?? t(`own.facts.${group}.${name}`);
}

export const effectLabel = ({ id, label }: Effect): string => label ?? t(`own.effects.${id}.label`);

export function fieldLabel(effect: Effect, key: string): string {
  if (effect.label) return effect.fields[key]?.label ?? key;
  return hasString(`own.effects.${effect.id}.${key}`) ? t(`own.effects.${effect.id}.${key}`) : t(`own.fields.${key}`);
}

export const comparisonLabel = (comparison: string, isNegated = false): string =>
  t(isNegated ? `own.negated.${comparison}` : `own.comparisons.${comparison}`);

const eitherOf = (parts: string[]): string => game.i18n.getListFormatter({ type: "disjunction" }).format(parts);

export function valueText(fact: Fact, value: FactValue | undefined, join = listOf): string {
  if (value === undefined) return t("own.unknown");
  if (typeof value === "boolean") return t(value ? "yes" : "no");
  const labels = fact.choices?.() ?? {};
  return (
    join([value].flat().map((one) => labels[one] ?? (fact.namesItem ? nameOfReference(String(one)) : String(one)))) ||
    t("config.nothing")
  );
}

function comparisonText({ k = "", o = "exact", v }: Condition, isNegated: boolean): string {
  const fact = facts.get(k);
  if (!fact) return k;
  const [group, name] = k.split(".");
  if (fact.type === "boolean") {
    if (v !== isNegated) return factLabel(fact);
    return fact.label ? t("own.not", { condition: fact.label }) : t(`own.denied.${group}.${name}`);
  }
  const value = valueText(fact, v as FactValue, o === "hasall" ? listOf : (parts) => eitherOf([...parts]));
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
  return field.type === "choice" ? (labelsOfChoices(field)[String(value)] ?? String(value)) : String(value);
}

export function effectText(data: EffectData, gives: Given[]): string {
  const effect = effects.get(data.do);
  const params = paramsOf(data);
  if (!effect || effect.label) return effect?.says?.(params) ?? effect?.label ?? data.do;
  const textData: TextData = {};
  for (const [key, field] of Object.entries(effect.fields)) textData[key] = fieldText(field, params[key], gives);
  return t(`own.effects.${effect.id}.says`, { ...textData, ...effect.textData?.(params, gives) }).trim();
}

const effectsText = (list: EffectData[] = [], gives: Given[]): string =>
  listOf(list.map((data) => effectText(data, gives))) || t("own.nothing");

export const conditionsText = (conditions: Condition[] = []): string =>
  listOf(conditions.map((condition) => conditionText(condition)));

const limitText = ({ times, per }: Limit): string =>
  t(times === 1 ? "own.limit.once" : "own.limit.several", { times, per: t(`own.per.${per}`) });

/** Describes a rule, as in "For everyone, before an attack, if the attack is ranged: add 2 to the roll." */
export function sentenceOf(rule: RuleData): string {
  const trigger = triggers.get(rule.when ?? "");
  if (!trigger) return "";
  const parts = {
    who: t(`own.for.${rule.for ?? "everyone"}`),
    when: triggerLabel(trigger),
    conditions: conditionsText(rule.if),
    then: effectsText(rule.then, trigger.gives),
  };
  const sentence = t(rule.if?.length ? "own.sentenceIf" : "own.sentence", parts);
  const otherwise = rule.else?.length ? t("own.otherwise", { then: effectsText(rule.else, trigger.gives) }) : "";
  return [sentence, rule.limit && limitText(rule.limit), otherwise].filter(Boolean).join(" ");
}
