// The types of the three things that an own rule is written with: triggers, facts and effects.
import type { Consequence } from "../core/consequences/consequence";
import type { On, Rule } from "../core/rules/rule";
import type { Activity, Creature, Item5e, Message5e, Target } from "../dnd5e/documents";
import type { ForcedOutcome } from "../dnd5e/roll-results";
import type { D20Roll, ProcessConfig } from "../dnd5e/rolls";
import type { Combatant5e } from "../foundry/combat";
import type { Field, ValueOf } from "../foundry/fields";
import type { Refusal } from "../foundry/notify";
import type { TextData } from "../foundry/text";
import type { Use } from "../game/events/activities";
import type { Stoppable } from "../game/events/refusals";
import type { Token5e } from "../game/grid/tokens";
import type { Span } from "./counts";
import type { Clause, Near } from "./format";
import type { CapturedValues } from "./formulas";
import { linkedUuid, type LinkedType } from "./links";
import type { TriggerReport } from "./reports";

/** A trigger gives some of these, and a fact or an effect needs some. The form only offers those that fit. */
export type Given =
  /** The trigger is an event, so it can change the world and be counted. Only "always" is not. */
  | "event"
  | "target"
  | "item"
  | "attack"
  | "test"
  /** A d20 has been rolled. */
  | "result"
  | "damage"
  | "rest"
  | "status"
  | "combatant"
  /** There is a card to put a note on. */
  | "card"
  /** A d20 test has been posted. */
  | "posted"
  | "stoppable"
  /** A roll is about to be made. "d20" is a d20 test, and "dice" is any other roll. */
  | "roll"
  | "d20"
  | "dice"
  /** An item is being used, and its materials are not consumed yet. */
  | "use"
  /** An item's card is posted for the use. */
  | "usage"
  /** A d20 test's result can be changed. It is "unposted" until its card exists. */
  | "outcome"
  | "unposted"
  /** There is a total and a DC or an AC to compare. */
  | "margin"
  /** The amount of damage is known. It is "incoming" while it can be changed. */
  | "amount"
  | "incoming"
  | "healing"
  | "incoming-healing"
  | "lost-status"
  | "counter"
  | "time"
  /** The rule asks for a choice, or has several triggers. */
  | "choice"
  | "several"
  | "prepared";

/** The ways to change a roll before it is evaluated. `reason` is shown on its card. */
export interface PendingRoll {
  add(formula: string, reason: string): void;
  /** No die counts as less than `face`. */
  minimum(face: number, reason: string): void;
  advantage?(reason: string): void;
  disadvantage?(reason: string): void;
  /** With a `type`, only the dice of that damage or healing type are maximized. */
  maximise?(reason: string, type?: string): void;
  /** Dice that show `face` or less are rerolled once. */
  reroll?(face: number, reason: string): void;
}

/** The ways to change the result of a d20 test that is not posted yet. */
export interface PendingResult {
  force(outcome: ForcedOutcome, text: string): void;
  /** `describe` returns the note for the formula's result. */
  add(key: "bonus" | "dcShift", formula: string, describe: (amount: number) => string): void;
}

