// The words that a rule can be written in: triggers, facts and effects. Each entry brings its fields and its wording.
import type { Consequence } from "../core/consequences/consequence";
import type { On, Rule } from "../core/rules/rule";
import type { Activity, Creature, Item5e, Message5e, Target } from "../dnd5e/documents";
import type { D20Roll, ProcessConfig } from "../dnd5e/rolls";
import type { Combatant5e } from "../foundry/combat";
import type { Field, ValueOf } from "../foundry/fields";
import type { TextData } from "../foundry/text";
import type { Use } from "../game/events/activities";
import type { Stoppable } from "../game/events/refusals";
import type { Token5e } from "../game/grid/tokens";
import type { Span } from "./counts";
import type { ItemValues } from "./formulas";
import { linkedUuid, type LinkedType } from "./links";
import type { TriggerReport } from "./reports";

/** What a trigger gives, and a fact or an effect needs. The form offers only those that fit. */
export type Given =
  /** It happens at a time, so the world can change then and the times can be counted. Only "always" does not. */
  | "event"
  | "target"
  | "item"
  | "attack"
  | "test"
  /** A d20 has fallen. */
  | "result"
  | "damage"
  | "rest"
  | "status"
  | "combatant"
  /** A card to put a note on. */
  | "card"
  /** A d20 test that has been posted. */
  | "posted"
  | "stoppable"
  /** A roll that has not fallen: of any kind, a d20 test, or one of other dice. */
  | "roll"
  | "d20"
  | "dice"
  /** A use whose materials have not been taken. */
  | "use"
  | "prepared";

/** How a roll that has not fallen can be changed. `reason` goes on its card. */
export interface PendingRoll {
  add(formula: string, reason: string): void;
  /** No die counts for less. */
  minimum(face: number, reason: string): void;
  advantage?(reason: string): void;
  disadvantage?(reason: string): void;
  /** With a `type`, only the dice of that type of damage or healing. */
  maximise?(reason: string, type?: string): void;
  /** Dice that show this or less are rolled again, once. */
  reroll?(face: number, reason: string): void;
}

/** One coming of a trigger. */
export interface Occasion {
  actor: Creature;
  targets?: Token5e[];
  /** One of the targets, while the conditions are tried against it. */
  target?: Token5e;
  item?: Item5e;
  activity?: Activity;
  test?: { kind: string; config: Partial<ProcessConfig> };
  result?: D20Roll;
  damage?: { types: string[]; isCritical: boolean };
  rest?: string;
  statuses?: ReadonlySet<string>;
  combatant?: Combatant5e;
  roll?: PendingRoll;
  /** Only the GMs may learn of it. */
  isSecret?: boolean;
  /** Names an event that may be reported twice, such as a turn or a step of a fall. A rule is applied to it once. */
  step?: string;
  /** It is a trial roll for nobody, which the history leaves out. */
  isTrial?: boolean;
  /** For one of several ways in which a roll may yet be made: runs `work` if the roller chooses this one. */
  whenChosen?(work: () => void): void;
  /** The same object for all the rules that hear of one roll or use, so that their costs add up. */
  costKey?: object;
  /** The rules that have set this off, in order. */
  chain?: string[];
  card?(): Promise<Message5e | undefined>;
  note?(text: string): void;
  /** Changes a use for its dialog, and again for what is really taken. */
  changeUse?(change: (use: Use) => void): void;
  refuse?: Stoppable["refuse"];
  /**
   * For something that can still be called off: runs `work` once it has been done. `report` is what that work will ask of
   * the GM. It is stored on the card, in case this client goes away first.
   */
  whenDone?(work: (card?: Occasion["card"]) => unknown, report?: TriggerReport): void;
}

interface Entry {
  id: string;
  /** Another module's entries bring their own words. Ours are among the strings, under `own`. */
  label?: string;
}

export interface Listening {
  rule: Rule;
  /** What a button for the rule says. */
  label: string;
  /** Whether the conditions hold, with nothing done or noted. */
  isMet(occasion: Occasion): boolean;
  fire(occasion: Occasion): Promise<void> | undefined;
  /** Whether the conditions come out the same way for both, as for a roll and its reroll. */
  isSameFor(first: Occasion, second: Occasion): boolean;
  /** Whether a condition or a formula reads this fact, which is then worth waiting for. */
  dependsOn(fact: string): boolean;
  /** If the creature has used the rule as often as it may: the span that must pass before it can again. */
  spentFor(actor: Creature): Span | undefined;
}

export interface Trigger extends Entry {
  gives: Given[];
  /** It comes on the GM's client, so no player's word is taken for it. */
  isGMs?: boolean;
  /** A user sets it off at will, so the GM's client tries the conditions again. */
  isButton?: boolean;
  listen(on: On, listening: Listening): void;
}

export type FactValue = boolean | number | string | string[];

export interface Fact extends Entry {
  needs?: Given[];
  type: "boolean" | "number" | "choice" | "text" | "list";
  /** Labels by value. A choice is one of these; so is each of a list's entries, if it has them. */
  choices?(): Record<string, string>;
  /** Makes a typed value like those that `read` gives. */
  tidy?(typed: string): string;
  /** Its values are the identifiers of items, which the form lets the GM pick. */
  namesItem?: boolean;
  /** It counts the times that the rule's other conditions have held. */
  isCount?: boolean;
  /** Undefined where it cannot be known, as a distance with no token. */
  read(occasion: Occasion, rule: string): FactValue | undefined;
}

