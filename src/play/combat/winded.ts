import type { Actor5e } from "../../dnd5e/documents";
import { isOn } from "../../rulebook/rule";

/** The status of a creature that is paying for a burst of speed. */
export const WINDED = "hrWinded";

export const isWinded = (actor: Actor5e | null | undefined): boolean =>
  isOn("burst-of-speed") && !!actor?.statuses.has(WINDED);

export const hasBonusActions = (actor: Actor5e | null | undefined): boolean => !isWinded(actor);
