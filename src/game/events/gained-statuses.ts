// A creature has a status that it did not have a moment ago, by whatever effect or item.
import { isUndoUnderWay } from "../../core/consequences/undo";
import { GameEvent, Subscription } from "../../core/events";
import { isCreature, type Creature } from "../../dnd5e/documents";
import { preparedActors } from "../../dnd5e/preparation";
import { currentFormOf } from "../../dnd5e/transformation";
import { changed, type DocumentEvent } from "./documents";
import { actorPrepared } from "./preparation";

/** The statuses that each creature had after its last change, by its UUID. */
const known = new Map<string, Set<string>>();

const remember = (actor: Creature): void => void known.set(actor.uuid, new Set(actor.statuses));

function compare(document: ActiveEffect.Implementation | Item.Implementation, { isMine }: DocumentEvent): void {
  const actor = document.parent instanceof Item ? document.parent.parent : document.parent;
  if (!isCreature(actor)) return;
  const before = known.get(actor.uuid);
  remember(actor);
  const effects = document instanceof Item ? document.effects.contents : [document];
  const isNew = (id: string): boolean => !before?.has(id) && effects.some(({ statuses }) => statuses.has(id));
  const statuses = new Set([...actor.statuses].filter(isNew));
  // A shape that the creature is not in only follows the one that it is in.
  if (statuses.size && currentFormOf(actor) === actor && !(isMine && isUndoUnderWay()))
    statusGained.emit(actor, { statuses, isMine });
}

/** On every client. It does not come for a second source of a status, nor for one that Undo gives back. */
export const statusGained: GameEvent<[actor: Creature, event: { statuses: ReadonlySet<string>; isMine: boolean }]> =
  new GameEvent(
    new Subscription((on) => {
      known.clear();
      if (game.ready) preparedActors().filter(isCreature).forEach(remember);
      on(actorPrepared, (actor) => known.has(actor.uuid) || remember(actor));
      on(changed("ActiveEffect", "Item"), compare);
    }),
  );
