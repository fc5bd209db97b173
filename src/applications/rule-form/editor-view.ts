// Builds the context for the form's fields. Only facts and effects that fit the trigger are offered.
import { AUDIENCES } from "../../core/rules/rule";
import { labelsOfChoices, type Field } from "../../foundry/fields";
import { inputOf, optionsFrom } from "../../foundry/inputs";
import { t } from "../../foundry/text";
import { labelsFromStrings } from "../../own-rules/choices";
import {
  CHOICE_TYPES,
  COMPARISONS,
  COUNTER_ACCESS,
  COUNTER_HOLDERS,
  DEFAULT_NEAR,
  LIMITS,
  LIST_COMPARISONS,
  PERIODS,
  type Amount,
  type Condition,
} from "../../own-rules/format";
import { DEFAULT_STATUS_ICON } from "../../own-rules/own-statuses";
import { isImagePath } from "../../own-rules/reading/declarations";
import {
  givenToConditions,
  mayAskChoice,
  mayBeTogether,
  scopeOfEffect,
  scopeOfNested,
  scopeOfRule,
  triggerIdsOf,
  triggersOf,
  type EffectScope,
} from "../../own-rules/scope";
import { asksWhoIsNear, comparisonLabel, conditionText, factLabel } from "../../own-rules/sentence";
import {
  effects,
  effectsIn,
  findFact,
  fitsTrigger,
  paramsOf,
  valueFits,
  type EffectData,
  type EffectField,
  type Fact,
  type Given,
} from "../../own-rules/vocabulary";
import { conditionsOf, conditionsPathOf, needsAnyCondition, rowOf, type Draft, type Row } from "./draft";
import { effectLabel, fieldLabel } from "./effect-labels";
import { asHeading, effectGroups, factGroups, triggerGroups, valueGroups, type ListGroup } from "./lists";
import { itemLabel, pickerView } from "./pickers";

const options = (labels: [string, string][], chosen: unknown): object[] =>
  labels.map(([value, label]) => ({ value, label, selected: [chosen].flat().includes(value) }));

