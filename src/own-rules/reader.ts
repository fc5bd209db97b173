// Validates and normalizes a rule that someone has written. An error quotes the value that is wrong.
import { AUDIENCES, type Audience } from "../core/rules/rule";
import { idOf } from "../core/settings/own-ids";
import { shortened } from "../core/settings/validation";
import {
  parseTypedValue,
  describeExpected,
  isValid,
  MAX_TEXT_LENGTH,
  type Field,
  type Labels,
  type ValueOf,
} from "../foundry/fields";
import { normalizeFormula } from "../foundry/formula";
import { refuse } from "../foundry/notify";
import { listOf, t } from "../foundry/text";
import { labelsFromStrings } from "./choices";
import {
  LIST_COMPARISONS,
  COMPARISONS,
  factsIn,
  GROUP_OPERATORS,
  LIMIT_TIMES,
  LIMITS,
  OWN_PREFIX,
  PERIODS,
  usesTarget,
  type Condition,
  type Limit,
  type RuleData,
} from "./format";
import { uuidKey } from "./links";
import {
  effectFits,
  effects,
  everyEffect,
  facts,
  fitsTrigger,
  givenLater,
  isImmediate,
  triggers,
  type EffectData,
  type EffectField,
  type Fact,
  type Given,
} from "./vocabulary";

const KEYS = ["id", "name", "text", "for", "appliesTo", "when", "if", "limit", "then", "else", "button", "items"];

/** A text rule's conditions select the items that it is shown on. */
const TEXT_RULE_GIVES: Given[] = ["item"];

function quote(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "[…]" : "{…}";
  return shortened(String(value));
}

const wrong = (where: string, value: unknown, expected: string): never =>
  refuse(value === undefined ? "own.reader.missing" : "own.reader.wrong", { where, expected, value: quote(value) });

function objectAt(value: unknown, where: string, keys: string[]): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value))
    return wrong(where, value, t("config.expected.object"));
  const given = Object.entries(value).filter(([, inner]) => inner !== undefined && inner !== null);
  const unknown = given.find(([key]) => !keys.includes(key));
  if (unknown) refuse("config.unknownKey", { where, key: quote(unknown[0]), known: listOf(keys) });
  return Object.fromEntries(given);
}

function listAt(value: unknown, where: string, most: number): unknown[] {
  if (!Array.isArray(value)) return wrong(where, value, t("own.reader.aList"));
  if (value.length > most) refuse("own.reader.tooMany", { where, most });
  return value;
}

function valueAt<Of extends Field>(given: unknown, where: string, field: Of): ValueOf<Of> {
  const value = parseTypedValue(field, given);
  return isValid(field, value) ? (value as ValueOf<Of>) : wrong(where, given, describeExpected(field, value));
}

const textAt = (value: unknown, where: string, max: number, { mayBeEmpty = false } = {}): string =>
  valueAt(value, where, { type: "text", initial: "", max, required: !mayBeEmpty });

const choiceAt = (value: unknown, where: string, choices: Labels): string =>
  valueAt(value, where, { type: "choice", initial: "", choices: () => choices });

/** A condition may compare with any number, not only a whole one. */
function numberAt(value: unknown, where: string): number {
  const number = typeof value === "string" && value.trim() ? Number(normalizeFormula(value)) : value;
  return typeof number === "number" && Number.isFinite(number) ? number : wrong(where, value, t("own.reader.aNumber"));
}

function audienceAt(value: unknown, where: string): Audience | undefined {
  const labels = AUDIENCES.map((audience) => [audience, t(`shared.options.appliesTo.${audience}`)]);
  const chosen = choiceAt(value, where, Object.fromEntries(labels));
  return AUDIENCES.find((audience) => audience === chosen);
}

function factValue(fact: Fact, value: unknown, where: string): unknown {
  if (fact.type === "boolean") return valueAt(value, where, { type: "boolean", initial: true });
  if (fact.type === "number") return numberAt(value, where);
  if (fact.choices) return choiceAt(value, where, fact.choices());
  const text = textAt(value, where, LIMITS.name);
  // Normalizing can make the text longer, and the stored value must pass validation again.
  return textAt(fact.normalize?.(text) || text, where, LIMITS.name);
}

