// A draft is the rule in the form, which may be incomplete. These functions make the form's changes to it.
import { AUDIENCES } from "../../core/rules/rule";
import { firstFreeId } from "../../core/settings/free-id";
import { OWN_PREFIX } from "../../core/settings/own-ids";
import { readConfiguration } from "../../core/settings/storage";
import { labelsOfChoices } from "../../foundry/fields";
import { documentAt, read } from "../../foundry/lookup";
import { refuse } from "../../foundry/notify";
import { counterNames, statuses } from "../../own-rules/choices";
import {
  CHOICE_TYPES,
  COMPARISONS,
  LIST_COMPARISONS,
  type Clause,
  type Condition,
  type Declarations,
  type RuleData,
} from "../../own-rules/format";
import { linkedUuid } from "../../own-rules/links";
import { readRule } from "../../own-rules/reader";
import { DECLARED_ID } from "../../own-rules/reading/declarations";
import { givenToEffects, mayAskChoice, mayBeTogether, triggerIdsOf } from "../../own-rules/scope";
import { asksWhoIsNear } from "../../own-rules/sentence";
import { ownRuleData } from "../../own-rules/storage";
import { effects, everyEffect, fieldsOfType, findFact, type EffectData, type Fact } from "../../own-rules/vocabulary";

/** A draft gets its id when it is first saved. */
export type Draft = Omit<RuleData, "id"> & { id?: string };

/** The form shows one comparison as a row. */
export interface Row {
  fact: string;
  comparison: string;
  isNegated: boolean;
  value: unknown;
}

/** Returns true if the rule needs only one of its conditions. They are then in one "OR" group. */
export const needsAnyCondition = ({ if: conditions }: Draft): boolean =>
  conditions?.length === 1 && conditions[0]?.o === "OR";

/** Returns the path of the conditions that the form shows as rows. */
export const conditionsPathOf = (draft: Draft): string => (needsAnyCondition(draft) ? "if.0.v" : "if");

export const conditionsOf = (draft: Draft): Condition[] => (read(draft, conditionsPathOf(draft)) ?? []) as Condition[];

export function setNeedsAny(draft: Draft, needsAny: boolean): void {
  const conditions = conditionsOf(draft);
  draft.if = needsAny ? [{ o: "OR", v: conditions }] : conditions;
}

/** Replaces, adds or, without an id, removes one of the rule's triggers. */
export function setTrigger(draft: Draft, index: number, id: string): void {
  const ids = [...new Set(triggerIdsOf(draft).toSpliced(index, 1, ...(id ? [id] : [])))];
  draft.when = ids.length > 1 ? ids : ids[0];
}

export function setChoiceType(draft: Draft, chosen: string): void {
  const type = CHOICE_TYPES.find((each) => each === chosen);
  draft.choice = type && { type, label: draft.choice?.label };
}

/** Adds a counter or a status. Its id comes from its first name, and stays when it is renamed. */
export function addDeclaration(draft: Draft, kind: keyof Declarations, typed: string): void {
  const name = typed.trim() || refuse("form.declared.noName");
  const known = kind === "counters" ? counterNames() : statuses();
  if (Object.values(known).some((other) => other.toLowerCase() === name.toLowerCase()))
    refuse("form.declared.exists", { name });
  const slug = name
    .slugify({ strict: true })
    .replaceAll(/-(?=d?\d)/g, "")
    .slice(0, 30)
    .replace(/-+$/, "");
  const stem = DECLARED_ID.test(slug) ? slug : "own";
  let id = stem;
  for (let number = 2; id in known; number++) id = stem + number;
  listAt(draft, kind).push({ id, name });
}

/** Returns undefined for a group of conditions, which only a pasted rule can have. */
export function rowOf(condition: Condition): Row | undefined {
  const isNegated = condition.o === "NOT";
  const { k, o = "exact", v } = isNegated ? (condition.v as Condition) : condition;
  return k ? { fact: k, comparison: o, isNegated, value: v } : undefined;
}

export function conditionOf({ fact, comparison, isNegated, value }: Row): Condition {
  const plain = { k: fact, o: comparison, v: value };
  return isNegated ? { o: "NOT", v: plain } : plain;
}

