// Lists everything that differs between two configurations, for the GM to read before a change is made.
import { isSame } from "../core/consequences/writes/kind";
import { resolveRule, type Configuration, type Override, type RuleState } from "../core/rules/resolve";
import { allRules, ruleName, type Rule, type RuleId } from "../core/rules/rule";
import { allSets, setName, type RuleSet, type SetEntry } from "../core/rules/sets";
import { idOf, isOwnId } from "../core/settings/own-ids";
import { findRuleIn } from "../core/settings/read-file";
import { readConfiguration, unreadableLostTo } from "../core/settings/storage";
import type { FieldValue } from "../foundry/fields";
import { read } from "../foundry/lookup";
import { template } from "../foundry/templates";
import { listOf, t } from "../foundry/text";
import { linesOf, settingLabel, settingText } from "./rule-text";

export interface Difference {
  what: string;
  from: string;
  to: string;
  /** True if something that the GM made or chose would be lost. */
  isDeletion: boolean;
}

type Pair<Value> = [before: Value, after: Value];

const both = <Value, Result>([before, after]: Pair<Value>, map: (value: Value) => Result): Pair<Result> => [
  map(before),
  map(after),
];

const isUnchanged = (pair: Pair<unknown>): boolean => isSame(...pair);

const isDropped = ([before, after]: Pair<unknown>): boolean => before !== undefined && after === undefined;

const keysIn = (records: Pair<object | undefined>): string[] => Object.keys({ ...records[0], ...records[1] });

/** Returns no row if nothing differs. An undefined text means that the thing does not exist. */
function row(what: string, texts: Pair<string | undefined>, isDeletion = isDropped(texts)): Difference[] {
  const [from, to] = texts;
  if (from === to) return [];
  return [{ what, isDeletion, from: from ?? t("sharing.absent"), to: to ?? t("sharing.deleted") }];
}

const onOrOff = (on: boolean | undefined): string => t(on ? "sharing.on" : "sharing.off");

const dormantName = (id: string): string => `${id} (${t("dormant.state")})`;

const nameOf = (rule: Rule): string => rule.spec.text?.name ?? ruleName(rule.id);

interface Version {
  rule: Rule;
  state: RuleState;
  override: Override;
}

function stateText({ rule, state: { on, variant }, override }: Version): string {
  const state = on && variant ? settingText(rule, undefined, variant) : onOrOff(on);
  return override.on === undefined ? state : t("sharing.forced", { state });
}

/** Returns the rows for one option or, without an option, for the variant. */
function settingRows(name: string, versions: Pair<Version>, option?: string): Difference[] {
  const rule = versions.find((version) => !option || option in version.rule.optionSpecs)?.rule;
  const what = `${name}: ${rule ? settingLabel(rule, option) : option}`;
  const text = (value: FieldValue | null | undefined): string | undefined =>
    value === undefined || value === null ? undefined : settingText(rule ?? versions[0].rule, option, value);
  const forced = both(versions, ({ override }) => (option ? override.options?.[option] : override.variant));
  const settled = both(versions, ({ override }) => (option ? override.settledOptions?.[option] : override.settled));
  const values = both(versions, ({ state }) => text(option ? state.options[option] : state.variant));
  const isUndecided = both(versions, ({ state }) =>
    state.conflicts.some((conflict) => state.on && conflict.option === option && !conflict.isDecided),
  );
  // A new value is only labelled as an override if the value alone would not show the difference.
  const namesChoices = forced[0] !== undefined || isUnchanged(values);
  const described = both<0 | 1, string | undefined>([0, 1], (side) => {
    const state = values[side] ?? text(forced[side]);
    if (isUndecided[side]) return t("sharing.undecided", { state });
    return namesChoices && forced[side] !== undefined ? t("sharing.forced", { state }) : state;
  });
  // The rule's own row already shows its variant, and a set's options do not matter for a rule that is off.
  const isRelevant = !isUnchanged(forced) || (versions[1].state.on && (!!option || !isUnchanged(isUndecided)));
  return [
    ...(isRelevant ? row(what, described, isDropped(forced)) : []),
    ...row(t("sharing.settled", { what }), both(settled, text)),
  ];
}

/** Compares an own rule's descriptions. If they read the same, it compares the stored data instead. */
function rewritingRows(name: string, versions: Pair<Version>, stored: Pair<unknown>): Difference[] {
  const described = both(versions, ({ rule }) => [...linesOf(rule, "summary"), ...linesOf(rule, "details")].join(" "));
  const inWords = isUnchanged(described) ? [] : ["text", "for", "when", "then", "else", "if"];
  const otherKeys = keysIn(both(stored, Object)).filter((key) => !inWords.includes(key));
  const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : JSON.stringify(value));
  return [
    ...row(name, described),
    ...otherKeys.flatMap((key) => {
      const values = both(stored, (data) => read(data, key));
      return isUnchanged(values) ? [] : row(`${name}: ${key}`, both(values, textOf));
    }),
  ];
}

