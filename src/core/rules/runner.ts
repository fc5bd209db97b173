// Starts and stops the rules on this client when the configuration changes.
import type { Listener } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { logError, notify, reasonOf, refuse } from "../../foundry/notify";
import { rerenderInterface } from "../../foundry/rerender";
import { t } from "../../foundry/text";
import type { Listenable, Query, Subscription } from "../events";
import { readConfiguration, watchConfiguration } from "../settings/storage";
import { runGuarded } from "./errors";
import { overlapsOf, watchOverlaps, type Overlap } from "./overlaps";
import { isSwitchedOn, resolveRule, type Configuration, type Conflict, type RuleState } from "./resolve";
import { allRules, findRule, ruleName, running, type On, type Rule, type RuleId } from "./rule";

interface Started {
  /** The state that the rule was started with, as JSON. */
  key: string;
  rule: Rule;
  needs: Set<string>;
  stops: (() => void)[];
}

const started = new Map<RuleId, Started>();

export const blockedRules = new Map<RuleId, string | Overlap>();

/** Set while this client temporarily runs other rules than the table's. */
let temporary: { rules?: Configuration["rules"]; over: Promise<void> } | undefined;

export const hasTemporaryRules = (): boolean => !!temporary;

/** Returns a promise while temporary rules are running, which resolves when the table's rules are back. */
export const whenRulesRestored = (): Promise<void> | undefined => temporary?.over;

/** Set while the module is being disabled. It holds the rules whose `onDisable` has not run yet. */
let suspended: Set<Rule> | undefined;

const switches = new foundry.utils.Semaphore(1);

/** Resolves when the `onEnable` and `onDisable` of the rules that were just switched have finished. */
export const pendingSwitches = (): Promise<unknown> => switches.add(() => undefined);

/** Reading the configuration validates all of it, so use `resolveRule` in a loop. */
export const stateOf = (rule: Rule): RuleState => resolveRule(rule, readConfiguration());

/** Returns the rules that the configuration switches on, including those that are blocked. */
export const enabledRules = (configuration = readConfiguration()): Rule[] =>
  allRules().filter((rule) => isSwitchedOn(rule, configuration));

export function allConflicts(): [Rule, Conflict][] {
  const configuration = readConfiguration();
  return enabledRules(configuration).flatMap((rule) =>
    resolveRule(rule, configuration).conflicts.map((conflict): [Rule, Conflict] => [rule, conflict]),
  );
}

/** Returns a key for each conflict that the GM has not decided. It changes when another set joins with a new value. */
export const undecidedConflicts = (): string[] =>
  allConflicts().flatMap(([rule, { option, sides, isDecided }]) =>
    isDecided ? [] : JSON.stringify([rule.id, option, sides.map(({ value }) => String(value)).sort()]),
  );

export const needsOf = (rule: Rule): string[] => [...(started.get(rule.id)?.needs ?? [])];

export const isPresent = (path: string): boolean => read(globalThis, path) !== undefined;