function valueView(fact: Fact, { comparison, value }: Row, gives: Given[]): object {
  if (fact.type === "number") return { value, as: "amount", values: valueGroups(gives) };
  const isSeveral = LIST_COMPARISONS.includes(comparison);
  if (fact.type === "boolean") {
    const answers: [string, string][] = [
      ["true", t("yes")],
      ["false", t("no")],
    ];
    return { as: "boolean", choices: options(answers, String(value)) };
  }
  const isWhole = !/contains|with$/.test(comparison);
  if (fact.namesItem && isWhole) {
    const picker = pickerView(fact.id === "item.name" ? "name" : "identifier", [value].flat().map(String));
    return { ...picker, isSeveral, as: isSeveral ? "several" : "text" };
  }
  const labels = fact.choices?.() ?? (isWhole ? fact.suggestions?.() : undefined);
  if (labels) {
    const others = [value].flat().filter((one) => one && !Object.hasOwn(labels, String(one)));
    const offered = [...Object.entries(labels), ...others.map((one): [string, string] => [String(one), String(one)])];
    return { as: isSeveral ? "several" : "text", isSeveral, choices: options(offered, value) };
  }
  return { as: isSeveral ? "list" : fact.type, value: [value].flat().join(", ") };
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

function conditionView(condition: Condition, index: number, gives: Given[]): object {
  const row = rowOf(condition);
  const fact = findFact(row?.fact ?? "");
  if (!row || !fact || (row.isNegated && fact.type === "boolean"))
    return { index, label: asHeading(conditionText(condition)) };
  return {
    index,
    label: asHeading(factLabel(fact)),
    comparisons: fact.type !== "boolean" && comparisonsFor(fact, row),
    field: valueView(fact, row, gives),
  };
}

/** A number is entered as text, because it can be a formula. */
const AMOUNT_FIELD: Field = { type: "text", initial: "" };

/** The form parses each input according to its `data-as`. */
const READ_AS: Partial<Record<Field["type"], string>> = { boolean: "switch", number: "amount" };

function inputFor(field: EffectField & Field, value: unknown, path: string, label: string, gives: Given[]): object {
  const fits = ([each]: [string, string]): boolean => each === value || valueFits(field, each, gives);
  const offered =
    field.type === "choice"
      ? optionsFrom(Object.fromEntries(Object.entries(labelsOfChoices(field)).filter(fits)))
      : undefined;
  const picked = field.type === "document" ? field.documentName : field.type === "item" ? field.type : undefined;
  const choices = picked && pickerView(picked, [String(value)]).choices;
  return inputOf(field.type === "number" ? AMOUNT_FIELD : field, {
    value: choices?.find(({ selected }) => selected)?.value ?? value,
    options: choices ?? offered,
    classes: field.type === "text" ? "hr-wide" : "hr-formula",
    aria: { label },
    dataset: { hrAction: "enter", as: READ_AS[field.type] ?? "text", path, ...(picked && { picked }) },
  });
}

/** Returns the context for an input that takes a number, or a formula of the creature's own values. */
const amountView = (
  path: string,
  value: Amount | undefined,
  label: string,
  values: ListGroup[] | undefined = valueGroups([]),
): object => ({
  path,
  value,
  label,
  values,
});

function limitView({ limit }: Draft): object {
  const often = !limit ? "always" : limit.times === 1 ? "once" : "several";
  return {
    choices: options(
      ["always", "once", "several"].map((each) => [each, t(`form.often.${each}`)]),
      often,
    ),
    times: often === "several" && amountView("limit.times", limit?.times, t("form.often.times")),
    periods: limit && options(Object.entries(labelsFromStrings("per", PERIODS)()), limit.per),
  };
}

/** Returns a row for each effect, followed by the rows of its nested lists. */
function listView(list: EffectData[], path: string, heading: string, outer: EffectScope, depth: number): object[] {
  const rows = list.flatMap((data, index) => {
    const effect = effects.get(data.do);
    if (!effect) return [];
    const params = paramsOf(data);
    const scope = scopeOfEffect(data, outer);
    const fields: object[] = [];
    const inner: object[] = [];
    for (const [key, field] of Object.entries(effect.fields)) {
      const place = `${path}.${index}.${key}`;
      const label = fieldLabel(effect, key);
      if (field.type === "effects")
        inner.push(...listView(effectsIn(data, key), place, label, scopeOfNested(scope), depth + 1));
      else if (fitsTrigger(field, outer.gives) || key in data) {
        const values = ["formula", "number"].includes(field.type) && valueGroups(scope.values);
        fields.push({ label, values, input: inputFor(field, params[key], place, label, outer.gives) });
      }
    }
    return [{ depth, effect: { path, index, fields, label: effectLabel(effect) } }, ...inner];
  });
  const groups = effectGroups(outer.gives);
  return [
    { depth, heading },
    ...rows,
    ...(depth < LIMITS.depth - 1 ? [{ depth, adder: { path, groups, heading } }] : []),
  ];
}

const labelledOptions = (strings: string, values: readonly string[], chosen: string | undefined): object[] =>
  options(
    Object.entries(labelsFromStrings(strings, values)()).map(([value, label]) => [value, asHeading(label)]),
    chosen,
  );

function declarationsView({ counters = [], statuses: own = [] }: Draft): object {
  const values = valueGroups([], { withCounters: false });
  return {
    isOpen: counters.length + own.length > 0,
    counters: counters.map((counter, index) => ({
      ...counter,
      bounds: (["max", "start"] as const).map((key) =>
        amountView(`counters.${index}.${key}`, counter[key], t(`form.declared.${key}`), values),
      ),
      selects: [
        { key: "per", choices: labelledOptions("holders", COUNTER_HOLDERS, counter.per) },
        {
          key: "resets",
          choices: [
            { value: "", label: t("form.declared.never") },
            ...labelledOptions("resets", PERIODS, counter.resets),
          ],
        },
        { key: "players", choices: labelledOptions("access", COUNTER_ACCESS, counter.players) },
      ].map((select) => ({
        ...select,
        path: `counters.${index}.${select.key}`,
        label: t(`form.declared.${select.key}`),
      })),
    })),
    statuses: own.map((status) => ({
      ...status,
      shown: status.icon && isImagePath(status.icon) ? status.icon : DEFAULT_STATUS_ICON,
    })),
  };
}

function choiceView({ choice }: Draft): object {
  const types = ["", ...CHOICE_TYPES].map((type): [string, string] => [type, t(`form.choice.${type || "nothing"}`)]);
  return {
    ...choice,
    types: options(types, choice?.type ?? ""),
    isNumber: choice?.type === "number",
    isList: choice?.type === "list",
    list: choice?.options?.join(", "),
  };
}

const nearView = ({ near = DEFAULT_NEAR }: Draft, gives: Given[]): object => ({
  feet: amountView("near.feet", near.feet, t("form.near.feet")),
  centres: (gives.includes("target") || near.of === "target") && labelledOptions("who", ["self", "target"], near.of),
});

export function editorView(draft: Draft): object {
  const [gives, scope] = [givenToConditions(draft), scopeOfRule(draft)];
  const [when, ...others] = triggerIdsOf(draft);
  const conditions = conditionsOf(draft);
  const isEvent = scope.gives.includes("event");
  const hasElse = (conditions.length > 0 && !draft.optional) || !!draft.else?.length;
  return {
    draft,
    limits: LIMITS,
    isText: !when,
    isButton: draft.optional || triggersOf(draft).some(({ isButton }) => isButton),
    isEvent,
    mayAddTrigger: isEvent && others.length + 1 < LIMITS.triggers,
    mayBeTogether: mayBeTogether(draft),
    items: draft.items?.map(itemLabel),
    itemPicker: !when && pickerView("item", []),
    limit: isEvent && limitView(draft),
    choice: mayAskChoice(draft) && choiceView(draft),
    near: isEvent && asksWhoIsNear(draft) && nearView(draft, gives),
    declared: declarationsView(draft),
    audiences: labelledOptions("for", AUDIENCES, draft.for ?? "everyone"),
    triggers: triggerGroups(when),
    otherTriggers: others.map((id, index) => ({ index: index + 1, groups: triggerGroups(id) })),
    conditionsPath: conditionsPathOf(draft),
    needsAny: needsAnyCondition(draft),
    mayNeedAny: conditions.length > 1 || needsAnyCondition(draft),
    conditions: conditions.map((condition, index) => conditionView(condition, index, gives)),
    facts: factGroups(gives),
    effects: [
      ...listView(draft.then ?? [], "then", t("form.then"), scope, 0),
      ...(hasElse ? listView(draft.else ?? [], "else", t("form.else"), scope, 0) : []),
    ],
  };
}
