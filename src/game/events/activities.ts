import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import { itemOf, type Activity, type Item5e, type Message5e } from "../../dnd5e/documents";
import type { DialogConfig, MessageConfig } from "../../dnd5e/rolls";
import type { Usage } from "../../dnd5e/spell-use";
import { emitStoppable, type Attempt, type Stoppable } from "./refusals";

export interface Use {
  activity: Activity;
  usage: Usage;
}

export interface WithNotes {
  message: MessageConfig;
  note(text: string): void;
}

const actorOf = ({ activity }: Use): Activity["actor"] => activity.actor;

interface PendingUse extends Use, WithNotes, Stoppable {
  dialog: DialogConfig;
  /** Starts the same use again with its original configuration. */
  retry(): unknown;
}

/** The key is the clone of the item that the use works with. */
const retries = new WeakMap<Item5e, () => unknown>();

const attemptAt = ({ actor, item, id }: Activity): Attempt => ({
  actor,
  action: () => ["use", item.id ?? "", id],
  retry: retries.get(item),
  config: item,
});

/** Emitted on the user's client before the usage dialog. The activity belongs to a clone of its item. */
export const beforeUse: GameEvent<[use: PendingUse]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preUseActivity", (activity, usage, dialog, message) => {
      const { actor, item, id } = activity;
      // The configurations are copied before the rules change them, because a retry emits this event again.
      const configs = [usage, dialog, message].map((config) => foundry.utils.deepClone<object>(config));
      const retry = (): unknown =>
        itemOf(actor, item.id)
          ?.system.activities?.get(id)
          ?.use(...configs);
      retries.set(item, retry);
      return emitStoppable(beforeUse, attemptAt(activity), (rule, stoppable) => [
        { ...stoppable, activity, usage, dialog, message, retry, note: (text) => addNote(message, { rule, text }) },
      ]);
    }),
  ),
  actorOf,
);

/** Emitted after the dialog, before spell slots, uses and materials are consumed. */
export const beforeConsumption: GameEvent<[use: Use & WithNotes & Stoppable]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preActivityConsumption", (activity, usage, message) =>
      emitStoppable(beforeConsumption, attemptAt(activity), (rule, stoppable) => [
        { ...stoppable, activity, usage, message, note: (text) => addNote(message, { rule, text }) },
      ]),
    ),
  ),
  actorOf,
);

/** Emitted before an item's card is posted. There is no activity if the item is only being displayed. */
export const beforeItemCard: GameEvent<[card: WithNotes & { item: Item5e; activity?: Activity }]> = new GameEvent(
  new Subscription((on) => {
    const emit = (item: Item5e, message: MessageConfig, activity?: Activity): void => {
      beforeItemCard.emitEach((rule) => [
        { item, activity, message, note: (text) => addNote(message, { rule, text }) },
      ]);
    };
    on.hook("dnd5e.preCreateUsageMessage", (activity, message) => emit(activity.item, message, activity));
    on.hook("dnd5e.preDisplayCard", (item, message) => emit(item, message));
  }),
  ({ item }) => item.actor,
);

/** Emitted after the card is posted. `skipRolls` stops dnd5e from going on to the attack, damage or healing. */
export const afterUse: GameEvent<[use: Use & { card: Message5e | undefined; skipRolls(): void }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.postUseActivity", (activity, usage, { message }) => {
      let continues = true;
      const card = message instanceof ChatMessage ? message : undefined;
      afterUse.emit({ activity, usage, card, skipRolls: () => void (continues = false) });
      return continues;
    }),
  ),
  actorOf,
);
