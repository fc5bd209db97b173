// Documents being made, changed and deleted. The "before" moments come only on the client that does it, the others on all.
import { isCreature, type Creature } from "../../dnd5e/documents";
import { changesTo, type DocumentName, type Documents, type HookName } from "../../foundry/hooks";
import type { Changes } from "../../foundry/module";
import { Moment, Source } from "../../rulebook/moment";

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

type DocumentMoment<Name extends DocumentName, Event> = Moment<[document: Documents[Name], event: Event]>;

const moments = new Map<string, unknown>();

function momentOf<Name extends DocumentName, Event>(hooks: HookName[]): DocumentMoment<Name, Event> {
  const relay = (...[document, ...rest]: unknown[]): boolean => {
    const [userId, options = {}, changes = {}] = rest.reverse() as [string, Changes?, Changes?];
    let isCancelled = false;
    const cancel = (): void => void (isCancelled = true);
    const event = { changes, options, userId, isMine: userId === game.user.id, cancel };
    moment.emitEach(
      () => [document, event],
      () => isCancelled,
    );
    return !isCancelled;
  };
  const moment = new Moment<[unknown, PendingEvent]>(new Source((on) => on.hook(hooks, relay)));
  if (!moments.has(hooks.join())) moments.set(hooks.join(), moment);
  return moments.get(hooks.join()) as DocumentMoment<Name, Event>;
}

type Of<Event> = <Name extends DocumentName>(name: Name) => DocumentMoment<Name, Event>;

export const beforeCreate: Of<PendingEvent> = (name) => momentOf([`preCreate${name}`]);
export const beforeUpdate: Of<PendingEvent> = (name) => momentOf([`preUpdate${name}`]);
export const created: Of<DocumentEvent> = (name) => momentOf([`create${name}`]);
export const updated: Of<DocumentEvent> = (name) => momentOf([`update${name}`]);
export const deleted: Of<DocumentEvent> = (name) => momentOf([`delete${name}`]);

/** Any of the three, for any of these types. */
export const changed = <Name extends DocumentName>(...names: Name[]): DocumentMoment<Name, DocumentEvent> =>
  momentOf(changesTo<DocumentName>(...names));

export interface StatusEvent {
  statuses: ReadonlySet<string>;
  gained: boolean;
  isMine: boolean;
}

/** A creature has gained or lost an effect that carries statuses. */
export const statusChanged: Moment<[actor: Creature, event: StatusEvent]> = new Moment(
  new Source((on) => {
    const tell =
      (gained: boolean) =>
      ({ parent, statuses }: ActiveEffect.Implementation, { isMine }: DocumentEvent): void => {
        if (statuses.size && isCreature(parent)) statusChanged.emit(parent, { statuses, gained, isMine });
      };
    on(created("ActiveEffect"), tell(true));
    on(deleted("ActiveEffect"), tell(false));
  }),
);
