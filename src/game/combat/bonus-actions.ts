import { Query } from "../../core/events";
import type { Actor5e } from "../../dnd5e/documents";

/** Answer true for a creature that may take no bonus actions. */
export const bonusActionsLost = new Query<[actor: Actor5e], true>((actor) => actor);

export const hasBonusActions = (actor: Actor5e | null | undefined): boolean => !actor || !bonusActionsLost.ask(actor);