function ruleRows(id: RuleId, configurations: Pair<Configuration>, sharedNames: Set<string>): Difference[] {
  const overrides = both(configurations, ({ rules }) => rules[id]);
  const found = both(configurations, (configuration): Version | undefined => {
    const rule = findRuleIn(configuration, id);
    return rule && { rule, state: resolveRule(rule, configuration), override: configuration.rules[id] ?? {} };
  });
  const [before, after] = found;
  const known = before ?? after;
  if (!known) return isUnchanged(overrides) ? [] : row(dormantName(id), both(overrides, JSON.stringify));
  const name =
    isOwnId(id) && sharedNames.has(nameOf(known.rule)) ? `${nameOf(known.rule)} (${id})` : nameOf(known.rule);
  const states = row(
    name,
    both(found, (version) => version && stateText(version)),
    !after || isDropped(both(overrides, (override) => override?.on)),
  );
  if (!after) return states;
  // A new rule is compared with its own defaults, so that only changed options are listed.
  const plain = { sets: {}, rules: {}, ownSets: [], ownRules: [] };
  const versions: Pair<Version> = [before ?? { ...after, override: {}, state: resolveRule(after.rule, plain) }, after];
  const stored = both(configurations, ({ ownRules }) => ownRules.find((rule) => idOf(rule) === id));
  const options = keysIn(
    both(versions, ({ rule, override }) => ({ ...rule.optionSpecs, ...override.options, ...override.settledOptions })),
  );
  return [
    ...states,
    ...(before && !isUnchanged(stored) ? rewritingRows(name, versions, stored) : []),
    ...[undefined, ...options].flatMap((option) => settingRows(name, versions, option)),
  ];
}

function setEntryText(rule: Rule | undefined, entry: SetEntry): string {
  const { variant, options = {} } = typeof entry === "object" ? entry : { variant: entry !== true && entry };
  const settings: [string | undefined, FieldValue][] = Object.entries(options);
  if (variant) settings.unshift([undefined, variant]);
  const texts = settings.map(([option, value]) =>
    rule && (!option || option in rule.optionSpecs)
      ? `${settingLabel(rule, option)}: ${settingText(rule, option, value)}`
      : [option, value].filter((part) => part !== undefined).join(": "),
  );
  return listOf(texts) || t("sharing.present");
}

function contentRows(name: string, sets: Pair<RuleSet | undefined>, configurations: Pair<Configuration>): Difference[] {
  return keysIn(both(sets, (set) => set?.rules)).flatMap((id) => {
    const rule = findRuleIn(configurations[1], id) ?? findRuleIn(configurations[0], id);
    // For a new set, only missing rules need a row. The others are listed if the set is enabled.
    if (!sets[0] && rule) return [];
    const entries = both(sets, (set) => set?.rules?.[id]);
    const texts = both(entries, (entry) => (entry === undefined ? undefined : setEntryText(rule, entry)));
    return isUnchanged(entries) ? [] : row(`${name}: ${rule ? nameOf(rule) : t("sharing.missing", { id })}`, texts);
  });
}

function setRows(id: string, configurations: Pair<Configuration>): Difference[] {
  const sets = both(configurations, ({ ownSets }) => allSets(ownSets).find((set) => set.id === id));
  const [before, after] = sets;
  const known = before ?? after;
  const name = known ? setName(known) : dormantName(id);
  const what = t("sharing.set", { name });
  const states = both<0 | 1, string | undefined>([0, 1], (side) => {
    const isTicked = configurations[side].sets[id];
    return sets[side] || isTicked ? onOrOff(isTicked) : undefined;
  });
  const textRows = (key: "name" | "hint"): Difference[] =>
    before && after ? row(what, [before[key], after[key]]) : [];
  return [
    ...row(what, states),
    ...textRows("name"),
    ...textRows("hint"),
    ...(after ? contentRows(name, sets, configurations) : []),
  ];
}

function sharedNamesIn(ownRules: unknown[]): Set<string> {
  const idsByName = new Map<string, string>();
  const shared = new Set<string>();
  for (const rule of ownRules) {
    const name = String(read(rule, "name"));
    if ((idsByName.get(name) ?? idOf(rule)) !== idOf(rule)) shared.add(name);
    idsByName.set(name, idOf(rule));
  }
  return shared;
}

/** Returns what would change if the world stored `next`. `whole` is the same as for `writeConfiguration`. */
export function differencesTo(next: Configuration, { whole = false } = {}): Difference[] {
  const configurations: Pair<Configuration> = [readConfiguration(), next];
  const ownRules = configurations.flatMap((configuration) => configuration.ownRules);
  const sharedNames = sharedNamesIn(ownRules);
  const setIds = configurations.flatMap(({ sets, ownSets }) => [
    ...allSets(ownSets).map(({ id }) => id),
    ...Object.keys(sets),
  ]);
  const ruleIds = [
    ...allRules().map(({ id }) => id),
    ...ownRules.map(idOf),
    ...keysIn(both(configurations, ({ rules }) => rules)),
  ];
  return [
    ...[...new Set(setIds)].flatMap((id) => setRows(id, configurations)),
    ...[...new Set(ruleIds)].flatMap((id) => ruleRows(id, configurations, sharedNames)),
    ...unreadableLostTo(next, { whole }).flatMap((id) =>
      row(t("sharing.unreadable", { id }), [t("sharing.present"), undefined]),
    ),
  ];
}

const confirmTemplate = template("parts/confirm-changes");
const tableTemplate = template("parts/differences");

/** Asks for confirmation, and shows what would change if the world stored `next`. */
export async function confirmChanges(title: string, question: string, next: Configuration): Promise<boolean> {
  const changes = differencesTo(next);
  const content = confirmTemplate({ question });
  if (changes.length) content.append(tableTemplate({ changes }));
  const options = { classes: ["house-rules"], position: { width: 560 }, window: { title }, content: content.outerHTML };
  return !!(await foundry.applications.api.DialogV2.confirm(options));
}
