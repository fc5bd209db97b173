import type { Actor5e } from "../../dnd5e/documents";
import type { Listener } from "../../foundry/hooks";
import { refuse } from "../../foundry/notify";
import { t } from "../../foundry/text";
import type { Listenable, Query, Subscription } from "../events";
import type { OptionSpecs, OptionValues } from "./options";
import type { RuleState } from "./resolve";
import type { SetEntry } from "./sets";

export type RuleId = string;

/** A rule adds its listeners with `on`. They are removed when it is switched off, and their errors name the rule. */
export interface On {
  <Args extends unknown[]>(event: Listenable<Args>, listener: NoInfer<Listener<Args>>): void;
  any(events: Listenable<unknown[]>[], listener: () => unknown): void;
  /** Returning undefined leaves the query to the next rule. */
  answer<Args extends unknown[], Answer>(
    query: Query<Args, Answer>,
    answer: (...args: Args) => NoInfer<Answer> | undefined,
  ): void;
  /** Keeps a shared subscription active while the rule is on. */
  retain(subscription: Subscription): void;
  /** Registers a function that runs on this client when the rule stops. */
  stop(undo: () => void): void;
}

export interface RuleSpec<Specs extends OptionSpecs = OptionSpecs> {
  id: RuleId;
  /** Rules with a lower number get each event first. Without a number, a rule comes after the built-in ones. */
  order?: number;
  /** The sets that contain the rule, by id. */
  sets?: Record<string, SetEntry>;
  /** The rule is on without any set, until the GM switches it off. */
  startsOn?: boolean;
  /** The first variant is the default. */
  variants?: readonly string[];
  /** The name and description of a rule that has no entry in the language file. */
  text?: { name: string; describe(options: RuleState["options"]): { summary: string; details?: string } };
  options?: Specs;
  /** Adds the option `appliesTo` with this default. The rule then gets no events about other creatures. */
  appliesTo?: Audience;
  /** The rule gets events about every creature, and calls `appliesTo` itself. */
  checksAudienceItself?: boolean;

  /** Paths from the global scope, such as "CONFIG.Dice.DamageRoll". The rule is blocked if one is missing. */
  needs?: string[];
  /** Returns why the rule cannot run at present, such as a document that this world lacks. */
  blockReason?(): string | undefined;
  revision?: string;
  /** The rule is a placeholder for stored data that could not be read. */
  isUnreadable?: boolean;
  /**
   * Runs once at start-up, even if the rule is off. Use it for statuses and subclasses, which cannot be added later.
   */
  init?(): void;
  /**
   * Runs on every client when the rule is switched on, and again when its variant, options or `revision` change. At
   * start-up, the world's documents and `game.user` do not exist yet.
   */
  start(on: On): void;
  /** Runs once on the active GM's client when the rule is switched on in a running world. */
  onEnable?(): Promise<unknown>;
  /**
   * Runs once on the active GM's client when the rule is switched off, to remove what the rule has left on documents.
   */
  onDisable?(): Promise<unknown>;
}

export interface Rule<Specs extends OptionSpecs = OptionSpecs> {
  readonly id: RuleId;
  readonly spec: RuleSpec<Specs>;
  readonly on: boolean;
  readonly variant: string | null;
  readonly options: OptionValues<Specs>;
  readonly optionSpecs: OptionSpecs;
  appliesTo(actor: Actor5e | null | undefined): boolean;
}

export const AUDIENCES = ["everyone", "players", "characters", "monsters"] as const;

export type Audience = (typeof AUDIENCES)[number];

/** "players" means characters and any other actor that a player owns, such as a summoned wolf. */
export function isInAudience(audience: unknown, actor: Actor5e | null | undefined): boolean {
  if (audience === "characters") return actor?.type === "character";
  if (audience !== "players" && audience !== "monsters") return true;
  return !!actor && (actor.type === "character" || actor.hasPlayerOwner) === (audience === "players");
}

/** The state of each rule that is running on this client. */
export const running = new Map<RuleId, RuleState>();

export const isOn = (id: RuleId): boolean => running.has(id);

export function ruleName(id: RuleId): string {
  const rule = findRule(id);
  return rule ? (rule.spec.text?.name ?? t(`${id}.name`)) : id;
}

const LATE = 1000;

export const orderOf = (id: RuleId): number => findRule(id)?.spec.order ?? LATE;

export function requireOn(id: RuleId): void {
  if (!isOn(id)) refuse("request.ruleOff", { rule: ruleName(id) });
}

export function defineRule<const Specs extends OptionSpecs>(spec: RuleSpec<Specs>): Rule<Specs> {
  const optionSpecs: OptionSpecs = { ...spec.options };
  if (spec.appliesTo)
    optionSpecs.appliesTo = { type: "choice", initial: spec.appliesTo, choices: AUDIENCES, rare: true };
  const initial = Object.fromEntries(Object.entries(optionSpecs).map(([key, option]) => [key, option.initial]));
  return {
    id: spec.id,
    spec,
    optionSpecs,
    appliesTo(actor) {
      const state = running.get(spec.id);
      return !!state && isInAudience(state.options.appliesTo, actor);
    },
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
  /** Functions for the public API. A released function keeps its name and arguments. */
  api?: Record<string, (...args: never[]) => unknown>;
}

export const topics: Topic[] = [];

const byId = new Map<RuleId, Rule>();

export function setTopic(topic: Topic): void {
  const index = topics.findIndex(({ id }) => id === topic.id);
  for (const { id } of topics[index]?.rules ?? []) byId.delete(id);
  for (const rule of topic.rules) byId.set(rule.id, rule);
  topics[index < 0 ? topics.length : index] = topic;
}

export const allRules = (): Rule[] => topics.flatMap(({ rules }) => rules);

export const findRule = (id: string): Rule | undefined => byId.get(id);

/** Reads a rule's options from a file that the rule imports, where importing the rule would be circular. */
export const optionsOf =
  <Specs extends OptionSpecs>(id: RuleId) =>
  (): OptionValues<Specs> =>
    findRule(id)?.options as OptionValues<Specs>;