/** An occasion is one firing of a trigger, with everything that facts and effects can know about it. */
export interface Occasion {
  actor: Creature;
  targets?: Token5e[];
  /** The target that the conditions are currently being tested against. */
  target?: Token5e;
  item?: Item5e;
  activity?: Activity;
  test?: { kind: string; config: Partial<ProcessConfig> };
  result?: D20Roll;
  outcome?: PendingResult;
  damage?: { types: string[]; isCritical: boolean; amount?: number };
  healing?: { amount: number; source?: string };
  /** Replaces the amount of the damage or healing that is about to be taken. */
  setAmount?(amount: number): void;
  /** For damage, the roll of its attack. */
  attack?: D20Roll;
  attackCard?: Message5e;
  /** Who takes the damage, if that is not the target. */
  defender?: Creature;
  /** It is a rider of a blow that the rule has already been counted and paid for. */
  isContinued?: boolean;
  changed?: { counter: string; by: number };
  /** The world times between which time has passed. */
  time?: { from: number; to: number };
  choice?: { value: number; name?: string };
  /** These two come from the rule. */
  near?: Near;
  trigger?: string;
  /** While effects are planned, facts include what is planned so far, and a target may have no token. */
  consequence?: Consequence;
  targetActor?: Target;
  /** The id of the step that caused this. The rule's consequence is undone with it. */
  follows?: string;
  rest?: string;
  statuses?: ReadonlySet<string>;
  lostStatuses?: ReadonlySet<string>;
  combatant?: Combatant5e;
  roll?: PendingRoll;
  /** Only the GMs may see the rule's card. */
  isSecret?: boolean;
  /** Identifies an event that may be reported twice, such as a turn or a step of a fall. A rule applies to it once. */
  step?: string;
  /** It is a test roll for a temporary creature, which is left out of the history. */
  isTrial?: boolean;
  /** If the roll can still be made in several modes, this runs `work` once the user chooses this one. */
  whenChosen?(work: () => void): void;
  /** All rules get the same object for one roll or item use, so that their costs add up. */
  costKey?: object;
  chain?: string[];
  card?(): Promise<Message5e | undefined>;
  note?(text: string): void;
  /** Changes an item use, both for its dialog and for what is really consumed. */
  changeUse?(change: (use: Use) => void): void;
  refuse?: Stoppable["refuse"];
  /**
   * For an action that can still be cancelled, this runs `work` once it has happened. `report` is what that work will
   * send to the GM. It is stored on the card, in case this client disconnects first.
   */
  whenDone?(work: (card?: Occasion["card"]) => unknown, report?: TriggerReport): void;
}

interface Entry {
  id: string;
  /** Another module's entries have their own label. The built-in ones are in the language file, under `own`. */
  label?: string;
  /** The heading that the form lists it under. */
  group?: string;
}

export interface TriggerContext {
  clause: Clause;
  rule: Rule;
  label: string;
  /** Tests the conditions without applying or recording anything. */
  isMet(occasion: Occasion): boolean;
  fire(occasion: Occasion): Promise<void> | undefined;
  /** Returns the reason why the rule's costs cannot be paid. With a `costKey`, it also reserves them. */
  blockReasonFor(occasion: Occasion): Refusal | undefined;
  /** Returns true if the conditions and the formulas have the same outcome for both occasions, such as a roll and its reroll. */
  isSameFor(first: Occasion, second: Occasion): boolean;
  /** Returns true if a condition or a formula reads this fact. */
  dependsOn(fact: string): boolean;
  /** Returns the span that must pass, if the creature has used the rule as often as it may. */
  spentFor(actor: Creature): Span | undefined;
}

export interface Trigger extends Entry {
  gives: Given[];
  /** The trigger fires on the GM's client, so a player's report of it is refused. */
  isGMOnly?: boolean;
  /** A user can fire the trigger at will, so the GM's client tests the conditions again. */
  isButton?: boolean;
  /** The trigger is about the target of a roll or an item use, whom the user need not own. */
  isAboutTarget?: boolean;
  /** The trigger fires for many creatures at once, so a rule can be `together`. */
  isForMany?: boolean;
  /** The triggers that fire whenever this one does. */
  includes?: string[];
  /** How the trigger works for an optional rule. Without this, a card offers the rule. */
  optional?: Pick<Trigger, "gives" | "listen" | "isButton">;
  isOffer?: boolean;
  listen(on: On, context: TriggerContext): void;
}

export type FactValue = boolean | number | string | string[];

export interface Fact extends Entry {
  needs?: Given[];
  type: "boolean" | "number" | "choice" | "text" | "list";
  /** Returns the possible values with their labels. */
  choices?(): Record<string, string>;
  /** Returns the usual values with their labels, for a fact that accepts other values too. */
  suggestions?(): Record<string, string>;
  /** Converts a typed value to the form that `read` returns. */
  normalize?(typed: string): string;
  /** The values are item identifiers, so the form shows an item picker. */
  namesItem?: boolean;
  /** The fact counts the times that the rule's other conditions were met. */
  isCount?: boolean;
  /** The fact's value is read before the rule happens, because the rule itself changes it. */
  isCaptured?: boolean;
  /** The value differs between targets, although the fact needs none. */
  isPerTarget?: boolean;
  /** Returns true if players must not learn the value, for example from the result of a formula. */
  isSecret?(occasion: Occasion): boolean;
  /** Returns the name of a fact that has no string of its own, such as a counter. */
  name?(): string;
  /** Returns undefined if the fact cannot be known, such as a distance without a token. */
  read(occasion: Occasion, rule: string): FactValue | undefined;
}

