// An own set is a set that the GM has saved from the rules that were on.
import { refuse } from "../../foundry/notify";
import "../../foundry/window-resources";
import { resolveRule, type Configuration } from "../rules/resolve";
import { allRules, findRule, type Rule } from "../rules/rule";
import { allSets, setEntryOf, setName, type RuleSet, type SetEntry, type SetId } from "../rules/sets";
import { firstFreeId } from "./free-id";
import { isOwnId, OWN_PREFIX } from "./own-ids";

export const MAX_NAME_LENGTH = 40;

export const isNamed = (name: string) => (set: RuleSet) => setName(set).toLowerCase() === name.trim().toLowerCase();

function freeId(name: string, sets: RuleSet[]): SetId {
  const parts = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return firstFreeId(OWN_PREFIX + (parts?.join("-") ?? "set"), (id) => sets.some((set) => set.id === id));
}

function setEntryFor(rule: Rule, configuration: Configuration): SetEntry | undefined {
  const { on, variant, options } = resolveRule(rule, configuration);
  if (!on) return undefined;
  const changed = Object.entries(options).filter(([key, value]) => value !== rule.optionSpecs[key]?.initial);
  if (!changed.length) return variant ?? true;
  return { ...(variant && { variant }), options: Object.fromEntries(changed) };
}

export function requireSet({ ownSets }: Configuration, id: unknown): RuleSet {
  return ownSets.find((set) => set.id === id) ?? refuse("ownSets.gone");
}

/** Saves the current rules as a set, and replaces an own set with the same name. */
export function withSavedSet(current: Configuration, typed: unknown): Configuration {
  const name = typeof typed === "string" ? typed.trim() : "";
  if (!name || name.length > MAX_NAME_LENGTH) refuse("ownSets.noName", { max: MAX_NAME_LENGTH });
  if (allSets([]).some(isNamed(name))) refuse("ownSets.taken", { name });
  const entries = allRules().flatMap((rule) => {
    const entry = setEntryFor(rule, current);
    return entry ? [[rule.id, entry] as const] : [];
  });
  if (!entries.length) refuse("ownSets.empty");
  const old = current.ownSets.find(isNamed(name));
  // The GM cannot switch on a rule whose module is off, so such rules stay in the set.
  const dormant = Object.entries(old?.rules ?? {}).filter(([id]) => !findRule(id) && !isOwnId(id));
  const rules = Object.fromEntries([...dormant, ...entries]);
  const set = { ...old, id: old?.id ?? freeId(name, current.ownSets), name, rules };
  const ownSets = old ? current.ownSets.map((each) => (each === old ? set : each)) : [...current.ownSets, set];
  return { ...current, ownSets };
}

export function withoutSet(current: Configuration, id: unknown): Configuration {
  const set = requireSet(current, id);
  const ownSets = current.ownSets.filter((other) => other !== set);
  return { ...current, ownSets, sets: { ...current.sets, [set.id]: false } };
}

/** Enables only this set. The overrides of dormant rules are kept. */
export function withSetAlone(current: Configuration, id: unknown): Configuration {
  const set = requireSet(current, id);
  const dormant = Object.entries(current.rules).filter(([rule]) => !findRule(rule));
  const unwanted = allRules()
    .filter((rule) => rule.spec.startsOn && !setEntryOf(set, rule))
    .map((rule) => [rule.id, { on: false }] as const);
  return { ...current, sets: { [set.id]: true }, rules: Object.fromEntries([...dormant, ...unwanted]) };
}