function firstValue({ type, suggestions, choices = suggestions }: Fact): unknown {
  if (type === "boolean") return true;
  return type === "number" ? 1 : (Object.keys(choices?.() ?? {})[0] ?? "");
}

export function newCondition(id: string): Condition[] {
  const fact = findFact(id);
  // "At least 1" would always be true for a count.
  return fact ? [{ k: id, o: fact.isCount ? "lte" : COMPARISONS[fact.type][0], v: firstValue(fact) }] : [];
}

/** The value is kept when a comparison with one value becomes one with several, or the other way round. */
export function withComparison(row: Row, chosen: string): Row {
  const comparison = chosen.replace("not ", "");
  const values = [row.value].flat();
  return {
    ...row,
    comparison,
    isNegated: chosen !== comparison,
    value: LIST_COMPARISONS.includes(comparison) ? values : values[0],
  };
}

export function newEffect(id: string): EffectData {
  const data: EffectData = { do: id };
  for (const [key, field] of Object.entries(effects.get(id)?.fields ?? {}))
    if (field.required && field.type !== "effects")
      data[key] =
        field.initial || (field.type === "choice" ? (Object.keys(labelsOfChoices(field))[0] ?? "") : field.initial);
  return data;
}

/** `often` is "always", "once" or "several". */
export function setHowOften(draft: Draft, often: string): void {
  draft.limit = often === "always" ? undefined : { times: often === "once" ? 1 : 2, per: draft.limit?.per ?? "turn" };
}

/** Returns the array at a dotted path, and creates it if necessary. */
export function listAt<Entry>(draft: Draft, path: string): Entry[] {
  if (!Array.isArray(read(draft, path))) foundry.utils.setProperty(draft, path, []);
  return read(draft, path) as Entry[];
}

const freeId = (name: string): string =>
  firstFreeId(OWN_PREFIX + (name.slugify({ strict: true }).slice(0, 60) || "rule"), (id) => !!ownRuleData(id));

/** Returns a stored rule with the picker's choice of audience, and the current names of its tables and effects. */
export function draftOf(id: string): Draft {
  const stored = readRule(ownRuleData(id));
  for (const data of everyEffect(stored.then, stored.else)) {
    for (const [key, reference] of fieldsOfType(data, "document"))
      data[key] = read(documentAt(linkedUuid(data, key)), "name") ?? reference;
  }
  const chosen = read(readConfiguration().rules[id], "options.appliesTo");
  return { ...stored, for: AUDIENCES.find((audience) => audience === chosen) ?? stored.for };
}

/** Returns a key for what a rule does, ignoring who it applies to and which table or effect it uses. */
export function mechanicsOf(clause: Partial<Clause>): string {
  const { when, if: conditions, limit, then, else: otherwise, optional, choice, near } = clause;
  const isLink = (key: string): boolean => /^(table|effect|macro)(Uuid)?$/.test(key);
  const parts = [when, conditions ?? [], limit, then ?? [], otherwise ?? [], !!optional, choice, near];
  return JSON.stringify(parts, (key, value: unknown) =>
    isLink(key) ? undefined : typeof value === "number" ? String(value) : value,
  );
}

/** Converts a draft to a rule, without empty values and keys that its kind of rule does not use. */
export function ruleFromDraft(draft: Draft): RuleData {
  const isEvent = givenToEffects(draft).includes("event");
  const unused = [
    ...(draft.when ? ["items"] : ["then", "else", "button", ...(draft.counters?.length ? [] : ["for"])]),
    ...(isEvent ? [] : ["limit", "optional"]),
    ...(isEvent && asksWhoIsNear(draft) ? [] : ["near"]),
    ...(mayAskChoice(draft) ? [] : ["choice"]),
    ...(mayBeTogether(draft) ? [] : ["together"]),
    ...(conditionsOf(draft).length ? [] : ["if"]),
  ];
  const isKept = ([key, value]: [string, unknown]): boolean =>
    !unused.includes(key) && (Array.isArray(value) ? value.length > 0 : !!value);
  return {
    ...Object.fromEntries(Object.entries(draft).filter(isKept)),
    id: draft.id ?? freeId(draft.name),
    name: draft.name,
  };
}
