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
export function amountTaken(actor: Target, value: number, type?: string, properties = new Set<string>()): number {
  const options = { invertHealing: false, ignore: !type || undefined };
  const taken = actor.calculateDamage([{ value, type, properties }], options);
  return taken ? Math.max(0, type === "temphp" ? taken.temp : taken.amount) : 0;
}

/** With this update option, a loss of hit points does not prompt a concentration save. */
export const NO_CONCENTRATION_SAVE = { dnd5e: { concentrationCheck: false } };

export const removeDamageTray = (card: HTMLElement): void => card.querySelector("damage-application")?.remove();

/** `amount` is negative for healing, and includes a raised maximum. */
export type CalculatedDamage = Damage[] & { amount: number; tempMax?: number };

const changesHitPoints = ({ type = "", value }: Damage): boolean => !!value && !["temphp", "maximum"].includes(type);

/** Returns the hit points that calculated damage takes, or as a negative number restores, and the types that count. */
export const netDamageOf = (damages: CalculatedDamage): { amount: number; types: string[] } => ({
  amount: damages.amount - Math.min(0, damages.tempMax ?? 0),
  types: damages.filter(changesHitPoints).flatMap(({ type }) => type ?? []),
});

/** The parts are changed in proportion, because other modules add them up again. */
export function setNetDamage(damages: CalculatedDamage, amount: number): void {
  const old = netDamageOf(damages).amount;
  for (const damage of damages.filter(changesHitPoints)) damage.value *= amount / old;
  damages.amount += amount - old;
}
