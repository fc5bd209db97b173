import type { Damage, Target } from "./documents";

declare module "./documents" {
  interface ActorMethods {
    calculateDamage(damages: Damage[], options?: object): { amount: number; temp: number } | false;
  }
}

/**
 * What is left of some damage, healing ("healing") or temporary hit points ("temphp") after the actor's immunities,
 * resistances and damage threshold. With no type nothing reduces it, as when a number is applied to a token.
 */
export function amountTaken(actor: Target, value: number, type?: string): number {
  const options = { invertHealing: false, ignore: !type || undefined };
  const taken = actor.calculateDamage([{ value, type, properties: new Set() }], options);
  return taken ? Math.max(0, type === "temphp" ? taken.temp : taken.amount) : 0;
}

/** An update option with which a loss of hit points calls for no concentration save. */
export const NO_CONCENTRATION_SAVE = { dnd5e: { concentrationCheck: false } };

/** Takes the system's buttons for applying damage off a card. */
export const removeDamageTray = (card: HTMLElement): void => card.querySelector("damage-application")?.remove();
