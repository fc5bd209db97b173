// An attack's card offers choices until its damage is rolled.
import { isSettled } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { kindOf } from "../../dnd5e/messages";
import { redrawMessage } from "../../foundry/messages";
import type { On } from "../../rulebook/rule";
import { shared } from "../../rulebook/shared";
import { cardDrawn } from "../../table/cards";

/** The open attacks that this client has drawn, to be drawn again once they close. */
const shown = new Set<Message5e>();

const closeSettled = shared((on) =>
  on.hook("createChatMessage", (message: Message5e) => {
    if (!["attack", "damage"].includes(kindOf(message))) return;
    for (const attack of shown) if (isSettled(attack) && shown.delete(attack)) redrawMessage(attack);
  }),
);

/** Calls `draw` for the card of each attack of this user's creatures whose damage is still to be rolled. */
export function onOpenAttack(on: On, draw: (attack: Message5e, card: HTMLElement) => void): void {
  closeSettled(on);
  on(cardDrawn, (message, card) => {
    if (kindOf(message) !== "attack" || !message.getAssociatedActor()?.isOwner || isSettled(message)) return;
    shown.add(message);
    draw(message, card);
  });
}
