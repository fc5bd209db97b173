// Keeps the rules that run on this client in step with the configuration.
import type { Listener } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { logError, notify, reasonOf, refuse } from "../../foundry/notify";
import { rerenderInterface } from "../../foundry/rerender";
import { t } from "../../foundry/text";
import type { Listenable, Query, Subscription } from "../events";
import { readConfiguration, watchConfiguration } from "../settings/storage";
import { runGuarded } from "./errors";
import { describeOverlap, overlapsOf, watchOverlaps } from "./overlaps";
import { resolveRule, type Configuration, type RuleState } from "./resolve";
import { allRules, findRule, ruleName, running, type On, type Rule, type RuleId } from "./rule";

interface Started {
  /** The state it was started with, as JSON. */
  key: string;
  rule: Rule;
  needs: Set<string>;
  stops: (() => void)[];
}

const started = new Map<RuleId, Started>();

/** Why a rule that is switched on does not run here. */
export const blockedRules = new Map<RuleId, string>();

/** Set while this client runs other rules than the table's. */
let borrowed: { rules?: Configuration["rules"]; over: Promise<void> } | undefined;

export const hasTemporaryRules = (): boolean => !!borrowed;

/** Resolves once this client runs the table's own rules. Nearly always it does, and this is undefined. */
export const whenRulesRestored = (): Promise<void> | undefined => borrowed?.over;

/** Set while no rule runs because the module is being disabled. It has those that have yet to give back what they hold. */
let suspended: Set<Rule> | undefined;

const switches = new foundry.utils.Semaphore(1);

/** Resolves once the rules that were just switched have taken up or given back what they hold. */
export const pendingSwitches = (): Promise<unknown> => switches.add(() => undefined);

export const stateOf = (rule: Rule): RuleState => resolveRule(rule, readConfiguration());

/** What a rule that is switched on depends on, as paths from the global scope. */
export const needsOf = (rule: Rule): string[] => [...(started.get(rule.id)?.needs ?? [])];

export const isPresent = (path: string): boolean => read(globalThis, path) !== undefined;

function createOn(id: RuleId, { needs, stops }: Started): On {
  const keep = (stop: () => void, source?: Subscription): void => {
    stops.push(stop);
    source?.needs.forEach((need) => needs.add(need));
  };
  const on = <Args extends unknown[]>(gameEvent: Listenable<Args>, listener: Listener<Args>): void =>
    keep(gameEvent.listen(id, listener), gameEvent.subscription);
  return Object.assign(on, {
    any(gameEvents: Listenable<unknown[]>[], listener: () => unknown): void {
      for (const gameEvent of gameEvents)
        keep(
          gameEvent.listen(id, () => listener()),
          gameEvent.subscription,
        );
    },
    answer: <Args extends unknown[]>(query: Query<Args, unknown>, answer: Listener<Args>) => on(query.event, answer),
    retain: (source: Subscription) => keep(source.retain(id), source),
    stop: (undo: () => void) => keep(undo),
  });
}

function stop(id: RuleId): void {
  running.delete(id);
  for (const undo of started.get(id)?.stops.splice(0).reverse() ?? []) runGuarded(id, undo);
}

function block(id: RuleId, reason: string): void {
  blockedRules.set(id, reason);
  if (game.ready) notifyBlocked(id);
  else Hooks.once("ready", () => notifyBlocked(id));
}

function start(entry: Started, state: RuleState): void {
  const { id, spec } = entry.rule;
  const missing = (): string[] => [...entry.needs].filter((path) => !isPresent(path));
  running.set(id, state);
  let reason: string | undefined;
  try {
    if (!missing().length) spec.start(createOn(id, entry));
  } catch (error) {
    reason = reasonOf(error);
  }
  if (missing().length) reason = t("check.missing", { paths: missing().join(", ") });
  if (!reason) return;
  stop(id);
  block(id, reason);
}

function notifyBlocked(id: RuleId): void {
  if (game.user.isGM && blockedRules.has(id))
    notify("error", t("check.stoodDown", { rule: ruleName(id), reason: blockedRules.get(id) }));
}

