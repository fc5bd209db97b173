import type { Damage, Target } from "./documents";

declare module "./documents" {
  interface ActorMethods {
    calculateDamage(damages: Damage[], options?: object): { amount: number; temp: number } | false;
  }
}

/**
 * Returns how much damage, "healing" or "temphp" is left after immunities, resistances and the damage threshold.
 * Without a type nothing reduces it, as when a plain number is applied to a token.
 */
export function amountTaken(actor: Target, value: number, type?: string): number {
  const options = { invertHealing: false, ignore: !type || undefined };
  const taken = actor.calculateDamage([{ value, type, properties: new Set() }], options);
  return taken ? Math.max(0, type === "temphp" ? taken.temp : taken.amount) : 0;
}

/** With this update option, a loss of hit points does not prompt a concentration save. */
export const NO_CONCENTRATION_SAVE = { dnd5e: { concentrationCheck: false } };

export const removeDamageTray = (card: HTMLElement): void => card.querySelector("damage-application")?.remove();
