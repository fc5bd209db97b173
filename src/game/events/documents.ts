// Documents being made, changed and deleted. The "before" moments come only on the client that does it, the others on all.
import { GameEvent, Subscription } from "../../core/events";
import { isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { messageKindOf } from "../../dnd5e/messages";
import { changesTo, type DocumentName, type Documents, type HookName } from "../../foundry/hooks";
import type { Changes } from "../../foundry/module";

export interface DocumentEvent {
  /** Empty but for an update, or the data before a creation. */
  changes: Changes;
  options: Changes;
  userId: string;
  /** Whether this client's user did it. */
  isMine: boolean;
}

export interface PendingEvent extends DocumentEvent {
  /** Keeps it from being stored, with no word to anyone. */
  cancel(): void;
}

type DocumentGameEvent<Name extends DocumentName, Event> = GameEvent<[document: Documents[Name], event: Event]>;

/** A listener for chat messages can ask for some kinds only. */
const selectorOf = (document: unknown): string =>
  document instanceof ChatMessage ? messageKindOf(document as Message5e) : "";

const gameEvents = new Map<string, unknown>();

function gameEventOf<Name extends DocumentName, Event>(hooks: HookName[]): DocumentGameEvent<Name, Event> {
  const relay = (...[document, ...rest]: unknown[]): boolean => {
    const [userId, options = {}, changes = {}] = rest.reverse() as [string, Changes?, Changes?];
    let isCancelled = false;
    const cancel = (): void => void (isCancelled = true);
    const event = { changes, options, userId, isMine: userId === game.user.id, cancel };
    gameEvent.emitEach(
      () => [document, event],
      () => isCancelled,
    );
    return !isCancelled;
  };
  const gameEvent = new GameEvent<[unknown, PendingEvent]>(
    new Subscription((on) => on.hook(hooks, relay)),
    undefined,
    selectorOf,
  );
  if (!gameEvents.has(hooks.join())) gameEvents.set(hooks.join(), gameEvent);
  return gameEvents.get(hooks.join()) as DocumentGameEvent<Name, Event>;
}

type Of<Event> = <Name extends DocumentName>(name: Name) => DocumentGameEvent<Name, Event>;

export const beforeCreate: Of<PendingEvent> = (name) => gameEventOf([`preCreate${name}`]);
export const beforeUpdate: Of<PendingEvent> = (name) => gameEventOf([`preUpdate${name}`]);
export const created: Of<DocumentEvent> = (name) => gameEventOf([`create${name}`]);
export const updated: Of<DocumentEvent> = (name) => gameEventOf([`update${name}`]);
export const deleted: Of<DocumentEvent> = (name) => gameEventOf([`delete${name}`]);

/** Any of the three, for any of these types. */
export const changed = <Name extends DocumentName>(...names: Name[]): DocumentGameEvent<Name, DocumentEvent> =>
  gameEventOf(changesTo<DocumentName>(...names));

export interface StatusEvent {
  statuses: ReadonlySet<string>;
  gained: boolean;
  isMine: boolean;
}

/** A creature has gained or lost an effect that carries statuses. */
export const statusChanged: GameEvent<[actor: Creature, event: StatusEvent]> = new GameEvent(
  new Subscription((on) => {
    const tell =
      (gained: boolean) =>
      ({ parent, statuses }: ActiveEffect.Implementation, { isMine }: DocumentEvent): void => {
        if (statuses.size && isCreature(parent)) statusChanged.emit(parent, { statuses, gained, isMine });
      };
    on(created("ActiveEffect"), tell(true));
    on(deleted("ActiveEffect"), tell(false));
  }),
);
