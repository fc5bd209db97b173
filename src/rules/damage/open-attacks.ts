// An attack is open until its damage is rolled. Rules can add buttons to its card until then.
import { cardButtons, removeCardButtons, type CardButton } from "../../core/cards/buttons";
import { Subscription } from "../../core/events";
import type { On } from "../../core/rules/rule";
import { isAttackResolved } from "../../dnd5e/attack-cards";
import { isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { attackOn } from "../../dnd5e/roll-cards";
import { recentMessages } from "../../foundry/message-index";
import { rerenderMessage } from "../../foundry/messages";
import { created, updated } from "../../game/events/documents";
import { userConnected } from "../../game/events/world";

/** The buttons that this client has rendered, by attack and element. */
const rendered = new Map<Message5e, Map<HTMLElement, string[]>>();

/** The GM only gets a player's buttons once that player has disconnected. */
const isLeftToPlayer = ({ author }: Message5e): boolean => game.user.isGM && !!author?.active && !author.isGM;

function removeStaleButtons(): void {
  for (const [attack, buttons] of rendered) {
    if (!isAttackResolved(attack)) continue;
    rendered.delete(attack);
    for (const [card, actions] of buttons) removeCardButtons(card, actions);
  }
}

function rerenderLatestAttackOf(user: User.Implementation): void {
  if (game.user.isGM) rerenderMessage(recentMessages().findLast((card) => card.author === user && attackOn(card)));
}

const keptUpToDate = new Subscription((on) => {
  on(userConnected, rerenderLatestAttackOf);
  on(created("ChatMessage"), removeStaleButtons);
  on(updated("ChatMessage"), removeStaleButtons);
});

/** Adds a rule's buttons to each open attack of this user's creatures. */
export function addOpenAttackButtons(
  on: On,
  buttonsFor: (attack: Message5e, attacker: Creature) => CardButton[],
): void {
  on.retain(keptUpToDate);
  on(cardButtons.only("attack", "usage"), (attack, add, card) => {
    const attacker = !isLeftToPlayer(attack) && attackOn(attack) && attack.getAssociatedActor();
    if (!isCreature(attacker) || !attacker.isOwner || isAttackResolved(attack)) return;
    const buttons = buttonsFor(attack, attacker);
    buttons.forEach((button) => add(button));
    const cards = rendered.get(attack) ?? new Map<HTMLElement, string[]>();
    const actions = [...(cards.get(card) ?? []), ...buttons.map(({ action }) => action)];
    if (buttons.length) rendered.set(attack, cards.set(card, actions));
  });
}