function readComparison(k: unknown, o: unknown, v: unknown, where: string, gives: Given[]): Condition {
  const fact = (typeof k === "string" && facts.get(k)) || refuse("own.reader.noFact", { where, fact: quote(k) });
  if (!fitsTrigger(fact, gives)) refuse("own.reader.misfit", { where, word: fact.id });
  const known = COMPARISONS[fact.type];
  const given = o === undefined || o === "_" ? (fact.type === "list" ? "has" : "exact") : o;
  const comparison =
    known.find((one) => one === given) ??
    wrong(`${where}.o`, o, t("config.expected.choice", { choices: known.join(", ") }));
  const value = LIST_COMPARISONS.includes(comparison)
    ? listAt(v, `${where}.v`, LIMITS.items).map((one) => factValue(fact, one, `${where}.v (${fact.id})`))
    : factValue(fact, v, `${where}.v (${fact.id})`);
  return { k: fact.id, ...(comparison !== "exact" && { o: comparison }), v: value };
}

function readCondition(value: unknown, where: string, gives: Given[], depth: number): Condition {
  if (depth > LIMITS.depth) refuse("own.reader.tooDeep", { where, most: LIMITS.depth });
  const { k, o, v } = objectAt(value, where, ["k", "o", "v"]);
  if (o === "NOT") return { o, v: readCondition(v, `${where}.v`, gives, depth + 1) };
  const group = GROUP_OPERATORS.find((name) => name === o);
  return group
    ? { o: group, v: readConditions(v, `${where}.v`, gives, depth + 1) }
    : readComparison(k, o, v, where, gives);
}

function readConditions(value: unknown, where: string, gives: Given[], depth = 1): Condition[] {
  // As in dnd5e's own filters, a single condition can be written without the array.
  const given = listAt(foundry.utils.getType(value) === "Object" ? [value] : value, where, LIMITS.conditions);
  const conditions = given.map((one, index) => readCondition(one, `${where}[${index}]`, gives, depth));
  if (conditions.flatMap(factsIn).length > LIMITS.conditions)
    refuse("own.reader.tooMany", { where, most: LIMITS.conditions });
  return conditions;
}

function readField(field: EffectField, value: unknown, where: string, gives: Given[], depth: number): unknown {
  if (!fitsTrigger(field, gives) && field.type !== "effects" && value !== field.initial)
    refuse("own.reader.misfit", { where, word: quote(value) });
  if (field.type === "effects") return readEffects(value, where, givenLater(gives), depth + 1);
  const read = valueAt(value, where, field);
  return field.type === "formula" ? normalizeFormula(String(read)) : read;
}

function readEffect(value: unknown, where: string, gives: Given[], depth: number): EffectData {
  const id: unknown = Object(value).do;
  const effect =
    (typeof id === "string" && effects.get(id)) || refuse("own.reader.noEffect", { where, effect: quote(id) });
  if (!effectFits(effect, gives)) refuse("own.reader.misfit", { where, word: effect.id });
  const links = Object.entries(effect.fields).flatMap(([key, { type }]) => (type === "document" ? uuidKey(key) : []));
  const given = objectAt(value, where, ["do", ...Object.keys(effect.fields), ...links]);
  const data: EffectData = { do: effect.id };
  for (const [key, field] of Object.entries(effect.fields)) {
    const written = given[key] ?? ("initial" in field && field.initial !== "" ? field.initial : undefined);
    if (key in given || field.required) data[key] = readField(field, written, `${where}.${key}`, gives, depth);
    if (uuidKey(key) in given)
      data[uuidKey(key)] = textAt(given[uuidKey(key)], `${where}.${uuidKey(key)}`, MAX_TEXT_LENGTH);
    // Without a target, the value would silently count as 0.
    const lacksTarget = !gives.includes("target") || isImmediate(effect, gives);
    if (field.type === "formula" && lacksTarget && usesTarget(String(data[key])))
      refuse("own.reader.noTarget", { where: `${where}.${key}`, formula: quote(data[key]) });
  }
  return data;
}

