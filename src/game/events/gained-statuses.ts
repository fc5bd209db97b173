import { isUndoInProgress } from "../../core/consequences/reversing";
import { GameEvent, Subscription } from "../../core/events";
import { type Creature, isCreature } from "../../dnd5e/documents";
import { preparedActors } from "../../dnd5e/preparation";
import { currentFormOf } from "../../dnd5e/transformation";
import { changed, type DocumentEvent } from "./documents";
import { actorPrepared } from "./preparation";

/** The statuses that each creature had after its last change, by UUID. */
const known = new Map<string, Set<string>>();

const remember = (actor: Creature): void => void known.set(actor.uuid, new Set(actor.statuses));

function compare(document: ActiveEffect.Implementation | Item.Implementation, { isMine }: DocumentEvent): void {
  const actor = document.parent instanceof Item ? document.parent.parent : document.parent;
  if (!isCreature(actor)) return;
  const before = known.get(actor.uuid);
  remember(actor);
  const effects = document instanceof Item ? document.effects.contents : [document];
  const isOfEffects = (id: string): boolean => effects.some(({ statuses }) => statuses.has(id));
  const gained = new Set([...actor.statuses].filter((id) => !before?.has(id) && isOfEffects(id)));
  const lost = new Set([...(before ?? [])].filter((id) => !actor.statuses.has(id) && isOfEffects(id)));
  // A creature's other forms only mirror its current one.
  if (!(gained.size || lost.size) || currentFormOf(actor) !== actor || (isMine && isUndoInProgress())) return;
  if (gained.size) statusGained.emit(actor, { isMine, statuses: gained });
  if (lost.size) statusLost.emit(actor, { isMine, statuses: lost });
}

const statusTracking = new Subscription((on) => {
  known.clear();
  if (game.ready) preparedActors().filter(isCreature).forEach(remember);
  on(actorPrepared, (actor) => known.has(actor.uuid) || remember(actor));
  on(changed("ActiveEffect", "Item"), compare);
});

export type StatusGameEvent = GameEvent<[actor: Creature, event: { statuses: ReadonlySet<string>; isMine: boolean }]>;

/** Emitted on every client when a creature gains a status that it did not have. Undo does not emit it. */
export const statusGained: StatusGameEvent = new GameEvent(statusTracking);

/** Works like `statusGained`, when the last source of a status is gone. */
export const statusLost: StatusGameEvent = new GameEvent(statusTracking);
