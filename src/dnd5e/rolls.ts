// Types for dnd5e's rolls, and for the three configuration objects that every roll hook receives.
import type { Flag } from "../foundry/flags";
import type { Changes } from "../foundry/module";
import type { Activity, Actor5e, Message5e } from "./documents";

export interface CriticalOptions {
  allow?: boolean;
  bonusDamage?: string;
  bonusDice?: number | string;
  multiplier?: number;
  multiplyNumeric?: boolean;
  powerfulCritical?: boolean;
}

export interface RollOptions {
  advantage?: boolean;
  advantageMode?: number;
  ammunition?: string;
  attackMode?: string;
  /** True for the roll of a weapon's base damage. */
  base?: boolean;
  critical?: CriticalOptions;
  disadvantage?: boolean;
  isCritical?: boolean;
  /** The lowest result that the d20 can count as. */
  minimum?: number;
  properties?: string[];
  target?: number;
  type?: string;
}

export interface RollConfig {
  base?: boolean;
  data?: object;
  options?: RollOptions;
  parts?: string[];
}

export interface ProcessConfig {
  ability?: string;
  advantage?: boolean;
  attackMode?: string;
  critical?: CriticalOptions;
  denomination?: string;
  disadvantage?: boolean;
  evaluate?: boolean;
  event?: Event;
  hookNames: string[];
  isCritical?: boolean;
  rolls: RollConfig[];
  skill?: string;
  /** The activity for an attack or damage, and otherwise the actor. An inline roll has none. */
  subject?: Activity | Actor5e;
  target?: number;
  tool?: string;
}

export interface DialogConfig {
  configure?: boolean;
  options?: Record<string, unknown>;
}

export interface MessageConfig {
  create?: boolean;
  data?: Changes;
  rollMode?: string;
  /** The module's own mark. Without it, a roll with `create: false` may still be posted by its caller. */
  isNeverPosted?: boolean;
}

interface SystemRoll {
  options: RollOptions;
  isCritical: boolean;
  parent?: Message5e;
  total: number;
}

export type DamageRoll = Roll & SystemRoll;

export type D20Roll = Roll & SystemRoll & { d20: foundry.dice.terms.Die; isFumble: boolean; isSuccess: boolean };

/** A roll method resolves to nothing if the roll is cancelled. */
export type RollMethod<Result> = (
  config?: Partial<ProcessConfig> & Changes,
  dialog?: DialogConfig,
  message?: MessageConfig,
) => Promise<Result[] | null | undefined>;

export interface RollDialog {
  config: ProcessConfig;
  message: MessageConfig;
  rebuild(): void;
  close(): Promise<unknown>;
}

export function activityOf({ subject }: Pick<ProcessConfig, "subject">): Activity | undefined {
  return subject && !(subject instanceof Actor) ? (subject as Activity) : undefined;
}

export function rollerOf(config: Pick<ProcessConfig, "subject">): Actor5e | undefined {
  return config.subject instanceof Actor ? config.subject : (activityOf(config)?.actor ?? undefined);
}

/** Returns the face of the d20 that advantage or disadvantage has dropped. Of several, it returns the highest. */
export function discardedFaceOf(roll: Roll): number | undefined {
  const faces = roll.dice[0]?.results.flatMap(({ discarded, result }) => (discarded ? result : [])) ?? [];
  return faces.length ? Math.max(...faces) : undefined;
}

/** Returns the d20's result after advantage, rerolls and any minimum or maximum. */
export function naturalOf(roll: Roll): number {
  // `roll.dice` is slow, and the d20 is nearly always the first term.
  const [first] = roll.terms;
  const die = first instanceof foundry.dice.terms.Die ? first : roll.dice[0];
  const kept = die?.results.find(({ active }) => active);
  return kept?.count ?? kept?.result ?? 0;
}

/** Sets a flag on the message that a roll or an activity is about to create. */
export function flagCard<Value>(message: MessageConfig, flag: Flag<Value>, value: NoInfer<Value>): void {
  // dnd5e gives some cards dotted keys, such as "flags.dnd5e.roll". A nested `flags` next to one would replace it.
  // The caller may still hold the object, so it is changed in place.
  const data = (message.data ??= {}) as Changes;
  for (const [key, dotted] of Object.entries(data).filter(([path]) => path.includes("."))) {
    Reflect.deleteProperty(data, key);
    foundry.utils.setProperty(data, key, dotted);
  }
  foundry.utils.setProperty(data, flag.path, value);
}

/** Call this after the roll's dialog has closed and before it is evaluated. */
export function raiseMinimum(roll: D20Roll, face: number): void {
  roll.options.minimum = Math.max(roll.options.minimum ?? 0, face);
  (roll as D20Roll & { configureModifiers(): void }).configureModifiers();
}