/** `needs` applies to any value but the initial one, and `valueNeeds` to single choices. */
export type EffectField = { needs?: Given[]; valueNeeds?: Record<string, Given[]> } & (
  | (Field & { type: Exclude<Field["type"], "document"> })
  /** The name of a document in the world. Its UUID is stored next to it. See `links.ts`. */
  | (Field & { type: "document"; documentName: LinkedType })
  /** A nested list of effects, which the GM's client plans later. */
  | { type: "effects"; label?: string; required?: boolean }
);

export type Fields = Record<string, EffectField>;

export interface EffectData {
  do: string;
  [field: string]: unknown;
}

export type Params<Of extends Fields> = {
  [Key in keyof Of]: Of[Key] extends { type: "effects" } ? EffectData[] : ValueOf<Of[Key]>;
};

/** What an effect that changes the world gets on the GM's client. */
export interface Planning {
  rule: string;
  actor: Creature;
  targets: Target[];
  item?: Item5e;
  /** The targets' tokens, where they are known. */
  tokens?: Token5e[];
  /** The values in the rule's formulas that were only known when it triggered. */
  values?: CapturedValues;
  near?: Near;
  /** The card of the creature's roll or item use. */
  card?: Message5e;
  combatant?: Combatant5e;
  /** The rules that led to this, ending with this rule. */
  chain: string[];
  consequence: Consequence;
  /** The effect's path in the rule, such as "0.then.2". */
  place: string;
  isSecret: boolean;
  /** Adds a line to the rule's card. Only GMs see a secret one. */
  say(line: string, isSecret?: boolean): void;
  /** Rolls a formula with the creature's roll data. `@target` is the given target, or else the first one. */
  roll(formula: string, target?: Target): Promise<number>;
  /** Returns the lowest possible result of a formula. Without dice, that is its exact value. */
  lowest(formula: string, target?: Target): number;
  /** Plans the nested effects in one of this effect's fields. */
  planAll(field: string): Promise<void>;
}

export type PlanningContext = Omit<Planning, "place" | "say" | "roll" | "lowest" | "planAll">;

/** What an effect gets to check its cost with. Nothing is rolled, and the consequence is discarded. */
export type CheckContext = Pick<Planning, "rule" | "actor" | "targets" | "item" | "consequence" | "say" | "lowest">;

export interface Effect<Of extends Fields = Fields> extends Entry {
  needs?: Given[];
  fields: Of;
  /**
   * Another module's effect describes itself with `says`. A built-in one fills its string's placeholders with
   * `textData`.
   */
  says?(params: Params<Of>): string;
  textData?(params: Params<Of>, gives: Given[]): TextData;
  /** Describes what the effect takes from the creature, such as "1 inspiration", if it is a cost. */
  cost?(params: Params<Of>): string | undefined;
  /** The step in which the effect changes a d20 test's result. */
  resultStep?: "adjust" | "decide";
  /** Returns a message if the effect names a document that this world lacks. The rule is then blocked. */
  missingDocument?(params: Params<Of>): string | undefined;
  /**
   * Runs at once on the client where the trigger fired. With `plan`, it only runs if the trigger gives `changesWith`.
   */
  change?(params: Params<Of>, occasion: Occasion, cause: { rule: string; reason: string }): void;
  changesWith?: Given;
  /** Adds the effect's writes to the rule's consequence. */
  plan?(params: Params<Of>, planning: Planning): unknown;
  /** Refuses if `plan` would. It runs on the client where the trigger fired, before the rule changes a roll. */
  check?(params: Params<Of>, context: CheckContext): void;
  /** Runs on the client where the trigger fired, after the consequence is committed. It may wait for a person. */
  follow?(params: Params<Of>, occasion: Occasion, rule: Rule): Promise<unknown>;
  /** Adds the listeners that the effect needs while its rule is on. */
  start?(on: On, rule: string): void;
}