/** A parameter of an effect. */
export type EffectField = { needs?: Given[] } & (
  | (Field & { type: Exclude<Field["type"], "document"> })
  /** The name of one of the world's documents. Its UUID is stored beside it: see `links.ts`. */
  | (Field & { type: "document"; documentName: LinkedType })
  /** A list of further effects, which the GM's client plans later. */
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

/** What an effect that changes the world is planned with, on the GM's client. */
export interface Planning {
  rule: string;
  actor: Creature;
  targets: Target[];
  item?: Item5e;
  /** What the rule's formulas take from the item, by path, as it was when it was used. */
  itemValues?: ItemValues;
  combatant?: Combatant5e;
  /** The rules that have set this off, this one last. */
  chain: string[];
  consequence: Consequence;
  /** Where in the rule the effect stands, such as "0.then.2". */
  place: string;
  isSecret: boolean;
  /** A line on the rule's card. */
  say(line: string): void;
  /** Rolls a formula with the creature's values, and under `@target` those of a target: its first, unless given. */
  roll(formula: string, target?: Target): Promise<number>;
  /** The lowest result that such a roll can have. For a formula without dice it is the exact result, not rounded. */
  lowest(formula: string, target?: Target): number;
  /** Plans one of the effect's own lists of effects. */
  planAll(field: string): Promise<void>;
}

/** What an effect's cost is tried with. Nothing is rolled, and the consequence is thrown away. */
export type Checking = Pick<Planning, "rule" | "actor" | "targets" | "consequence" | "say" | "lowest">;

export interface Effect<Of extends Fields = Fields> extends Entry {
  needs?: Given[];
  fields: Of;
  /** Its part in the sentence, for another module's effect; ours add what fills the gaps of their strings. */
  says?(params: Params<Of>): string;
  words?(params: Params<Of>, gives: Given[]): TextData;
  /** What it names that this world lacks, in words. The rule then stands down. */
  lacks?(params: Params<Of>): string | undefined;
  /** At once, on the client where the trigger came. Beside `plan`, only for a trigger that gives `changesWith`. */
  change?(params: Params<Of>, occasion: Occasion, cause: { rule: string; reason: string }): void;
  changesWith?: Given;
  /** Adds its writes to the rule's consequence. */
  plan?(params: Params<Of>, planning: Planning): unknown;
  /** Refuses if `plan` could. It runs before the rule changes a roll, on the client where the trigger came. */
  check?(params: Params<Of>, checking: Checking): void;
  /** On the client where the trigger came, once the consequence is done. It may wait for a person. */
  follow?(params: Params<Of>, occasion: Occasion, rule: Rule): Promise<unknown>;
  /** Work that must run while a rule with this effect is on. */
  start?(on: On, rule: string): void;
}

export const triggers = new Map<string, Trigger>();
export const facts = new Map<string, Fact>();
export const effects = new Map<string, Effect>();

/** Gives an effect's methods the types of its fields. */
export const defineEffect = <const Of extends Fields>(effect: Effect<Of>): Effect => effect as Effect<Fields>;

export const fitsTrigger = ({ needs = [] }: { needs?: Given[] }, gives: Given[]): boolean =>
  needs.every((need) => gives.includes(need));

/** The effects inside another are planned later, when only the creatures are still known. */
export const givenLater = (gives: Given[]): Given[] => gives.filter((given) => ["event", "target"].includes(given));

export function effectFits(effect: Effect, gives: Given[]): boolean {
  const changes = !!effect.changesWith && gives.includes(effect.changesWith);
  return fitsTrigger(effect, gives) && (changes || !effect.plan || gives.includes("event"));
}

/** Whether an effect is made at once, and not planned. */
export const isImmediate = ({ change, changesWith }: Effect, gives: Given[]): boolean =>
  !!change && (!changesWith || gives.includes(changesWith));

/** An effect's fields, with the defaults of those that were left out. */
export function paramsOf(data: EffectData): Params<Fields> {
  const fields = Object.entries(effects.get(data.do)?.fields ?? {});
  const valueOf = (key: string, field: EffectField): unknown =>
    (field.type === "document" && linkedUuid(data, key)) ||
    (data[key] ?? (field.type === "effects" ? [] : field.initial));
  return Object.fromEntries(fields.map(([key, field]) => [key, valueOf(key, field)])) as Params<Fields>;
}

/** The list of further effects in one of an effect's fields. */
export const effectsIn = (data: EffectData, key: string): EffectData[] => (Array.isArray(data[key]) ? data[key] : []);

/** The effects in these lists, with those inside others. */
export const everyEffect = (...lists: (EffectData[] | undefined)[]): EffectData[] =>
  lists.flatMap((list = []) =>
    list.flatMap((data) => [data, ...everyEffect(...Object.values(data).filter(Array.isArray))]),
  );

/** The values of an effect's fields of one type, by key. */
export function fieldsOfType(data: EffectData, type: EffectField["type"]): [key: string, value: string][] {
  const params = paramsOf(data);
  const fields = Object.entries(effects.get(data.do)?.fields ?? {});
  return fields.flatMap(([key, field]): [string, string][] =>
    field.type === type ? [[key, String(params[key])]] : [],
  );
}

export const formulasIn = (list: EffectData[]): string[] =>
  list.flatMap((data) => fieldsOfType(data, "formula").flatMap(([, formula]) => formula || []));
