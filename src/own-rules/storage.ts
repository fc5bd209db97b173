import { enqueue } from "../core/requests";
import type { Configuration } from "../core/rules/resolve";
import { defineRule, findRule, setTopic, type Rule } from "../core/rules/rule";
import { refreshRules } from "../core/rules/runner";
import { defineChange } from "../core/settings/configure";
import { readJSON } from "../core/settings/json";
import { idOf, OWN_PREFIX, ownRuleReader } from "../core/settings/own-ids";
import { readConfiguration, watchConfiguration } from "../core/settings/storage";
import { changesTo, listen } from "../foundry/hooks";
import { reportInvalid } from "../foundry/invalid-data";
import { read } from "../foundry/lookup";
import { MODULE_ID } from "../foundry/module";
import { logError, reasonOf, refuse } from "../foundry/notify";
import { formulasOfCondition } from "./conditions";
import { forgetCounts, restsCounted } from "./counts";
import {
  declare,
  requireDistinctIds,
  withDeclarationsFrom,
  withDeclarationsOf,
  withUsedDeclarations,
  WORLD_SOURCE,
} from "./declarations";
import { LIMITS, type RuleData } from "./format";
import { rollValueError } from "./formula-errors";
import { findLinked, linkedUuid, uuidKey, withoutMacros } from "./links";
import { registerOwnStatuses } from "./own-statuses";
import { readRule, readRules } from "./reader";
import { readableDeclarations } from "./reading/declarations";
import { compile } from "./runtime";
import { givenToConditions, givenToEffects } from "./scope";
import { effects, everyEffect, formulasIn, type EffectData, type Given } from "./vocabulary";

export const OWN_TOPIC = "own";

/** A rule that cannot be read, perhaps because it needs a module that is off, stays stored and is blocked. */
function ruleFrom(stored: unknown): Rule {
  const known = findRule(idOf(stored));
  if (known?.spec.revision === JSON.stringify(stored)) return known;
  try {
    return compile(readRule(stored), { startsOn: true });
  } catch (error) {
    const text = {
      name: String(read(stored, "name") ?? idOf(stored)).slice(0, LIMITS.name),
      describe: () => ({ summary: "" }),
    };
    const errorMessage = (): string => reasonOf(error);
    return defineRule({
      id: idOf(stored),
      text,
      blockReason: errorMessage,
      startsOn: true,
      isUnreadable: true,
      start: () => undefined,
    });
  }
}

let provided: string[] = [];
let stopCountingRests: (() => void) | undefined;

function followCounts(ids: string[]): void {
  const deleted = provided.filter((id) => !ids.includes(id));
  provided = ids;
  if (deleted.length && game.user?.isActiveGM) enqueue(() => forgetCounts(deleted)).catch(logError);
  const stop = stopCountingRests;
  stopCountingRests = ids.length ? restsCounted.retain(MODULE_ID) : undefined;
  stop?.();
}

function provide(): void {
  const { ownRules } = readConfiguration();
  const byId = new Map(ownRules.slice(0, LIMITS.rules).map((stored) => [idOf(stored), stored]));
  const named = [...byId].filter(([id]) => id.startsWith(OWN_PREFIX));
  declare(
    WORLD_SOURCE,
    named.map(([, stored]) => readableDeclarations(stored)),
  );
  registerOwnStatuses();
  if (named.length < ownRules.length) reportInvalid("ownRules");
  setTopic({ id: OWN_TOPIC, rules: named.map(([, stored]) => ruleFrom(stored)) });
  followCounts(named.map(([id]) => id));
}

export function provideOwnRules(): void {
  ownRuleReader.read = readRules;
  ownRuleReader.compile = ruleFrom;
  ownRuleReader.complete = completeRules;
  provide();
  watchConfiguration(provide);
  // A rule may name a roll table or an effect that is created or deleted later, or a status that a module adds late.
  const reconsider = (): void => {
    if (!game.ready || !readConfiguration().ownRules.length) return;
    provide();
    refreshRules();
  };
  listen(["ready", "createRollTable", "updateRollTable", "deleteRollTable", ...changesTo("Macro")], reconsider);
  listen(["createItem", "deleteItem"], (item) => item.parent ?? reconsider());
  listen(["createActiveEffect", "updateActiveEffect", "deleteActiveEffect"], (...[{ parent }]) => {
    if (parent instanceof Item && !parent.parent) reconsider();
  });
}