export const triggers = new Map<string, Trigger>();
export const facts = new Map<string, Fact>();
export const effects = new Map<string, Effect>();

/** These return the facts that depend on what the table has declared, such as its counters. */
export const factSources: (() => Fact[])[] = [];

const declaredFacts = (): Fact[] => factSources.flatMap((source) => source());

export const allFacts = (): Fact[] => [...facts.values(), ...declaredFacts()];

export const findFact = (id: string): Fact | undefined =>
  facts.get(id) ?? declaredFacts().find((fact) => fact.id === id);

export const defineEffect = <const Of extends Fields>(effect: Effect<Of>): Effect => effect as Effect<Fields>;

export const fitsTrigger = ({ needs = [] }: { needs?: Given[] }, gives: Given[]): boolean =>
  needs.every((need) => gives.includes(need));

/** Returns true if a trigger allows this value in an effect's field. */
export function valueFits(field: EffectField, value: unknown, gives: Given[]): boolean {
  if (field.type === "effects" || value === field.initial) return true;
  return fitsTrigger(field, gives) && fitsTrigger({ needs: field.valueNeeds?.[String(value)] }, gives);
}

/** Nested effects are planned later, when only the creatures and the item are still known. */
export const givenLater = (gives: Given[]): Given[] =>
  gives.filter((given) => ["event", "target", "item", "usage"].includes(given));

/** In an effect for other creatures, such as the allies nearby, "the target" is each of those. */
export const givenWithin = ({ who = "self" }: EffectData, gives: Given[]): Given[] =>
  who === "self" || who === "target" ? gives : [...gives, "target"];

export function effectFits(effect: Effect, gives: Given[]): boolean {
  const changes = !!effect.changesWith && gives.includes(effect.changesWith);
  return fitsTrigger(effect, gives) && (changes || !effect.plan || gives.includes("event"));
}

/** Returns true if an effect is applied at once with `change`, instead of being planned. */
export const isImmediate = ({ change, changesWith }: Effect, gives: Given[]): boolean =>
  !!change && (!changesWith || gives.includes(changesWith));

/** Returns an effect's parameters, with defaults for those that were left out. */
export function paramsOf(data: EffectData): Params<Fields> {
  const fields = Object.entries(effects.get(data.do)?.fields ?? {});
  const valueOf = (key: string, field: EffectField): unknown =>
    field.type === "document"
      ? (linkedUuid(data, key) ?? (field.documentName === "Macro" ? "" : (data[key] ?? field.initial)))
      : (data[key] ?? (field.type === "effects" ? [] : field.initial));
  return Object.fromEntries(fields.map(([key, field]) => [key, valueOf(key, field)])) as Params<Fields>;
}

export const effectsIn = (data: EffectData, key: string): EffectData[] => (Array.isArray(data[key]) ? data[key] : []);

/** Flattens these lists of effects, including nested ones. */
export const everyEffect = (...lists: (EffectData[] | undefined)[]): EffectData[] =>
  lists.flatMap((list = []) =>
    list.flatMap((data) => [data, ...everyEffect(...Object.values(data).filter(Array.isArray))]),
  );

export const effectsOfClause = ({ then, else: otherwise }: Partial<Clause>): Effect[] =>
  everyEffect(then, otherwise).flatMap((data) => effects.get(data.do) ?? []);

/** Returns the keys and values of an effect's fields of one type. */
export function fieldsOfType(data: EffectData, type: EffectField["type"]): [key: string, value: string][] {
  const params = paramsOf(data);
  const fields = Object.entries(effects.get(data.do)?.fields ?? {});
  return fields.flatMap(([key, field]): [string, string][] =>
    field.type === type ? [[key, String(params[key])]] : [],
  );
}

/** Returns the keys and formulas of an effect's number fields that have a formula instead of a number. */
export const numberFormulasOf = (data: EffectData): [key: string, formula: string][] =>
  fieldsOfType(data, "number").filter(([key]) => typeof data[key] === "string");

export const formulasIn = (list: EffectData[]): string[] =>
  list.flatMap((data) =>
    [...fieldsOfType(data, "formula"), ...numberFormulasOf(data)].flatMap(([, formula]) => formula || []),
  );
