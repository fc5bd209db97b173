import { GameEvent, Subscription } from "../../core/events";
import { isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { messageKindOf } from "../../dnd5e/messages";
import { changesTo, type DocumentName, type Documents, type HookName } from "../../foundry/hooks";
import type { Changes } from "../../foundry/module";

export interface DocumentEvent {
  /** The changes of an update, or the data of a document that is about to be created. Otherwise it is empty. */
  changes: Changes;
  options: Changes;
  userId: string;
  isMine: boolean;
}

export interface PendingEvent extends DocumentEvent {
  /** Silently cancels the operation. The "before" events are only emitted on the client that started it. */
  cancel(): void;
}

type DocumentGameEvent<Name extends DocumentName, Event> = GameEvent<[document: Documents[Name], event: Event]>;

/** A listener for chat messages can use `only` to pick kinds of message. */
const selectorOf = (document: unknown): string =>
  document instanceof ChatMessage ? messageKindOf(document as Message5e) : "";

const events = new Map<string, unknown>();

function documentEventOf<Name extends DocumentName, Event>(hooks: HookName[]): DocumentGameEvent<Name, Event> {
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
  if (!events.has(hooks.join())) events.set(hooks.join(), gameEvent);
  return events.get(hooks.join()) as DocumentGameEvent<Name, Event>;
}

type Of<Event> = <Name extends DocumentName>(name: Name) => DocumentGameEvent<Name, Event>;

// The first two are emitted on the writing client, and can change or cancel the write. The others come on every client.
export const beforeCreate: Of<PendingEvent> = (name) => documentEventOf([`preCreate${name}`]);
export const beforeUpdate: Of<PendingEvent> = (name) => documentEventOf([`preUpdate${name}`]);
export const created: Of<DocumentEvent> = (name) => documentEventOf([`create${name}`]);
export const updated: Of<DocumentEvent> = (name) => documentEventOf([`update${name}`]);
export const deleted: Of<DocumentEvent> = (name) => documentEventOf([`delete${name}`]);

export const changed = <Name extends DocumentName>(...names: Name[]): DocumentGameEvent<Name, DocumentEvent> =>
  documentEventOf(changesTo<DocumentName>(...names));

export interface StatusEvent {
  statuses: ReadonlySet<string>;
  gained: boolean;
  isMine: boolean;
}

/** Emitted on every client when a creature gains or loses an effect that has statuses. */
export const statusChanged: GameEvent<[actor: Creature, event: StatusEvent]> = new GameEvent(
  new Subscription((on) => {
    const emit =
      (gained: boolean) =>
      ({ parent, statuses }: ActiveEffect.Implementation, { isMine }: DocumentEvent): void => {
        if (statuses.size && isCreature(parent)) statusChanged.emit(parent, { statuses, gained, isMine });
      };
    on(created("ActiveEffect"), emit(true));
    on(deleted("ActiveEffect"), emit(false));
  }),
);
