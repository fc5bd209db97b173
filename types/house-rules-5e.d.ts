// The types of the hooks of House Rules 5e, for modules that add to its rulebook. docs/api.md describes them.
// Foundry's documents stand here as what is needed of them, so that this file depends on no other types.

export interface FoundryDocument {
  readonly id: string | null;
  readonly uuid: string;
}

/** An entry of dnd5e's filter format: a comparison of the fact `k`, or with no `k` a group or a negation. */
export interface Condition {
  k?: string;
  o?: string;
  v: unknown;
}

export interface EffectData {
  do: string;
  [field: string]: unknown;
}

/** A number, or a formula for one. */
export type Amount = number | string;

export type Period = "turn" | "fight" | "short-rest" | "long-rest";

export interface CounterData {
  id: string;
  name: string;
  max?: Amount;
  start?: Amount;
  per?: "creature" | "party";
  resets?: Period;
  players?: "edit" | "view" | "hidden";
}

export interface RuleData {
  id: string;
  name: string;
  text?: string;
  for?: "everyone" | "players" | "characters" | "monsters";
  /** A trigger's id, or several. With none, it is a text rule. */
  when?: string | string[];
  /** The creature's player decides each time whether the rule happens. */
  optional?: boolean;
  /** A trigger that fires for many creatures at once only applies to the first that meets the conditions. */
  together?: boolean;
  /** What the rule's button asks for. */
  choice?: { type: "number" | "list" | "feature"; label?: string; min?: number; max?: number; options?: string[] };
  /** Who counts as nearby. The default is 5 feet from the creature. */
  near?: { feet: Amount; of?: "self" | "target" };
  counters?: CounterData[];
  statuses?: { id: string; name: string; icon?: string }[];
  if?: Condition[];
  /** How often `then` can happen for one creature. */
  limit?: { times: Amount; per: Period };
  then?: EffectData[];
  else?: EffectData[];
  button?: string;
  items?: string[];
}

export interface SetData {
  id: string;
  name?: string;
  rules: Record<string, true | { variant?: string; options?: Record<string, unknown> }>;
}

/** What a trigger gives, and a fact or an effect needs. */
export type Given =
  "event" | "target" | "item" | "attack" | "test" | "result" | "damage" | "card" | "roll" | "d20" | "dice";

/** A roll that has not fallen. `reason` goes on its card. */
export interface PendingRoll {
  add(formula: string, reason: string): void;
  minimum(face: number, reason: string): void;
  /** With "d20". */
  advantage?(reason: string): void;
  disadvantage?(reason: string): void;
  /** With "dice". */
  maximise?(reason: string, type?: string): void;
  reroll?(face: number, reason: string): void;
}

/** One coming of a trigger. Beyond `actor`, a part is there if the trigger gives it. */
export interface Occasion {
  actor: FoundryDocument;
  /** The token document that the conditions are being tried against. */
  target?: FoundryDocument;
  targets?: FoundryDocument[];
  item?: FoundryDocument;
  roll?: PendingRoll;
  result?: { total: number };
  damage?: { types: string[]; isCritical: boolean };
  /** With "card". */
  note?(text: string): void;
}

export interface Fact {
  id: string;
  label: string;
  needs?: Given[];
  type: "boolean" | "number" | "choice" | "text" | "list";
  /** Labels by value, for a choice or a list. */
  choices?(): Record<string, string>;
  /** Undefined where it cannot be known. The condition then does not hold. */
  read(occasion: Occasion): boolean | number | string | string[] | undefined;
}

export type Field = { label?: string; required?: boolean } & (
  | { type: "boolean"; initial: boolean }
  | { type: "number"; initial: number; min: number; max: number }
  | { type: "text" | "formula"; initial: string }
  | { type: "choice"; initial: string; choices(): Record<string, string> }
);

export type Params<Fields extends Record<string, Field>> = {
  [Key in keyof Fields]: Fields[Key]["initial"] extends boolean
    ? boolean
    : Fields[Key]["initial"] extends number
      ? number
      : string;
};

/** The writes that a rule will make, all or none, and that Undo takes back. */
export interface Consequence {
  /** Sets the values at these dotted paths. */
  update(document: FoundryDocument, changes: Record<string, unknown>): this;
  /** Changes a counter, which stays at 0 or more unless `min` says otherwise. */
  add(document: FoundryDocument, path: string, amount: number, range?: { min?: number; max?: number }): this;
  setStatus(actor: FoundryDocument, id: string, active: boolean): this;
  addExhaustion(actor: FoundryDocument, levels: number): this;
}

export interface Planning {
  actor: FoundryDocument;
  /** Actors: creatures and vehicles. */
  targets: FoundryDocument[];
  item?: FoundryDocument;
  consequence: Consequence;
  /** A line on the rule's card, which carries the Undo. Say at least one. */
  say(line: string): void;
  roll(formula: string): Promise<number>;
}

export interface Effect<Fields extends Record<string, Field> = Record<string, Field>> {
  id: string;
  label: string;
  needs?: Given[];
  fields?: Fields;
  /** Its part in the rule's sentence. */
  says?(params: Params<Fields>): string;
  /** At once, on the client where the trigger came: for changing a roll. */
  change?(params: Params<Fields>, occasion: Occasion, cause: { rule: string; reason: string }): void;
  /** On the GM's client: for changing the world. It only plans; it must write nothing itself. */
  plan?(params: Params<Fields>, planning: Planning): unknown;
}

/** Tells the rules that a trigger has come, on one client that owns the actor. */
export type Fire = (
  actor: FoundryDocument,
  more?: { targets?: FoundryDocument[]; item?: FoundryDocument },
) => Promise<void>;

/** Every id begins with the id of your module and a dot. */
export interface Registry {
  trigger(trigger: { id: string; label: string; gives?: ("target" | "item")[] }): Fire;
  fact(fact: Fact): void;
  effect<const Fields extends Record<string, Field>>(effect: Effect<Fields>): void;
  rule(rule: RuleData): void;
  set(set: SetData): void;
}

export interface Deed {
  /** Null for what the book does itself, such as a fall. */
  rule: string | null;
  text: string;
  message: FoundryDocument;
  actor: FoundryDocument | null;
}

export interface HouseRulesHooks {
  "house-rules-5e.register": (register: Registry) => void;
  "house-rules-5e.applied": (deed: Deed) => void;
  "house-rules-5e.undone": (deed: Deed) => void;
}
