// Everything that differs between two configurations, as rows for the GM to read before a change is made.
import { resolveRule, type Configuration, type Override, type RuleState } from "../core/rules/resolve";
import { allRules, ruleName, type Rule, type RuleId } from "../core/rules/rule";
import { allSets, setName, type RuleSet, type SetEntry } from "../core/rules/sets";
import { linesOf, settingLabel, settingText } from "../core/rules/text";
import { findRuleIn, idOf, isOwnId } from "../core/settings/own-ids";
import { readConfiguration, unreadableLostTo } from "../core/settings/storage";
import type { FieldValue } from "../foundry/fields";
import { read } from "../foundry/lookup";
import { template } from "../foundry/templates";
import { listOf, t } from "../foundry/text";

export interface Difference {
  what: string;
  from: string;
  to: string;
  /** Whether something that the GM has made or chosen is lost. */
  isDeletion: boolean;
}

/** A value before and after a change. */
type Pair<Value> = [before: Value, after: Value];

const both = <Value, Result>([before, after]: Pair<Value>, map: (value: Value) => Result): Pair<Result> => [
  map(before),
  map(after),
];

const withSortedKeys = (_key: string, value: unknown): unknown =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
    : value;

const isSame = ([before, after]: Pair<unknown>): boolean =>
  JSON.stringify(before, withSortedKeys) === JSON.stringify(after, withSortedKeys);

const isDropped = ([before, after]: Pair<unknown>): boolean => before !== undefined && after === undefined;

const keysIn = (records: Pair<object | undefined>): string[] => Object.keys({ ...records[0], ...records[1] });

/** No row if nothing differs. Undefined stands for something that is not there. */
function row(what: string, texts: Pair<string | undefined>, isDeletion = isDropped(texts)): Difference[] {
  const [from, to] = texts;
  if (from === to) return [];
  return [{ what, isDeletion, from: from ?? t("sharing.absent"), to: to ?? t("sharing.deleted") }];
}

const onOrOff = (on: boolean | undefined): string => t(on ? "sharing.on" : "sharing.off");

const dormantName = (id: string): string => `${id} (${t("dormant.state")})`;

const nameOf = (rule: Rule): string => rule.spec.text?.name ?? ruleName(rule.id);

/** A rule under one of the two configurations. */
interface Version {
  rule: Rule;
  state: RuleState;
  override: Override;
}

function standingOf({ rule, state: { on, variant }, override }: Version): string {
  const state = on && variant ? settingText(rule, undefined, variant) : onOrOff(on);
  return override.on === undefined ? state : t("sharing.forced", { state });
}

/** The rows for one option or, with none, for the variant. */
function settingRows(name: string, versions: Pair<Version>, option?: string): Difference[] {
  const rule = versions.find((version) => !option || option in version.rule.optionSpecs)?.rule;
  const what = `${name}: ${rule ? settingLabel(rule, option) : option}`;
  const text = (value: FieldValue | null | undefined): string | undefined =>
    value === undefined || value === null ? undefined : settingText(rule ?? versions[0].rule, option, value);
  const forced = both(versions, ({ override }) => (option ? override.options?.[option] : override.variant));
  const settled = both(versions, ({ override }) => (option ? override.settledOptions?.[option] : override.settled));
  const values = both(versions, ({ state }) => text(option ? state.options[option] : state.variant));
  const isUndecided = both(versions, ({ state }) =>
    state.clashes.some((conflict) => state.on && conflict.option === option && !conflict.isDecided),
  );
  // That a new value is the file's own choice needs no saying, unless the value alone shows no difference.
  const namesChoices = forced[0] !== undefined || isSame(values);
  const described = both<0 | 1, string | undefined>([0, 1], (side) => {
    const state = values[side] ?? text(forced[side]);
    if (isUndecided[side]) return t("sharing.undecided", { state });
    return namesChoices && forced[side] !== undefined ? t("sharing.forced", { state }) : state;
  });
  // The rule's own row shows its variant, and what the sets give a rule that is off changes nothing.
  const isNews = !isSame(forced) || (versions[1].state.on && (!!option || !isSame(isUndecided)));
  return [
    ...(isNews ? row(what, described, isDropped(forced)) : []),
    ...row(t("sharing.settled", { what }), both(settled, text)),
  ];
}

