import { Query } from "../../core/events";
import type { Actor5e } from "../../dnd5e/documents";

/** A rule answers true for a creature that cannot take bonus actions. */
export const bonusActionsLost = new Query<[actor: Actor5e], true>((actor) => actor);

export const hasBonusActions = (actor: Actor5e | null | undefined): boolean => !actor || !bonusActionsLost.ask(actor);
