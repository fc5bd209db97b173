// What the system keeps and does about creatures at 0 hit points.
import { read } from "../foundry/lookup";
import type { Changes } from "../foundry/module";
import { itemsOf, type Creature, type Message5e } from "./documents";
import type { D20Roll, DamageRoll, RollMethod } from "./rolls";

declare module "./documents" {
  interface ActorMethods {
    rollDeathSave: RollMethod<D20Roll>;
  }
}

export const HP_PATH = "system.attributes.hp.value";
export const TALLY_PATHS = {
  successes: "system.attributes.death.success",
  failures: "system.attributes.death.failure",
} as const;

/** The second argument of `dnd5e.rollDeathSave`. */
export interface DeathSaveDetails {
  subject: Creature;
  updates?: Changes;
}

/** As the system's sheets decide it. */
export const rollsDeathSaves = (actor: Creature): boolean =>
  actor.type === "character" || !!actor.system.traits.important || itemsOf(actor).some(({ type }) => type === "class");

export function deathLimits(actor: Creature): { successes: number; failures: number } {
  const { threshold } = actor.system.attributes.death as { threshold?: { success?: number; failure?: number } };
  return { successes: threshold?.success ?? 3, failures: threshold?.failure ?? 3 };
}

/** Whether dnd5e 6 is adding this effect by itself, under its setting `autoApplyDowned`. */
export const isAutoDowned = (effect: object): boolean => !!read(effect, "flags.dnd5e.autoDowned");

export const isCriticalDamage = (message: Message5e | undefined): boolean =>
  !!message?.rolls.some((roll) => (roll as DamageRoll).options.isCritical);