/** What an own rule says and does. If that reads the same, the difference is in its stored data. */
function rewritingRows(name: string, versions: Pair<Version>, stored: Pair<unknown>): Difference[] {
  const described = both(versions, ({ rule }) => [...linesOf(rule, "summary"), ...linesOf(rule, "details")].join(" "));
  const inWords = isSame(described) ? [] : ["text", "for", "when", "then", "else", "if"];
  const otherKeys = keysIn(both(stored, Object)).filter((key) => !inWords.includes(key));
  const textOf = (value: unknown): string | undefined => (typeof value === "string" ? value : JSON.stringify(value));
  return [
    ...row(name, described),
    ...otherKeys.flatMap((key) => {
      const values = both(stored, (data) => read(data, key));
      return isSame(values) ? [] : row(`${name}: ${key}`, both(values, textOf));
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
  if (!known) return isSame(overrides) ? [] : row(dormantName(id), both(overrides, JSON.stringify));
  const name =
    isOwnId(id) && sharedNames.has(nameOf(known.rule)) ? `${nameOf(known.rule)} (${id})` : nameOf(known.rule);
  const standing = row(
    name,
    both(found, (version) => version && standingOf(version)),
    !after || isDropped(both(overrides, (override) => override?.on)),
  );
  if (!after) return standing;
  // A new rule is compared with itself as it comes, so that its options show only where they are changed.
  const plain = { sets: {}, rules: {}, ownSets: [], ownRules: [] };
  const versions: Pair<Version> = [before ?? { ...after, override: {}, state: resolveRule(after.rule, plain) }, after];
  const stored = both(configurations, ({ ownRules }) => ownRules.find((rule) => idOf(rule) === id));
  const options = keysIn(
    both(versions, ({ rule, override }) => ({ ...rule.optionSpecs, ...override.options, ...override.settledOptions })),
  );
  return [
    ...standing,
    ...(before && !isSame(stored) ? rewritingRows(name, versions, stored) : []),
    ...[undefined, ...options].flatMap((option) => settingRows(name, versions, option)),
  ];
}

function holdingText(rule: Rule | undefined, holding: SetEntry): string {
  const { variant, options = {} } = typeof holding === "object" ? holding : { variant: holding !== true && holding };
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
    // Of a new set, only a rule that is missing needs a row: the others show when it is ticked.
    if (!sets[0] && rule) return [];
    const holdings = both(sets, (set) => set?.rules?.[id]);
    const texts = both(holdings, (holding) => (holding === undefined ? undefined : holdingText(rule, holding)));
    return isSame(holdings) ? [] : row(`${name}: ${rule ? nameOf(rule) : t("sharing.missing", { id })}`, texts);
  });
}

function setRows(id: string, configurations: Pair<Configuration>): Difference[] {
  const sets = both(configurations, ({ ownSets }) => allSets(ownSets).find((set) => set.id === id));
  const [before, after] = sets;
  const known = before ?? after;
  const name = known ? setName(known) : dormantName(id);
  const what = t("sharing.set", { name });
  const standing = both<0 | 1, string | undefined>([0, 1], (side) => {
    const isTicked = configurations[side].sets[id];
    return sets[side] || isTicked ? onOrOff(isTicked) : undefined;
  });
  const wording = (key: "name" | "hint"): Difference[] => (before && after ? row(what, [before[key], after[key]]) : []);
  return [
    ...row(what, standing),
    ...wording("name"),
    ...wording("hint"),
    ...(after ? contentRows(name, sets, configurations) : []),
  ];
}

/** The names that more than one own rule has. */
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

/** What would change if the world stored `next`. `whole` is as for `writeConfiguration`. */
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

const confirmTemplate = template("windows/confirm-changes");
const tableTemplate = template("windows/differences");

/** Asks a yes-or-no question, with the list of what would change if the world stored `next`. */
export async function confirmChanges(title: string, question: string, next: Configuration): Promise<boolean> {
  const changes = differencesTo(next);
  const content = confirmTemplate({ question });
  if (changes.length) content.append(tableTemplate({ changes }));
  const options = { classes: ["house-rules"], position: { width: 560 }, window: { title }, content: content.outerHTML };
  return !!(await foundry.applications.api.DialogV2.confirm(options));
}
