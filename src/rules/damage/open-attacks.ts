// An attack's card offers choices until its damage is rolled.
import { isSettled } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import type { On } from "../../rulebook/rule";
import { shared } from "../../rulebook/shared";
import { cardDrawn } from "../../table/cards";

/** The offers that this client has drawn. Taking them off a card costs far less than drawing it again. */
const offers = new Map<Message5e, HTMLElement[]>();

const closeSettled = shared((on) =>
  on.hook("createChatMessage", (message: Message5e) => {
    if (!["attack", "damage"].includes(kindOf(message))) return;
    for (const [attack, elements] of offers) {
      if (!isSettled(attack)) continue;
      for (const element of elements) element.remove();
      offers.delete(attack);
    }
  }),
);

/** Adds what `draw` gives to the card of each attack of this user's creatures whose damage is still to be rolled. */
export function offerOnOpenAttacks(on: On, draw: (attack: Message5e) => HTMLElement | undefined): void {
  closeSettled(on);
  on(cardDrawn, (message, card) => {
    const isOpen = kindOf(message) === "attack" && message.getAssociatedActor()?.isOwner && !isSettled(message);
    const offer = isOpen && draw(message);
    if (!offer) return;
    offers.set(message, [...(offers.get(message) ?? []), offer]);
    bodyOf(card).append(offer);
  });
}
