// Builds the context for the form's fields. Only facts and effects that fit the trigger are offered.
import { AUDIENCES } from "../../core/rules/rule";
import type { Field } from "../../foundry/fields";
import { inputOf } from "../../foundry/inputs";
import { t } from "../../foundry/text";
import { labelsFromStrings } from "../../own-rules/choices";
import { LIST_COMPARISONS, COMPARISONS, type Condition, LIMITS, PERIODS } from "../../own-rules/format";
import {
  comparisonLabel,
  conditionText,
  effectLabel,
  factLabel,
  fieldLabel,
  triggerLabel,
} from "../../own-rules/sentence";
import {
  type EffectData,
  type EffectField,
  effectFits,
  effects,
  effectsIn,
  type Fact,
  facts,
  fitsTrigger,
  type Given,
  givenLater,
  paramsOf,
  triggers,
} from "../../own-rules/vocabulary";
import { type Draft, givesOf, type Row, rowOf } from "./draft";
import { itemLabel, pickerView } from "./pickers";

const options = (labels: [string, string][], chosen: unknown): object[] =>
  labels.map(([value, label]) => ({ value, label, selected: [chosen].flat().includes(value) }));

/** Labels are written to be used inside a sentence, so a heading needs a capital and no comma. */
export const asHeading = (label: string): string => label.replace(/,$/, "").capitalize();

function valueView(fact: Fact, { comparison, value }: Row): object {
  const isSeveral = LIST_COMPARISONS.includes(comparison);
  if (fact.type === "boolean") {
    const answers: [string, string][] = [
      ["true", t("yes")],
      ["false", t("no")],
    ];
    return { as: "boolean", choices: options(answers, String(value)) };
  }
  if (fact.namesItem && !/contains|with$/.test(comparison)) {
    const picker = pickerView(fact.id === "item.name" ? "name" : "identifier", [value].flat().map(String));
    return { ...picker, isSeveral, as: isSeveral ? "several" : "text" };
  }
  if (fact.choices)
    return { as: isSeveral ? "several" : "text", isSeveral, choices: options(Object.entries(fact.choices()), value) };
  return { as: isSeveral ? "list" : fact.type, isNumber: fact.type === "number", value: [value].flat().join(", ") };
}

/** Returns each comparison, and its negation unless that equals another comparison. */
function comparisonsFor({ type }: Fact, { comparison, isNegated }: Row): object[] {
  const offered = COMPARISONS[type].slice(0, type === "text" ? 4 : undefined);
  const chosen = isNegated ? `not ${comparison}` : comparison;
  const negated = (type === "number" ? ["exact"] : offered).map((one) => `not ${one}`);
  const label = (one: string): string => comparisonLabel(one.replace("not ", ""), one.startsWith("not "));
  return options(
    [...new Set([...offered, ...negated, chosen])].map((one) => [one, label(one)]),
    chosen,
  );
}

function conditionView(condition: Condition, index: number): object {
  const row = rowOf(condition);
  const fact = facts.get(row?.fact ?? "");
  if (!row || !fact || (row.isNegated && fact.type === "boolean"))
    return { index, label: asHeading(conditionText(condition)) };
  return {
    index,
    label: asHeading(factLabel(fact)),
    comparisons: fact.type !== "boolean" && comparisonsFor(fact, row),
    field: valueView(fact, row),
  };
}

/** The form parses each input according to its `data-as`. */
const READ_AS: Partial<Record<Field["type"], string>> = { boolean: "switch", number: "number" };

function inputFor(field: EffectField & Field, value: unknown, path: string, label: string): object {
  const picked = field.type === "document" ? field.documentName : field.type === "item" ? field.type : undefined;
  const choices = picked && pickerView(picked, [String(value)]).choices;
  return inputOf(field, {
    value: choices?.find(({ selected }) => selected)?.value ?? value,
    options: choices,
    classes: field.type === "text" ? "hr-wide" : undefined,
    aria: { label },
    dataset: { hrAction: "enter", as: READ_AS[field.type] ?? "text", path, ...(picked && { picked }) },
  });
}

function limitView({ limit }: Draft): object {
  const often = !limit ? "always" : limit.times === 1 ? "once" : "several";
  return {
    choices: options(
      ["always", "once", "several"].map((each) => [each, t(`form.often.${each}`)]),
      often,
    ),
    times: often === "several" && { value: limit?.times, max: LIMITS.times },
    periods: limit && options(Object.entries(labelsFromStrings("per", PERIODS)()), limit.per),
  };
}

/** Returns a row for each effect, followed by the rows of its nested lists. */
function listView(list: EffectData[], path: string, heading: string, gives: Given[], depth: number): object[] {
  const rows = list.flatMap((data, index) => {
    const effect = effects.get(data.do);
    if (!effect) return [];
    const params = paramsOf(data);
    const fields: object[] = [];
    const inner: object[] = [];
    for (const [key, field] of Object.entries(effect.fields)) {
      const place = `${path}.${index}.${key}`;
      const label = fieldLabel(effect, key);
      if (field.type === "effects")
        inner.push(...listView(effectsIn(data, key), place, label, givenLater(gives), depth + 1));
      else if (fitsTrigger(field, gives) || key in data)
        fields.push({ label, input: inputFor(field, params[key], place, label) });
    }
    return [{ depth, effect: { path, index, fields, label: effectLabel(effect) } }, ...inner];
  });
  const offered = [...effects.values()].filter((effect) => effectFits(effect, gives));
  const choices = offered.map((effect) => ({ value: effect.id, label: effectLabel(effect) }));
  return [
    { depth, heading },
    ...rows,
    ...(depth < LIMITS.depth - 1 ? [{ depth, adder: { path, choices, heading } }] : []),
  ];
}

function factGroups(gives: Given[]): object[] {
  const groups = new Map<string, object[]>();
  for (const fact of [...facts.values()].filter((each) => fitsTrigger(each, gives))) {
    const group = fact.label ? "other" : (fact.id.split(".")[0] ?? "");
    groups.set(group, [...(groups.get(group) ?? []), { value: fact.id, label: asHeading(factLabel(fact)) }]);
  }
  return [...groups].map(([group, choices]) => ({ label: t(`form.groups.${group}`), choices }));
}

export function editorView(draft: Draft): object {
  const gives = givesOf(draft);
  const trigger = triggers.get(draft.when ?? "");
  const whens = [...triggers.values()].map((each): [string, string] => [each.id, asHeading(triggerLabel(each))]);
  const hasElse = !!draft.if?.length || !!draft.else?.length;
  return {
    draft,
    limits: LIMITS,
    isText: !trigger,
    isButton: trigger?.isButton,
    items: draft.items?.map(itemLabel),
    itemPicker: !trigger && pickerView("item", []),
    limit: gives.includes("event") && limitView(draft),
    audiences: options(
      AUDIENCES.map((audience) => [audience, asHeading(t(`own.for.${audience}`))]),
      draft.for ?? "everyone",
    ),
    triggers: options([["", t("form.never")], ...whens], draft.when ?? ""),
    conditions: (draft.if ?? []).map(conditionView),
    facts: factGroups(gives),
    effects: [
      ...listView(draft.then ?? [], "then", t("form.then"), gives, 0),
      ...(hasElse ? listView(draft.else ?? [], "else", t("form.else"), gives, 0) : []),
    ],
  };
}
