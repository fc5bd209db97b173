import type { Listener } from "../foundry/hooks";
import { refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import type { Hook, Moment } from "./moment";
import type { OptionSpecs, OptionValues } from "./options";
import type { RuleState } from "./resolve";
import type { RuleId } from "./sets";

/** How a rule listens. All of it is undone when the rule goes off, and an error in it is put down to the rule. */
export interface On {
  <Args extends unknown[]>(moment: Moment<Args>, listener: NoInfer<Listener<Args>>): void;
  hook: Hook;
  /** Undoes something that `start` did on this client. */
  stop(undo: () => void): void;
}

export interface RuleSpec<Specs extends OptionSpecs = OptionSpecs> {
  id: RuleId;
  options?: Specs;
  /** Paths from the global scope, such as "CONFIG.Dice.DamageRoll", that the rule cannot work without. */
  needs?: string[];
  /** Runs once at start-up, on or off: for statuses and subclasses, which cannot be added later. */
  init?(): void;
  /**
   * Runs on every client when the rule goes on, and again after its variant or options change. At start-up that is
   * before the world's documents and `game.user` exist.
   */
  start(on: On): void;
  /** Runs once, for the active GM, when the rule is switched on in a running world. */
  adopt?(): Promise<unknown>;
  /** Runs once, for the active GM, when the rule is switched off: gives back whatever the rule held. */
  release?(): Promise<unknown>;
  /** For "Check this world": tries the rule, storing and posting nothing. Says what it saw, or throws. */
  trial?(): Promise<string>;
}

export interface Rule<Specs extends OptionSpecs = OptionSpecs> {
  readonly id: RuleId;
  readonly spec: RuleSpec<Specs>;
  readonly on: boolean;
  readonly variant: string | null;
  readonly options: OptionValues<Specs>;
}

/** The state of each rule that is running on this client. */
export const running = new Map<RuleId, RuleState>();

export const isOn = (id: RuleId): boolean => running.has(id);

export const ruleName = (id: RuleId): string => t(`${id}.name`);

export function requireOn(id: RuleId): void {
  if (!isOn(id)) refuse("request.ruleOff", { rule: ruleName(id) });
}

export function defineRule<const Specs extends OptionSpecs>(spec: RuleSpec<Specs>): Rule<Specs> {
  const initial = Object.fromEntries(Object.entries(spec.options ?? {}).map(([key, option]) => [key, option.initial]));
  return {
    id: spec.id,
    spec,
    get on() {
      return isOn(spec.id);
    },
    get variant() {
      return running.get(spec.id)?.variant ?? null;
    },
    get options() {
      return (running.get(spec.id)?.options ?? initial) as OptionValues<Specs>;
    },
  };
}

export interface Topic {
  id: string;
  rules: Rule[];
  /** Functions for the public API. Once released, each keeps its name and arguments. */
  api?: Record<string, (...args: never[]) => unknown>;
}

/** Every rule of the module, by topic. Filled at start-up. */
export const topics: Topic[] = [];

export const allRules = (): Rule[] => topics.flatMap(({ rules }) => rules);

export const findRule = (id: string): Rule | undefined => allRules().find((rule) => rule.id === id);