export const ownRuleData = (id: string): unknown => readConfiguration().ownRules.find((stored) => idOf(stored) === id);

/** Keeps the counters and statuses that the rules still use, although the rule that declared them is gone. */
function completeRules(rules: unknown[]): unknown[] {
  requireDistinctIds(rules);
  return withUsedDeclarations(rules);
}

/** Returns a rule as text for another world, with the counters and statuses that it uses. */
export const ruleAsText = (id: string): string =>
  JSON.stringify(withoutMacros(withUsedDeclarations([ownRuleData(id)])[0]), null, 2);

function withRule(current: Configuration, id: string, rule?: RuleData): Configuration {
  const before = current.ownRules.find((stored) => idOf(stored) === id);
  const ownRules = current.ownRules.map((stored) => (rule ? withDeclarationsFrom(rule, before, stored) : stored));
  const index = ownRules.findIndex((stored) => idOf(stored) === id);
  ownRules.splice(index < 0 ? ownRules.length : index, 1, ...(rule ? [rule] : []));
  if (ownRules.length > LIMITS.rules && index < 0) refuse("own.reader.tooManyRules", { most: LIMITS.rules });
  const rules = Object.fromEntries(Object.entries(current.rules).filter(([other]) => other !== id));
  return { ...current, rules, ownRules: completeRules(ownRules) };
}

/** Stores the UUID of each table and effect next to its name. If the name now finds another document, the name wins. */
function linkDocuments(data: EffectData): void {
  for (const [key, field] of Object.entries(effects.get(data.do)?.fields ?? {})) {
    if (field.type !== "document") continue;
    const linked = findLinked(field.documentName, linkedUuid(data, key) ?? "");
    const found =
      field.documentName === "Macro" || linked?.name === data[key]
        ? linked
        : (findLinked(field.documentName, String(data[key])) ?? linked);
    if (found) Object.assign(data, { [key]: found.name, [uuidKey(key)]: found.uuid });
  }
}

function readForSaving(given: unknown): RuleData {
  const rule = readRule(typeof given === "string" ? readJSON(given) : given);
  const all = everyEffect(rule.then, rule.else);
  const bounds = rule.counters?.flatMap(({ max, start }) => [String(max), String(start)]) ?? [];
  const errorsIn = (formulas: string[], gives: Given[]): (string | undefined)[] =>
    formulas.map((formula) => rollValueError(formula, gives));
  const error = withDeclarationsOf([rule], () => [
    ...errorsIn(formulasIn(all), givenToEffects(rule)),
    ...errorsIn(rule.if?.flatMap(formulasOfCondition) ?? [], givenToConditions(rule)),
    ...errorsIn(bounds, []),
  ]).find(Boolean);
  if (error) refuse("own.reader.badValue", { fault: error, where: rule.id });
  all.forEach(linkDocuments);
  return rule;
}

/** Accepts a rule or its JSON text. It replaces the rule with the same id, and is switched on. */
export const saveRule = defineChange<RuleData | string>("saveRule", (current, given) => {
  const rule = withoutMacros(readForSaving(given));
  return withRule(current, rule.id, rule);
});

/** Saves all of the rules or none. A rule can use the counters and statuses of the others. */
export const saveRules = defineChange<RuleData[]>("saveRules", (current, given) => {
  if (!Array.isArray(given)) refuse("request.garbled");
  const rules = withDeclarationsOf(given.map(readableDeclarations), () =>
    given.map((rule) => withoutMacros(readForSaving(rule))),
  );
  return rules.reduce((next, rule) => withRule(next, rule.id, rule), current);
});

/** The form saves with this. It keeps the macros that the GM has picked, and a rule that is switched off stays off. */
export const editRule = defineChange<RuleData>("editRule", (current, given) => {
  const rule = readForSaving(given);
  const next = withRule(current, rule.id, rule);
  return current.rules[rule.id]?.on === false ? { ...next, rules: { ...next.rules, [rule.id]: { on: false } } } : next;
});

export const deleteRule = defineChange<string>("deleteRule", (current, id) => {
  if (typeof id !== "string" || !current.ownRules.some((stored) => idOf(stored) === id))
    refuse("own.notOwn", { id: String(id).slice(0, LIMITS.name) });
  return withRule(current, id);
});
