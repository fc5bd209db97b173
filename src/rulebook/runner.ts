// Keeps the rules that run on this client in step with the configuration.
import { sourceOfHook } from "../dnd5e/hooks";
import { listen, type HookName, type Listener } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { notify, reasonOf } from "../foundry/notify";
import { redrawInterface } from "../foundry/redraw";
import { t } from "../foundry/text";
import { attempt } from "./faults";
import type { Moment, Query, Source } from "./moment";
import { describeOverlap, overlapsOf, watchOverlaps } from "./overlaps";
import { resolve, type RuleState } from "./resolve";
import { allRules, ruleName, running, type Heard, type On, type Rule, type RuleId } from "./rule";
import { readConfiguration, watchConfiguration } from "./storage";

interface Started {
  /** The state it was started with, as JSON. */
  key: string;
  needs: Set<string>;
  stops: (() => void)[];
}

const started = new Map<RuleId, Started>();

/** Why a rule that is switched on does not run here. */
export const stoodDown = new Map<RuleId, string>();

const switches = new foundry.utils.Semaphore(1);

/** Resolves once the rules that were just switched have taken up or given back what they hold. */
export const pendingSwitches = (): Promise<unknown> => switches.add(() => undefined);

export const stateOf = (rule: Rule): RuleState => resolve(rule, readConfiguration());

/** What a rule that is switched on depends on, as paths from the global scope. */
export const needsOf = (rule: Rule): string[] => [...(started.get(rule.id)?.needs ?? [])];

export const isPresent = (path: string): boolean => read(globalThis, path) !== undefined;

function createOn(id: RuleId, { needs, stops }: Started): On {
  const keep = (stop: () => void, source?: Source): void => {
    stops.push(stop);
    source?.needs.forEach((need) => needs.add(need));
  };
  const on = <Args extends unknown[]>(moment: Moment<Args>, listener: Listener<Args>): void =>
    keep(moment.listen(id, listener), moment.source);
  return Object.assign(on, {
    any(moments: Heard[], listener: () => unknown): void {
      for (const moment of moments)
        keep(
          moment.listen(id, () => listener()),
          moment.source,
        );
    },
    answer: <Args extends unknown[]>(query: Query<Args, unknown>, answer: Listener<Args>) => on(query.asked, answer),
    hold: (source: Source) => keep(source.hold(id), source),
    hook<Args extends unknown[]>(names: string | string[], listener: Listener<Args>): void {
      for (const source of [names].flat().map(sourceOfHook)) if (source) needs.add(source);
      stops.push(listen(names as HookName, (...args) => attempt(id, () => listener(...(args as unknown[] as Args)))));
    },
    stop: (undo: () => void) => keep(undo),
  });
}

function stop(id: RuleId): void {
  running.delete(id);
  for (const undo of started.get(id)?.stops.splice(0).reverse() ?? []) attempt(id, undo);
}

function start({ id, spec }: Rule, state: RuleState, key: string): void {
  const entry: Started = { key, needs: new Set(spec.needs), stops: [] };
  const missing = (): string[] => [...entry.needs].filter((path) => !isPresent(path));
  started.set(id, entry);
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
  stoodDown.set(id, reason);
  if (game.ready) tellStoodDown(id);
  else Hooks.once("ready", () => tellStoodDown(id));
}

function tellStoodDown(id: RuleId): void {
  if (game.user.isGM) notify("error", t("check.stoodDown", { rule: ruleName(id), reason: stoodDown.get(id) }));
}

function synchronise(): void {
  const configuration = readConfiguration();
  for (const rule of allRules()) {
    const { id, spec } = rule;
    const state = resolve(rule, configuration);
    const yieldsTo = overlapsOf(id).find(({ standsDown }) => standsDown);
    const key = state.on ? JSON.stringify([state.variant, state.options, yieldsTo?.id]) : undefined;
    if (key === started.get(id)?.key) continue;

    const wasOn = rule.on;
    stop(id);
    started.delete(id);
    stoodDown.delete(id);
    if (key && yieldsTo) {
      started.set(id, { key, needs: new Set(), stops: [] });
      stoodDown.set(id, describeOverlap(yieldsTo));
    } else if (key) start(rule, state, key);
    if (wasOn === rule.on || !game.ready || !game.user.isActiveGM) continue;
    void switches.add(() => attempt(id, () => (wasOn ? spec.release?.() : spec.adopt?.())));
  }
  if (game.ready) redrawInterface();
}

export function initialiseRules(): void {
  for (const { id, spec } of allRules()) attempt(id, () => spec.init?.());
}

export function startRules(): void {
  synchronise();
  watchConfiguration(synchronise);
  watchOverlaps(synchronise);
}
