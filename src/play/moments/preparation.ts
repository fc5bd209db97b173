import { isCreature, type Creature } from "../../dnd5e/documents";
import { afterActorPrepared } from "../../dnd5e/preparation";
import { Moment } from "../../rulebook/moment";

/** On every client, whenever the system has worked out a creature's numbers. Change only what is prepared. */
export const actorPrepared = new Moment<[actor: Creature]>(undefined, (actor) => actor);

export function watchPreparation(): void {
  afterActorPrepared((actor) => {
    if (actorPrepared.heard && isCreature(actor)) actorPrepared.emit(actor);
  });
}
