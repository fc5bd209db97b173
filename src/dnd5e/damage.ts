import type { Creature, Damage } from "./documents";

declare module "./documents" {
  interface ActorMethods {
    calculateDamage(damages: Damage[]): { amount: number } | false;
  }
}

/** What is left of some damage after the creature's immunities, resistances and vulnerabilities. */
export function damageTaken(actor: Creature, value: number, type: string): number {
  const taken = type in CONFIG.DND5E.damageTypes && actor.calculateDamage([{ value, type, properties: new Set() }]);
  return taken ? Math.max(0, taken.amount) : value;
}

/** Takes the system's buttons for applying damage off a card. */
export const removeDamageTray = (card: HTMLElement): void => card.querySelector("damage-application")?.remove();
