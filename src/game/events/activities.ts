// Using an item, on the client of whoever uses it. The activity belongs to a clone of its item, so compare by id.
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

export interface Noted {
  message: MessageConfig;
  /** Says on the card what this rule did. */
  note(text: string): void;
}

const userOf = ({ activity }: Use): Activity["actor"] => activity.actor;

interface AskedUse extends Use, Noted, Stoppable {
  dialog: DialogConfig;
  /** Starts the same use again, as its caller configured it. */
  again(): unknown;
}

/** By the use's own copy of its item: how to start the use again. */
const retries = new WeakMap<Item5e, () => unknown>();

const attemptAt = ({ actor, item, id }: Activity): Attempt => ({
  actor,
  action: () => ["use", item.id ?? "", id],
  again: retries.get(item),
  config: item,
});

/** Before the dialog, with nothing spent. */
export const beforeUse: GameEvent<[use: AskedUse]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preUseActivity", (activity, usage, dialog, message) => {
      const { actor, item, id } = activity;
      // Copied before the rules change them, as the rules will be heard again.
      const configs = [usage, dialog, message].map((config) => foundry.utils.deepClone<object>(config));
      const again = (): unknown =>
        itemOf(actor, item.id)
          ?.system.activities?.get(id)
          ?.use(...configs);
      retries.set(item, again);
      return emitStoppable(beforeUse, attemptAt(activity), (rule, stoppable) => [
        { ...stoppable, activity, usage, dialog, message, again, note: (text) => addNote(message, { rule, text }) },
      ]);
    }),
  ),
  userOf,
);

/** After the dialog and the choice of a slot, before slots, uses and materials are taken. */
export const beforeConsumption: GameEvent<[use: Use & Noted & Stoppable]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preActivityConsumption", (activity, usage, message) =>
      emitStoppable(beforeConsumption, attemptAt(activity), (rule, stoppable) => [
        { ...stoppable, activity, usage, message, note: (text) => addNote(message, { rule, text }) },
      ]),
    ),
  ),
  userOf,
);

/** An item's card is about to be posted: for a use, or with no activity because it is only shown. */
export const beforeItemCard: GameEvent<[card: Noted & { item: Item5e; activity?: Activity }]> = new GameEvent(
  new Subscription((on) => {
    const tell = (item: Item5e, message: MessageConfig, activity?: Activity): void => {
      beforeItemCard.emitEach((rule) => [
        { item, activity, message, note: (text) => addNote(message, { rule, text }) },
      ]);
    };
    on.hook("dnd5e.preCreateUsageMessage", (activity, message) => tell(activity.item, message, activity));
    on.hook("dnd5e.preDisplayCard", (item, message) => tell(item, message));
  }),
  ({ item }) => item.actor,
);

/** The card is posted. `skipRolls` keeps the system from going on to the attack, damage or healing. */
export const afterUse: GameEvent<[use: Use & { card: Message5e | undefined; skipRolls(): void }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.postUseActivity", (activity, usage, { message }) => {
      let goesOn = true;
      const card = message instanceof ChatMessage ? message : undefined;
      afterUse.emit({ activity, usage, card, skipRolls: () => void (goesOn = false) });
      return goesOn;
    }),
  ),
  userOf,
);
