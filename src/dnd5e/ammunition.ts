import { itemOf, type Activity, type Item5e } from "./documents";
import type { DialogConfig } from "./rolls";

/** The second argument of `dnd5e.rollAttack`. It is absent for an inline roll. */
export interface AttackDetails {
  subject?: Activity;
  ammoUpdate?: { id: string; quantity: number; destroy?: boolean } | null;
}

/** Returns the ammunition choices that an attack's dialog is about to offer. */
export const ammunitionChoices = ({ options }: DialogConfig): { value: string; disabled?: boolean }[] =>
  (options?.ammunitionOptions ?? []) as never;

/** Stops an attack from using up its ammunition if `isSpared` returns true for it. */
export function spareAmmunition(
  { subject, ammoUpdate }: AttackDetails = {},
  isSpared: (item: Item5e) => boolean,
): void {
  const item = itemOf(subject?.actor, ammoUpdate?.id);
  if (item && ammoUpdate && isSpared(item))
    Object.assign(ammoUpdate, { quantity: item.system.quantity, destroy: false });
}
