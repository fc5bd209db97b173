// An attack's card offers choices until its damage is rolled.
import { isSettled } from "../../dnd5e/attack-cards";
import { isCreature, type Creature, type Message5e } from "../../dnd5e/documents";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import { bindActions } from "../../foundry/actions";
import { redrawMessage } from "../../foundry/messages";
import { recentMessages } from "../../foundry/recent-messages";
import { repeatedTemplate } from "../../foundry/templates";
import { Moment } from "../../rulebook/moment";
import type { On } from "../../rulebook/rule";
import { shared } from "../../rulebook/shared";
import { cardDrawn } from "../../play/cards/card";

export interface Offer {
  /** For `data-hr-action`. */
  action: string;
  label: string;
  hint?: string;
  /** For a switch: whether it is on. */
  pressed?: boolean;
  run(): unknown;
}

type Offering = [attack: Message5e, attacker: Creature, add: (offer: Offer) => void];

const offersTemplate = repeatedTemplate("damage/offers");
const attackOpen = new Moment<Offering>();

/** The rows of offers that this client has drawn. Taking one off a card costs far less than drawing that again. */
const rows = new Map<Message5e, HTMLElement[]>();

/** A player's choices are their own. The GM gets them once that player has left. */
const isLeftToPlayer = ({ author }: Message5e): boolean => game.user.isGM && !!author?.active && !author.isGM;

function drawOffers(attack: Message5e, card: HTMLElement): void {
  const attacker = !isLeftToPlayer(attack) && kindOf(attack) === "attack" && attack.getAssociatedActor();
  if (!isCreature(attacker) || !attacker.isOwner || isSettled(attack)) return;
  const offers: Offer[] = [];
  attackOpen.emit(attack, attacker, (offer) => offers.push(offer));
  if (!offers.length) return;
  const row = offersTemplate({ offers: offers.map((offer) => ({ ...offer, isSwitch: offer.pressed !== undefined })) });
  bodyOf(card).append(bindActions(row, Object.fromEntries(offers.map(({ action, run }) => [action, run]))));
  rows.set(attack, [...(rows.get(attack) ?? []), row]);
}

function closeSettled(message: Message5e): void {
  if (!rows.size || !["attack", "damage"].includes(kindOf(message))) return;
  for (const [attack, drawn] of rows) {
    if (!isSettled(attack)) continue;
    for (const row of drawn) row.remove();
    rows.delete(attack);
  }
}

function redrawLatestAttackOf(user: User.Implementation): void {
  if (!game.user.isGM) return;
  redrawMessage(recentMessages().findLast((message) => message.author === user && kindOf(message) === "attack"));
}

const keepOffers = shared((on) => {
  on.hook("userConnected", redrawLatestAttackOf);
  on(cardDrawn, drawOffers);
  on.hook("createChatMessage", closeSettled);
});

/** Asks a rule for its offers on each attack of this user's creatures whose damage is still to be rolled. */
export function offerOnOpenAttacks(on: On, offer: (...args: Offering) => void): void {
  on(attackOpen, offer);
  keepOffers(on);
}
