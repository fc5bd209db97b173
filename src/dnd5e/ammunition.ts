// What an attack takes from a quiver, or from a stack of thrown weapons.
import { itemOf, type Activity, type Item5e } from "./documents";
import type { DialogConfig } from "./rolls";

/** The second argument of `dnd5e.rollAttack`. An inline roll has none. */
export interface AttackDetails {
  subject?: Activity;
  ammoUpdate?: { id: string; quantity: number; destroy?: boolean } | null;
}

/** The choices of ammunition that an attack's dialog is about to offer. */
export const ammunitionChoices = ({ options }: DialogConfig): { value: string; disabled?: boolean }[] =>
  (options?.ammunitionOptions ?? []) as never;

/** Keeps an attack from using up its ammunition, if that is of a kind which `isSpared`. */
export function spareAmmunition(
  { subject, ammoUpdate }: AttackDetails = {},
  isSpared: (item: Item5e) => boolean,
): void {
  const item = itemOf(subject?.actor, ammoUpdate?.id);
  if (item && ammoUpdate && isSpared(item))
    Object.assign(ammoUpdate, { quantity: item.system.quantity, destroy: false });
}
