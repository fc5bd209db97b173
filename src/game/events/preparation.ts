import { GameEvent } from "../../core/events";
import { isCreature, isTarget, type Creature, type Target } from "../../dnd5e/documents";
import { afterActorPrepared } from "../../dnd5e/preparation";
import { applyStatChanges, watchBaseSpeeds } from "../../dnd5e/stats";

/** Emitted on every client whenever dnd5e has prepared an actor. Listeners call `addStatChange`. */
export const statsGathered = new GameEvent<[actor: Target]>(undefined, (actor) => actor);

/** Emitted after the stat changes have been applied. Only change prepared data here. */
export const actorPrepared = new GameEvent<[actor: Creature]>(undefined, (actor) => actor);

export function watchPreparation(): void {
  watchBaseSpeeds(() => statsGathered.hasListeners);
  afterActorPrepared((actor) => {
    if (statsGathered.hasListeners && isTarget(actor)) {
      statsGathered.emit(actor);
      applyStatChanges(actor);
    }
    if (actorPrepared.hasListeners && isCreature(actor)) actorPrepared.emit(actor);
  });
}
