import { GameEvent, Subscription } from "../../core/events";
import { type Actor5e, isCreature, type Message5e } from "../../dnd5e/documents";
import { messageKindOf } from "../../dnd5e/messages";
import { flagCard } from "../../dnd5e/rolls";
import { cardAbandoned, creatureOfUnfinished, finishCard, unfinishedFlag } from "../../game/events/abandoned-cards";
import { beforeHitDie, hitDieSpent } from "../../game/events/hit-points";
import type { Occasion, Trigger } from "../vocabulary";
import { Callbacks } from "./callbacks";
import { hitDieChanges, pendingDice } from "./dice-changes";
import { postingCallbacks } from "./posting";

const beforeHitDice: Trigger = {
  id: "before-hit-die",
  gives: ["event", "card", "roll", "stoppable", "dice"],
  listen(on, { fire }) {
    const callbacks = new Callbacks();
    on.retain(hitDieChanges);
    on.retain(postingCallbacks);
    on(beforeHitDie, (pending) => {
      const { actor, config, message, note, refuse } = pending;
      if (!isCreature(actor)) return;
      callbacks.forget(actor);
      const roll = pendingDice(pending, "healing");
      void fire({ actor, note, refuse, roll, costKey: config, whenDone: callbacks.for(actor) });
      callbacks.storeOn(actor, message);
    });
    on(hitDieSpent, ({ actor, card }) => callbacks.run(actor, async () => card));
  },
};

/** Runs on the client that spent a hit die or, if that client disconnects first, on the GM's. */
const hitDieFinished: GameEvent<[occasion: Occasion]> = new GameEvent(
  new Subscription((on) => {
    const finish = (actor: Actor5e | undefined, card: Message5e | undefined): Promise<void> | false =>
      isCreature(actor) && finishCard(card, () => hitDieFinished.run({ actor, step: card?.id ?? undefined }));
    on(beforeHitDie, ({ message }) => flagCard(message, unfinishedFlag, true));
    on(hitDieSpent, ({ actor, card }) => finish(actor, card));
    on(cardAbandoned, (card) => messageKindOf(card) === "hitDie" && finish(creatureOfUnfinished(card), card));
  }),
);

export const HIT_DIE_TRIGGERS: Trigger[] = [
  beforeHitDice,
  { id: "after-hit-die", gives: ["event"], listen: (on, { fire }) => on(hitDieFinished, fire) },
];
