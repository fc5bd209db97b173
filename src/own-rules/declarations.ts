// The counters and statuses that rules declare. Every rule can use them, so they are looked up here by id.
import { refuse } from "../foundry/notify";
import type { CounterData, Declarations, StatusData } from "./format";

export const DECLARATION_KINDS = ["counters", "statuses"] as const;
type Kind = (typeof DECLARATION_KINDS)[number];
type Declared = Required<Declarations>;

export const WORLD_SOURCE = "world";

const bySource = new Map<string, Declarations[]>();
let declared: Declared = { counters: [], statuses: [] };

/** If two rules declare the same id, the first one counts. */
function merged(rules: Declarations[]): Declared {
  const distinct = <Entry extends { id: string }>(all: Entry[]): Entry[] =>
    all.filter(({ id }, index) => all.findIndex((other) => other.id === id) === index);
  return {
    counters: distinct(rules.flatMap(({ counters = [] }) => counters)),
    statuses: distinct(rules.flatMap(({ statuses = [] }) => statuses)),
  };
}

/** Replaces what the rules from one source declare. A source is the world, or other modules. */
export function declare(source: string, rules: Declarations[]): void {
  declared = merged([...bySource.set(source, rules).values()].flat());
}

/** Runs synchronous `work` as if these rules were saved too, such as a rule that is being read or edited. */
export function withDeclarationsOf<Result>(rules: Declarations[], work: () => Result): Result {
  const before = declared;
  declared = merged([...rules, before]);
  try {
    return work();
  } finally {
    declared = before;
  }
}

export const declaredCounters = (): CounterData[] => declared.counters;
export const declaredStatuses = (): StatusData[] => declared.statuses;

export const findCounter = (id: string): CounterData | undefined =>
  declared.counters.find((counter) => counter.id === id);

/** Returns true if a rule's conditions, effects or formulas name a counter or a status. */
export function usesDeclared(rule: unknown, kind: Kind, id: string): boolean {
  const { if: conditions, then, else: otherwise, limit, near } = Object(rule);
  const text = JSON.stringify([conditions, then, otherwise, limit, near]);
  if (kind === "counters" && new RegExp(`counter\\.${id}(?!\\w|-[a-z])`).test(text)) return true;
  // The id may be an effect's field, or a value that a condition compares with.
  return new RegExp(`("${kind === "counters" ? "counter" : "status"}":|"v":|[[,])"${id}"[,\\]}]`).test(text);
}

export const declarationsOn = (rule: unknown, kind: Kind): { id: string; name: string }[] =>
  [Object(rule)[kind] ?? []].flat().filter((entry) => typeof entry?.id === "string");

/** Gives each declaration that a rule uses, but that none of the rules has, to the first rule that uses it. */
export function withUsedDeclarations(
  rules: unknown[],
  available = merged(bySource.get(WORLD_SOURCE) ?? []),
): unknown[] {
  const next = [...rules];
  for (const kind of DECLARATION_KINDS) {
    for (const entry of available[kind]) {
      if (next.some((rule) => declarationsOn(rule, kind).some(({ id }) => id === entry.id))) continue;
      const index = next.findIndex((rule) => usesDeclared(rule, kind, entry.id));
      if (index >= 0) next[index] = { ...Object(next[index]), [kind]: [...declarationsOn(next[index], kind), entry] };
    }
  }
  return next;
}

/** Refuses if two of the rules use one id for things with different names, which would then share their values. */
export function requireDistinctIds(rules: unknown[]): void {
  for (const kind of DECLARATION_KINDS) {
    const all = rules.flatMap((rule) => declarationsOn(rule, kind));
    for (const { id, name } of all) {
      const other = all.find((each) => each.id === id && each.name !== name);
      if (other) refuse("own.reader.idTaken", { id, name, other: other.name });
    }
  }
}
