// Keeps the rules that run on this client in step with the configuration.
import { sourceOfHook } from "../dnd5e/hook-sources";
import { listen, type HookNames, type Listener } from "../foundry/hooks";
import { read } from "../foundry/lookup";
import { notify, reasonOf } from "../foundry/notify";
import { Queue } from "../foundry/queue";
import { redrawInterface } from "../foundry/redraw";
import { t } from "../foundry/text";
import { attempt } from "./faults";
import type { Moment } from "./moment";
import { describeOverlap, overlapsOf, watchOverlaps } from "./overlaps";
import { resolve, type RuleState } from "./resolve";
import { allRules, ruleName, running, type On, type Rule, type RuleId } from "./rule";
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

const switches = new Queue();

/** Resolves once the rules that were just switched have taken up or given back what they hold. */
export const pendingSwitches = (): Promise<unknown> => switches.add(() => undefined);

export const stateOf = (rule: Rule): RuleState => resolve(rule, readConfiguration());

/** What a rule that is switched on depends on, as paths from the global scope. */
export const needsOf = (rule: Rule): string[] => [...(started.get(rule.id)?.needs ?? [])];

export const isPresent = (path: string): boolean => read(globalThis, path) !== undefined;

function createOn(id: RuleId, { needs, stops }: Started): On {
  const on = <Args extends unknown[]>(moment: Moment<Args>, listener: Listener<Args>): void => {
    moment.source?.needs.forEach((need) => needs.add(need));
    stops.push(moment.listen(id, listener));
  };
  return Object.assign(on, {
    hook<Args extends unknown[]>(names: HookNames, listener: Listener<Args>): void {
      for (const source of [names].flat().map(sourceOfHook)) if (source) needs.add(source);
      stops.push(listen(names, (...args: Args) => attempt(id, () => listener(...args))));
    },
    stop: (undo: () => void): void => void stops.push(undo),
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
