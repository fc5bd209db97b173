// An attack's card offers choices until its damage is rolled.
import { isSettled } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { kindOf } from "../../dnd5e/messages";
import { redrawMessage } from "../../foundry/messages";
import { Moment, Source } from "../../rulebook/moment";
import { cardDrawn } from "../../table/cards";
import type { On } from "../../rulebook/rule";

/** The open attacks that this client has drawn, to be drawn again once they close. */
const shown = new Set<Message5e>();

const closing = new Moment<[]>(
  new Source((hook) =>
    hook("createChatMessage", (message: Message5e) => {
      if (!["attack", "damage"].includes(kindOf(message))) return;
      for (const attack of shown) if (isSettled(attack) && shown.delete(attack)) redrawMessage(attack);
    }),
  ),
);

/** Calls `draw` for the card of each attack of this user's creatures whose damage is still to be rolled. */
export function onOpenAttack(on: On, draw: (attack: Message5e, card: HTMLElement) => void): void {
  on(closing, () => undefined);
  on(cardDrawn, (message, card) => {
    if (kindOf(message) !== "attack" || !message.getAssociatedActor()?.isOwner || isSettled(message)) return;
    shown.add(message);
    draw(message, card);
  });
}