function readEffects(value: unknown, where: string, gives: Given[], depth = 1): EffectData[] {
  if (depth > LIMITS.depth) refuse("own.reader.tooDeep", { where, most: LIMITS.depth });
  const list = listAt(value, where, LIMITS.effects).map((one, index) =>
    readEffect(one, `${where}[${index}]`, gives, depth),
  );
  if (everyEffect(list).length > LIMITS.effects) refuse("own.reader.tooMany", { where, most: LIMITS.effects });
  return list;
}

function readLimit(value: unknown, where: string, gives: Given[]): Limit {
  if (!gives.includes("event")) refuse("own.reader.misfit", { where, word: "limit" });
  const { times = 1, per } = objectAt(value, where, ["times", "per"]);
  const chosen = choiceAt(per, `${where}.per`, labelsFromStrings("per", PERIODS)());
  return {
    times: valueAt(times, `${where}.times`, LIMIT_TIMES),
    per: PERIODS.find((period) => period === chosen) ?? "turn",
  };
}

export function readId(id: unknown, prefix: string, where = "id"): string {
  const isSound = typeof id === "string" && id.startsWith(prefix) && /^[\w-]{1,80}$/.test(id.slice(prefix.length));
  return isSound ? id : wrong(where, id, t("own.reader.anId", { prefix }));
}

export function readRule(value: unknown, prefix = OWN_PREFIX): RuleData {
  const id = readId(Object(value).id, prefix);
  const given = objectAt(value, id, KEYS);
  const at = (key: string): string => `${id}: ${key}`;
  const rule: RuleData = { id, name: textAt(given.name, at("name"), LIMITS.name) };
  if ("text" in given) rule.text = textAt(given.text, at("text"), LIMITS.text, { mayBeEmpty: true });
  if ("button" in given) rule.button = textAt(given.button, at("button"), LIMITS.name, { mayBeEmpty: true });
  // The picker and a file's overrides call this option `appliesTo`.
  for (const key of ["for", "appliesTo"].filter((name) => name in given)) {
    const audience = audienceAt(given[key], at(key));
    if (rule.for && rule.for !== audience) wrong(at(key), given[key], rule.for);
    rule.for = audience;
  }
  if ("items" in given)
    rule.items = listAt(given.items, at("items"), LIMITS.items).map((name) => textAt(name, at("items"), LIMITS.name));

  const trigger = typeof given.when === "string" ? triggers.get(given.when) : undefined;
  if ("when" in given && !trigger) refuse("own.reader.noTrigger", { where: at("when"), trigger: quote(given.when) });
  if (trigger) rule.when = trigger.id;
  if ("if" in given) rule.if = readConditions(given.if, at("if"), trigger?.gives ?? TEXT_RULE_GIVES);
  if ("limit" in given) rule.limit = readLimit(given.limit, at("limit"), trigger?.gives ?? []);
  for (const branch of ["then", "else"] as const) {
    if (!(branch in given)) continue;
    if (!trigger && listAt(given[branch], at(branch), LIMITS.effects).length)
      refuse("own.reader.noWhen", { where: at(branch) });
    rule[branch] = readEffects(given[branch], at(branch), trigger?.gives ?? []);
  }
  return rule;
}

/** Reads a file's own rules. The `dormant` ones were unreadable when it was exported, so only their ids are checked. */
export function readRules(values: unknown[], dormant: unknown[]): unknown[] {
  if (values.length > LIMITS.rules) refuse("own.reader.tooManyRules", { most: LIMITS.rules });
  if (values.length + dormant.length > LIMITS.rules) refuse("sharing.tooManyDormant", { most: LIMITS.rules });
  for (const [index, value] of dormant.entries()) readId(Object(value).id, OWN_PREFIX, `dormantRules[${index}].id`);
  const rules = [...values.map((value) => readRule(value)), ...dormant];
  const twice = rules.map(idOf).find((id, index, ids) => ids.indexOf(id) < index);
  if (twice) refuse("own.reader.twice", { id: twice });
  return rules;
}
