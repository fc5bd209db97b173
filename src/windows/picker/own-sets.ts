// The table's own sets: the rules that are on, saved under a name.
import { dataOf, valueOf, type Actions } from "../../foundry/actions";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { clearOnceSent } from "../../foundry/unsent";
import { defineChange } from "../../play/requests/configure";
import { exportRules } from "../../rulebook/file";
import { firstFreeId, idOf, isOwnId, OWN_PREFIX } from "../../rulebook/own";
import { resolve, type Configuration } from "../../rulebook/resolve";
import { allRules, findRule, type Rule } from "../../rulebook/rule";
import { allSets, holdingOf, setName, type Holding, type RuleSet, type SetId } from "../../rulebook/sets";
import { readConfiguration } from "../../rulebook/storage";
import { confirmChanges } from "../differences";

export const MAX_NAME_LENGTH = 40;

const isNamed = (name: string) => (set: RuleSet) => setName(set).toLowerCase() === name.trim().toLowerCase();

function freeId(name: string, sets: RuleSet[]): SetId {
  const words = name
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[a-z\d]+/g);
  return firstFreeId(OWN_PREFIX + (words?.join("-") ?? "set"), (id) => sets.some((set) => set.id === id));
}

/** Undefined for a rule that is off. */
function holdingFor(rule: Rule, configuration: Configuration): Holding | undefined {
  const { on, variant, options } = resolve(rule, configuration);
  if (!on) return undefined;
  const changed = Object.entries(options).filter(([key, value]) => value !== rule.optionSpecs[key]?.initial);
  if (!changed.length) return variant ?? true;
  return { ...(variant && { variant }), options: Object.fromEntries(changed) };
}

function requireSet({ ownSets }: Configuration, id: unknown): RuleSet {
  return ownSets.find((set) => set.id === id) ?? refuse("ownSets.gone");
}

/** A set of that name is replaced. What is played stays as it is. */
function withSavedSet(current: Configuration, typed: unknown): Configuration {
  const name = typeof typed === "string" ? typed.trim() : "";
  if (!name || name.length > MAX_NAME_LENGTH) refuse("ownSets.noName", { max: MAX_NAME_LENGTH });
  if (allSets([]).some(isNamed(name))) refuse("ownSets.taken", { name });
  const holdings = allRules().flatMap((rule) => {
    const holding = holdingFor(rule, current);
    return holding ? [[rule.id, holding] as const] : [];
  });
  if (!holdings.length) refuse("ownSets.empty");
  const old = current.ownSets.find(isNamed(name));
  // The GM cannot switch on a rule whose module is off, so its absence is no choice of theirs.
  const dormant = Object.entries(old?.rules ?? {}).filter(([id]) => !findRule(id) && !isOwnId(id));
  const rules = Object.fromEntries([...dormant, ...holdings]);
  const set = { ...old, id: old?.id ?? freeId(name, current.ownSets), name, rules };
  const ownSets = old ? current.ownSets.map((each) => (each === old ? set : each)) : [...current.ownSets, set];
  return { ...current, ownSets };
}

function withoutSet(current: Configuration, id: unknown): Configuration {
  const set = requireSet(current, id);
  const ownSets = current.ownSets.filter((other) => other !== set);
  return { ...current, ownSets, sets: { ...current.sets, [set.id]: false } };
}

/** The overrides of dormant rules stay, as they do nothing. */
function withSetAlone(current: Configuration, id: unknown): Configuration {
  const set = requireSet(current, id);
  const dormant = Object.entries(current.rules).filter(([rule]) => !findRule(rule));
  const unwanted = allRules()
    .filter((rule) => rule.spec.startsOn && !holdingOf(set, rule))
    .map((rule) => [rule.id, { on: false }] as const);
  return { ...current, sets: { [set.id]: true }, rules: Object.fromEntries([...dormant, ...unwanted]) };
}

const saveSet = defineChange<string>("saveSet", withSavedSet);
const deleteSet = defineChange<SetId>("deleteSet", withoutSet);
const playByAlone = defineChange<SetId>("playBySetAlone", withSetAlone);

/** A file in which the set is ticked, with the table's own rules that it holds. */
function exportSet(set: RuleSet): void {
  const ownRules = readConfiguration().ownRules.filter((rule) => set.rules?.[idOf(rule)]);
  const text = exportRules({ sets: { [set.id]: true }, rules: {}, ownSets: [set], ownRules });
  foundry.utils.saveDataToFile(text, "application/json", `house-rules-${set.id.replace("world.", "")}.json`);
}

export const ownSetsView = ({ ownSets }: Configuration): object[] =>
  ownSets.map((set) => ({ id: set.id, name: setName(set), count: Object.keys(set.rules ?? {}).length }));

const setOf = (control: HTMLElement): RuleSet => requireSet(readConfiguration(), dataOf(control, "own-set"));

const isSure = (question: string, set: RuleSet, next: Configuration): Promise<boolean> =>
  confirmChanges(t("ownSets.title"), t(question, { name: setName(set) }), next);

export const ownSetActions: Actions = {
  async saveSet(button) {
    const field = button.previousElementSibling;
    const name = valueOf(field);
    const old = readConfiguration().ownSets.find(isNamed(name));
    await clearOnceSent(field, async () => {
      if (!old || (await isSure("ownSets.replaceSure", old, withSavedSet(readConfiguration(), name))))
        await saveSet(name);
    });
  },
  async deleteSet(button) {
    const set = setOf(button);
    if (await isSure("ownSets.deleteSure", set, withoutSet(readConfiguration(), set.id))) await deleteSet(set.id);
  },
  async playByAlone(button) {
    const set = setOf(button);
    if (await isSure("ownSets.aloneSure", set, withSetAlone(readConfiguration(), set.id))) await playByAlone(set.id);
  },
  exportSet: (button) => exportSet(setOf(button)),
};