function createOn(id: RuleId, { needs, stops }: Started): On {
  const track = (stop: () => void, subscription?: Subscription): void => {
    stops.push(stop);
    subscription?.needs.forEach((need) => needs.add(need));
  };
  const on = <Args extends unknown[]>(event: Listenable<Args>, listener: Listener<Args>): void =>
    track(event.listen(id, listener), event.subscription);
  return Object.assign(on, {
    any(events: Listenable<unknown[]>[], listener: () => unknown): void {
      for (const event of events)
        track(
          event.listen(id, () => listener()),
          event.subscription,
        );
    },
    answer: <Args extends unknown[]>(query: Query<Args, unknown>, answer: Listener<Args>) => on(query.event, answer),
    retain: (subscription: Subscription) => track(subscription.retain(id), subscription),
    stop: (undo: () => void) => track(undo),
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
  const reason = blockedRules.get(id);
  if (game.user.isGM && typeof reason === "string")
    notify("error", t("check.stoodDown", { reason, rule: ruleName(id) }));
}

function queueSwitchCallback(rule: Rule, wasOn: boolean): void {
  const { id, spec, on } = rule;
  if (wasOn === on) return;
  if (suspended) suspended.add(rule);
  else if (game.ready && game.user.isActiveGM)
    void switches.add(() => runGuarded(id, () => (wasOn ? spec.onDisable?.() : spec.onEnable?.())));
}

/** Starts, restarts or stops one rule to match its state. Returns true if anything changed. */
function switchRule(rule: Rule, state?: RuleState): boolean {
  const { id, spec } = rule;
  const blockingOverlap = state?.on ? overlapsOf(id).find(({ blocksRules: standsDown }) => standsDown) : undefined;
  const blockReason = state?.on ? spec.blockReason?.() : undefined;
  const key = state?.on
    ? JSON.stringify([state.variant, state.options, blockingOverlap?.id, blockReason, spec.revision])
    : undefined;
  if (key === started.get(id)?.key) return false;

  const wasOn = rule.on;
  stop(id);
  started.delete(id);
  blockedRules.delete(id);
  if (key && state) {
    const entry: Started = { key, rule, needs: new Set(spec.needs), stops: [] };
    started.set(id, entry);
    if (blockingOverlap) blockedRules.set(id, blockingOverlap);
    else if (blockReason) block(id, blockReason);
    else start(entry, state);
  }
  if (!temporary) queueSwitchCallback(rule, wasOn);
  return true;
}

function temporaryState(rule: Rule, rules: Configuration["rules"]): RuleState {
  return { ...resolveRule(rule, { sets: {}, rules, ownSets: [], ownRules: [] }), on: rule.id in rules };
}

function switchAll(): boolean {
  const configuration = readConfiguration();
  const gone = [...started.values()].filter(({ rule }) => !findRule(rule.id)).map(({ rule }) => switchRule(rule));
  const wanted = (rule: Rule): RuleState | undefined => {
    if (temporary?.rules) return temporaryState(rule, temporary.rules);
    return suspended || !isSwitchedOn(rule, configuration) ? undefined : resolveRule(rule, configuration);
  };
  const present = allRules().map((rule) => switchRule(rule, wanted(rule)));
  return [...gone, ...present].includes(true);
}

function synchronise(): void {
  switchAll();
  if (game.ready) rerenderInterface();
}

export function refreshRules(): void {
  if (switchAll()) rerenderInterface();
}

/** Stops every rule on this client regardless of the configuration, or starts them again. */
export function suspendRules(isSuspended: boolean): void {
  if (isSuspended === !!suspended) return;
  suspended = isSuspended ? new Set() : undefined;
  synchronise();
}

/** Runs `onDisable` for each suspended rule. It rejects with the name of the first rule that fails. */
export async function releaseSuspendedRules(): Promise<void> {
  await switches.add(async () => {
    for (const rule of [...(suspended ?? [])]) {
      try {
        // The rules may have been started again in the meantime.
        if (suspended?.delete(rule)) await rule.spec.onDisable?.();
      } catch (error) {
        logError(error);
        refuse("disabling.ruleFailed", { rule: ruleName(rule.id), reason: reasonOf(error) });
      }
    }
  });
}

/**
 * Lets `work` choose which rules run on this client, by calling `use`. Nothing is stored, and neither `onEnable` nor
 * `onDisable` is called.
 */
export async function withTemporaryRules(
  work: (use: (rules: Configuration["rules"]) => void) => Promise<void>,
): Promise<void> {
  const wereOn = new Set(running.keys());
  let end = (): void => undefined;
  const run: NonNullable<typeof temporary> = { over: new Promise((resolve) => (end = resolve)) };
  temporary = run;
  try {
    await work((rules) => {
      run.rules = rules;
      refreshRules();
    });
  } finally {
    run.rules = undefined;
    synchronise();
    temporary = undefined;
    // The configuration may have changed in the meantime.
    for (const rule of allRules()) queueSwitchCallback(rule, wereOn.has(rule.id));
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