function handOver(rule: Rule, wasOn: boolean): void {
  const { id, spec, on } = rule;
  if (wasOn === on) return;
  if (suspended) suspended.add(rule);
  else if (game.ready && game.user.isActiveGM)
    void switches.add(() => runGuarded(id, () => (wasOn ? spec.onDisable?.() : spec.onEnable?.())));
}

/** Brings one rule in line with its state; with none, it is gone. Returns whether anything changed. */
function switchRule(rule: Rule, state?: RuleState): boolean {
  const { id, spec } = rule;
  const yieldsTo = state?.on ? overlapsOf(id).find(({ standsDown }) => standsDown) : undefined;
  const lack = state?.on ? spec.missingDocument?.() : undefined;
  const key = state?.on ? JSON.stringify([state.variant, state.options, yieldsTo?.id, lack, spec.revision]) : undefined;
  if (key === started.get(id)?.key) return false;

  const wasOn = rule.on;
  stop(id);
  started.delete(id);
  blockedRules.delete(id);
  if (key && state) {
    const entry: Started = { key, rule, needs: new Set(spec.needs), stops: [] };
    started.set(id, entry);
    if (yieldsTo) blockedRules.set(id, describeOverlap(yieldsTo));
    else if (lack) block(id, lack);
    else start(entry, state);
  }
  if (!borrowed) handOver(rule, wasOn);
  return true;
}

function borrowedState(rule: Rule, rules: Configuration["rules"]): RuleState {
  return { ...resolveRule(rule, { sets: {}, rules, ownSets: [], ownRules: [] }), on: rule.id in rules };
}

function switchAll(): boolean {
  const configuration = readConfiguration();
  const gone = [...started.values()].filter(({ rule }) => !findRule(rule.id)).map(({ rule }) => switchRule(rule));
  const wanted = (rule: Rule): RuleState | undefined => {
    if (borrowed?.rules) return borrowedState(rule, borrowed.rules);
    return suspended ? undefined : resolveRule(rule, configuration);
  };
  const present = allRules().map((rule) => switchRule(rule, wanted(rule)));
  return [...gone, ...present].includes(true);
}

function synchronise(): void {
  switchAll();
  if (game.ready) rerenderInterface();
}

/** For when something that a rule names may have come or gone. */
export function refreshRules(): void {
  if (switchAll()) rerenderInterface();
}

/** Stops every rule on this client, whatever the configuration says, or starts them again as if just switched on. */
export function suspendRules(isSuspended: boolean): void {
  if (isSuspended === !!suspended) return;
  suspended = isSuspended ? new Set() : undefined;
  synchronise();
}

/** For the active GM: the suspended rules give back what they hold. Rejects at the first that cannot, and names it. */
export async function releaseSuspendedRules(): Promise<void> {
  await switches.add(async () => {
    for (const rule of [...(suspended ?? [])]) {
      try {
        // The rules may have been started again meanwhile.
        if (suspended?.delete(rule)) await rule.spec.onDisable?.();
      } catch (error) {
        logError(error);
        refuse("disabling.ruleFailed", { rule: ruleName(rule.id), reason: reasonOf(error) });
      }
    }
  });
}

/**
 * Lets `work` run just the rules that it names to `use`, on this client alone. Nothing is stored, and no rule takes up or
 * gives back what it holds.
 */
export async function withTemporaryRules(
  work: (use: (rules: Configuration["rules"]) => void) => Promise<void>,
): Promise<void> {
  const wereOn = new Set(running.keys());
  let end = (): void => undefined;
  const loan: NonNullable<typeof borrowed> = { over: new Promise((resolve) => (end = resolve)) };
  borrowed = loan;
  try {
    await work((rules) => {
      loan.rules = rules;
      refreshRules();
    });
  } finally {
    loan.rules = undefined;
    synchronise();
    borrowed = undefined;
    // The configuration may have changed meanwhile.
    for (const rule of allRules()) handOver(rule, wereOn.has(rule.id));
    end();
  }
}

export function initializeRules(): void {
  for (const { id, spec } of allRules()) runGuarded(id, () => spec.init?.());
}

export function startRules(): void {
  synchronise();
  watchConfiguration(synchronise);
  watchOverlaps(synchronise);
}
