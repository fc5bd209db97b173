// Changes the stored own rules. Only a GM does that, so this is loaded on demand.
import type { Configuration } from "../core/rules/resolve";
import { readJSON } from "../core/settings/json";
import { idOf } from "../core/settings/own-ids";
import { refuse } from "../foundry/notify";
import "../foundry/window-resources";
import { formulasOfCondition } from "./conditions";
import { DECLARATION_KINDS, declarationsOn, withDeclarationsOf, withUsedDeclarations } from "./declarations";
import { LIMITS, type RuleData } from "./format";
import { rollValueError } from "./formula-errors";
import { findLinked, linkedUuid, uuidKey, withoutMacros } from "./links";
import { readRule } from "./reader";
import { readableDeclarations } from "./reading/declarations";
import { givenToConditions, givenToEffects } from "./scope";
import { completeRules, ownRuleData } from "./storage";
import { effects, everyEffect, formulasIn, type EffectData, type Given } from "./vocabulary";

/** Gives the other rules that declare the same counters and statuses the saved rule's version of them. */
function withDeclarationsFrom(saved: RuleData, before: unknown, rule: unknown): unknown {
  const changes = DECLARATION_KINDS.flatMap((kind) => {
    const isSame = (entry: { id: string; name: string }) => (other: { id: string; name: string }) =>
      other.id === entry.id &&
      (other.name === entry.name || declarationsOn(before, kind).some(({ id }) => id === entry.id));
    const own = declarationsOn(rule, kind);
    return own.length ? [[kind, own.map((entry) => declarationsOn(saved, kind).find(isSame(entry)) ?? entry)]] : [];
  });
  return changes.length ? { ...Object(rule), ...Object.fromEntries(changes) } : rule;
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

/** A rule can use the counters and statuses of the others. */
export function withSavedRules(current: Configuration, given: unknown): Configuration {
  if (!Array.isArray(given)) refuse("request.garbled");
  const declared = given.length > 1 ? given.map(readableDeclarations) : [];
  const rules = withDeclarationsOf(declared, () => given.map((rule) => withoutMacros(readForSaving(rule))));
  return rules.reduce((next, rule) => withRule(next, rule.id, rule), current);
}

/** The form saves with this. It keeps the macros that the GM has picked, and a rule that is switched off stays off. */
export function withEditedRule(current: Configuration, given: unknown): Configuration {
  const rule = readForSaving(given);
  const next = withRule(current, rule.id, rule);
  return current.rules[rule.id]?.on === false ? { ...next, rules: { ...next.rules, [rule.id]: { on: false } } } : next;
}

export function withoutRule(current: Configuration, id: unknown): Configuration {
  if (typeof id !== "string" || !current.ownRules.some((stored) => idOf(stored) === id))
    refuse("own.notOwn", { id: String(id).slice(0, LIMITS.name) });
  return withRule(current, id);
}
