// Validates and normalizes a rule that someone has written. An error quotes the value that is wrong.
import { type Audience, AUDIENCES } from "../core/rules/rule";
import { idOf, OWN_PREFIX } from "../core/settings/own-ids";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { DECLARATION_KINDS, withDeclarationsOf } from "./declarations";
import {
  CHOICE_BOUND,
  CHOICE_TYPES,
  type Clause,
  DEFAULT_NEAR,
  type Limit,
  LIMIT_TIMES,
  LIMITS,
  type Near,
  NEAR_FEET,
  PERIODS,
  rangeOfChoice,
  type RuleChoice,
  type RuleData,
} from "./format";
import { settingFormulaError } from "./formula-errors";
import { withoutMacros } from "./links";
import { readConditions } from "./reading/conditions";
import { readableDeclarations, readDeclarations } from "./reading/declarations";
import { readEffects } from "./reading/effects";
import {
  amountAt,
  arrayAt,
  choiceAt,
  misfit,
  objectAt,
  oneOfAt,
  optionalAt,
  quote,
  requireUnique,
  switchAt,
  textAt,
  valueAt,
  wrong,
} from "./reading/values";
import { givenToConditions, mayAskChoice, mayBeTogether, scopeOfRule } from "./scope";
import { type EffectData, type Given, triggers } from "./vocabulary";

const KEYS = [
  "id",
  "name",
  "text",
  "for",
  "appliesTo",
  "when",
  "optional",
  "together",
  "choice",
  "near",
  "if",
  "limit",
  "then",
  "else",
  "button",
  "items",
  ...DECLARATION_KINDS,
];

function audienceAt(value: unknown, where: string): Audience | undefined {
  const labels = AUDIENCES.map((audience) => [audience, t(`shared.options.appliesTo.${audience}`)]);
  const chosen = choiceAt(value, where, Object.fromEntries(labels));
  return AUDIENCES.find((audience) => audience === chosen);
}

export function readId(id: unknown, prefix: string, where = "id"): string {
  const isSound = typeof id === "string" && id.startsWith(prefix) && /^[\w-]{1,80}$/.test(id.slice(prefix.length));
  return isSound ? id : wrong(where, id, t("own.reader.anId", { prefix }));
}

function readLimit(value: unknown, where: string): Limit {
  const { times = 1, per } = objectAt(value, where, ["times", "per"]);
  const period = oneOfAt(per, `${where}.per`, "per", PERIODS);
  return { times: amountAt(times, `${where}.times`, LIMIT_TIMES, settingFormulaError), per: period };
}

function readNear(value: unknown, where: string, gives: Given[]): Near {
  const given = objectAt(value, where, ["feet", "of"]);
  const near = {
    feet: amountAt(given.feet ?? DEFAULT_NEAR.feet, `${where}.feet`, NEAR_FEET, settingFormulaError),
    ...optionalAt(given, `${where}.`, { of: (one, at) => oneOfAt(one, at, "who", ["self", "target"] as const) }),
  };
  return near.of === "target" && !gives.includes("target") ? misfit(`${where}.of`, given.of) : near;
}

function readChoice(value: unknown, where: string): RuleChoice {
  const type = oneOfAt(Object(value).type, `${where}.type`, "choice", CHOICE_TYPES);
  const given = objectAt(value, where, [
    "type",
    "label",
    ...{ number: ["min", "max"], list: ["options"], feature: [] }[type],
  ]);
  const bound = (one: unknown, at: string): number => valueAt(one, at, CHOICE_BOUND);
  const choice = {
    type,
    ...optionalAt(given, `${where}.`, {
      label: (one, at) => textAt(one, at, LIMITS.name, { mayBeEmpty: true }),
      min: bound,
      max: bound,
      options: (list, at) => arrayAt(list, at, LIMITS.items).map((one) => textAt(one, at, LIMITS.name)),
    }),
  };
  const [min, max] = rangeOfChoice(choice);
  return min <= max ? choice : refuse("own.reader.nothingToChoose", { where });
}

function readWhen(value: unknown, where: string): Clause["when"] {
  const idAt = (id: unknown): string =>
    (typeof id === "string" && triggers.get(id)?.id) || refuse("own.reader.noTrigger", { where, trigger: quote(id) });
  if (!Array.isArray(value)) return idAt(value);
  const ids = [...new Set(arrayAt(value, where, LIMITS.triggers).map(idAt))];
  if (ids.length > 1 && ids.includes("always")) misfit(where, "always");
  return ids.length ? ids : idAt(value);
}

/** Reads the keys that say when and what a rule does. */
function readClause(given: Record<string, unknown>, prefix: string): Partial<Clause> {
  const clause: Partial<Clause> = optionalAt(given, prefix, {
    when: readWhen,
    optional: switchAt,
    together: switchAt,
    choice: readChoice,
  });
  const scope = scopeOfRule(clause);
  const gives = givenToConditions(clause);
  const isEvent = scope.gives.includes("event");
  const fits = {
    optional: isEvent,
    limit: isEvent,
    near: isEvent,
    together: mayBeTogether(clause),
    choice: mayAskChoice(clause),
  };
  for (const [key, isFit] of Object.entries(fits)) if (given[key] && !isFit) misfit(prefix + key, key);
  const branch = (list: unknown, where: string): EffectData[] => {
    if (!clause.when && arrayAt(list, where, LIMITS.effects).length) refuse("own.reader.noWhen", { where });
    return readEffects(list, where, scope);
  };
  const rest = optionalAt(given, prefix, {
    near: (value, where) => readNear(value, where, gives),
    if: (value, where) => readConditions(value, where, gives),
    limit: readLimit,
    then: branch,
    else: branch,
  });
  if (clause.optional && rest.else?.length) refuse("own.reader.optionalElse", { where: `${prefix}else` });
  return { ...clause, ...rest };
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
    rule.items = arrayAt(given.items, at("items"), LIMITS.items).map((name) => textAt(name, at("items"), LIMITS.name));
  const declarations = readDeclarations(given);
  return { ...rule, ...withDeclarationsOf([declarations], () => readClause(given, at(""))), ...declarations };
}

/** Reads a file's own rules. The `dormant` ones were unreadable when it was exported, so only their ids are checked. */
export function readRules(values: unknown[], dormant: unknown[]): unknown[] {
  if (values.length > LIMITS.rules) refuse("own.reader.tooManyRules", { most: LIMITS.rules });
  if (values.length + dormant.length > LIMITS.rules) refuse("sharing.tooManyDormant", { most: LIMITS.rules });
  for (const [index, value] of dormant.entries()) readId(Object(value).id, OWN_PREFIX, `dormantRules[${index}].id`);
  const declarations = [...values, ...dormant].map(readableDeclarations);
  const rules = [...withDeclarationsOf(declarations, () => values.map((value) => readRule(value))), ...dormant];
  requireUnique(rules.map(idOf));
  return rules.map(withoutMacros);
}
