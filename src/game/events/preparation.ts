import { GameEvent } from "../../core/events";
import { isCreature, isTarget, type Creature, type Target } from "../../dnd5e/documents";
import { afterActorPrepared } from "../../dnd5e/preparation";
import { applyStatChanges, watchBaseSpeeds } from "../../dnd5e/stats";

/** On every client, whenever the system has worked out an actor's numbers. Listeners call `addStatChange`. */
export const statsGathered = new GameEvent<[actor: Target]>(undefined, (actor) => actor);

/** Like `statsGathered`, once those changes have been made. Change only what is prepared. */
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
