// An attack's card offers choices until its damage is rolled.
import { cardButtons, removeCardButtons, type CardButton } from "../../core/cards/buttons";
import { Subscription } from "../../core/events";
import type { On } from "../../core/rules/rule";
import { isSettled } from "../../dnd5e/attack-cards";
import { isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { attackOn } from "../../dnd5e/roll-cards";
import { recentMessages } from "../../foundry/message-index";
import { rerenderMessage } from "../../foundry/messages";
import { created, updated } from "../../game/events/documents";
import { userConnected } from "../../game/events/world";

/** The offers that this client has drawn. */
const drawn = new Map<Message5e, Map<HTMLElement, string[]>>();

/** A player's choices are their own. The GM gets them once that player has left. */
const isLeftToPlayer = ({ author }: Message5e): boolean => game.user.isGM && !!author?.active && !author.isGM;

function closeSettled(): void {
  for (const [attack, offers] of drawn) {
    if (!isSettled(attack)) continue;
    drawn.delete(attack);
    for (const [card, actions] of offers) removeCardButtons(card, actions);
  }
}

function rerenderLatestAttackOf(user: User.Implementation): void {
  if (game.user.isGM) rerenderMessage(recentMessages().findLast((card) => card.author === user && attackOn(card)));
}

const keptUpToDate = new Subscription((on) => {
  on(userConnected, rerenderLatestAttackOf);
  on(created("ChatMessage"), closeSettled);
  on(updated("ChatMessage"), closeSettled);
});

/** Asks a rule for its offers on each attack of this user's creatures from which play has not moved on. */
export function offerOnOpenAttacks(on: On, offersFor: (attack: Message5e, attacker: Creature) => CardButton[]): void {
  on.retain(keptUpToDate);
  on(cardButtons.only("attack", "usage"), (attack, add, card) => {
    const attacker = !isLeftToPlayer(attack) && attackOn(attack) && attack.getAssociatedActor();
    if (!isCreature(attacker) || !attacker.isOwner || isSettled(attack)) return;
    const offers = offersFor(attack, attacker);
    offers.forEach((offer) => add(offer));
    const cards = drawn.get(attack) ?? new Map<HTMLElement, string[]>();
    const actions = [...(cards.get(card) ?? []), ...offers.map(({ action }) => action)];
    if (offers.length) drawn.set(attack, cards.set(card, actions));
  });
}
