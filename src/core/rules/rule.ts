import type { Actor5e } from "../../dnd5e/documents";
import type { Listener } from "../../foundry/hooks";
import { refuse } from "../../foundry/notify";
import { t, type TextData } from "../../foundry/text";
import type { Listenable, Query, Subscription } from "../events";
import type { OptionSpecs, OptionValues } from "./options";
import type { RuleState } from "./resolve";
import type { SetEntry } from "./sets";

export type RuleId = string;

/** How a rule listens. All of it is undone when the rule goes off, and an error in it is put down to the rule. */
export interface On {
  <Args extends unknown[]>(gameEvent: Listenable<Args>, listener: NoInfer<Listener<Args>>): void;
  /** For a listener that takes no arguments. */
  any(gameEvents: Listenable<unknown[]>[], listener: () => unknown): void;
  /** Undefined leaves the question to the next rule. */
  answer<Args extends unknown[], Answer>(
    query: Query<Args, Answer>,
    answer: (...args: Args) => NoInfer<Answer> | undefined,
  ): void;
  /** Has work run that other rules may need too. */
  retain(source: Subscription): void;
  /** Undoes something that `start` did on this client. */
  stop(undo: () => void): void;
}

export interface RuleSpec<Specs extends OptionSpecs = OptionSpecs> {
  id: RuleId;
  /** Rules hear a moment by this number, the lowest first. Without it, after the built-in ones. */
  order?: number;
  /** The sets that hold it, by id. */
  sets?: Record<string, SetEntry>;
  /** It is on with no set, until the GM switches it off. */
  startsOn?: boolean;
  /** The first is the one that it has when no set says otherwise. */
  variants?: readonly string[];
  /** For a rule whose words are not among the module's strings. */
  text?: { name: string; describe(options: RuleState["options"]): { summary: string; details?: string } };
  options?: Specs;
  /** Gives it the option `appliesTo`, with this default. It then hears no moment about any other creature. */
  appliesTo?: Audience;
  /** It hears about every creature all the same, and asks `appliesTo` itself. */
  checksAudienceItself?: boolean;
  /** Another name, for options under which its own would mislead. */
  name?(options: OptionValues<Specs>): string | undefined;
  /** What fills the gaps in its strings, beside its options by their keys. */
  textData?(options: OptionValues<Specs>, variant: string | null): TextData;
  /** Paths from the global scope, such as "CONFIG.Dice.DamageRoll", that the rule cannot work without. */
  needs?: string[];
  /** What it names that this world lacks, in words. It then stands down. */
  missingDocument?(): string | undefined;
  /** For a rule that can be rewritten in a running world: when this differs, it is started again. */
  revision?: string;
  /** It stands for stored data that could not be read. */
  isUnreadable?: boolean;
  /** Runs once at start-up, on or off: for statuses and subclasses, which cannot be added later. */
  init?(): void;
  /**
   * Runs on every client when the rule goes on, and again after its variant or options change. At start-up that is
   * before the world's documents and `game.user` exist.
   */
  start(on: On): void;
  /** Runs once, for the active GM, when the rule is switched on in a running world. */
  onEnable?(): Promise<unknown>;
  /** Runs once, for the active GM, when the rule is switched off: gives back whatever the rule held. */
  onDisable?(): Promise<unknown>;
}

export interface Rule<Specs extends OptionSpecs = OptionSpecs> {
  readonly id: RuleId;
  readonly spec: RuleSpec<Specs>;
  readonly on: boolean;
  readonly variant: string | null;
  readonly options: OptionValues<Specs>;
  /** Its options, with `appliesTo`. */
  readonly optionSpecs: OptionSpecs;
  /** Whether it is on, and for this creature. */
  appliesTo(actor: Actor5e | null | undefined): boolean;
}

export const AUDIENCES = ["everyone", "players", "characters", "monsters"] as const;

export type Audience = (typeof AUDIENCES)[number];

/** The players' creatures are the characters, and whatever else a player owns, such as a summoned wolf. */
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
  return rule ? (rule.spec.text?.name ?? rule.spec.name?.(rule.options) ?? t(`${id}.name`)) : id;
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
    appliesTo: (actor) => isOn(spec.id) && isInAudience(running.get(spec.id)?.options.appliesTo, actor),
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

/** Every rule that someone provides, by topic. */
export const topics: Topic[] = [];

const byId = new Map<RuleId, Rule>();

/** Adds a topic, or replaces the one with its id. */
export function setTopic(topic: Topic): void {
  const index = topics.findIndex(({ id }) => id === topic.id);
  for (const { id } of topics[index]?.rules ?? []) byId.delete(id);
  for (const rule of topic.rules) byId.set(rule.id, rule);
  topics[index < 0 ? topics.length : index] = topic;
}

export const allRules = (): Rule[] => topics.flatMap(({ rules }) => rules);

export const findRule = (id: string): Rule | undefined => byId.get(id);

/** A rule's options as this table has them, for the files that its definition imports. */
export const optionsOf =
  <Specs extends OptionSpecs>(id: RuleId) =>
  (): OptionValues<Specs> =>
    findRule(id)?.options as OptionValues<Specs>;
