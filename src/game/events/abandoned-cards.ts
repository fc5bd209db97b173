// The client that posts a card often has work to do afterwards. If it disconnects first, the GM's client does that work.
import { GameEvent, Subscription } from "../../core/events";
import { type Creature, isCreature, type Message5e } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { recentMessages } from "../../foundry/message-index";
import * as s from "../../foundry/schema";
import { created } from "./documents";
import { userConnected, worldReady } from "./world";

async function emitFor(cards: Message5e[]): Promise<void> {
  for (const card of game.user.isActiveGM ? cards : []) await cardAbandoned.run(card);
}

const isAuthorOffline = (card: Message5e): boolean => !card.author?.active;

/** Runs for the active GM for each recent card whose author has disconnected, and for all of them on loading the world. */
export const cardAbandoned: GameEvent<[card: Message5e]> = new GameEvent(
  new Subscription((on) => {
    on(userConnected, (_user, connected) => connected || emitFor(recentMessages().filter(isAuthorOffline)));
    on(created("ChatMessage"), (card) => isAuthorOffline(card) && emitFor([card]));
    on(worldReady, () => emitFor(recentMessages()));
  }),
);

/** Set on a card until its author's client has done the work that follows it. */
export const unfinishedFlag = new Flag("unfinished", s.boolean());

/** Runs the work that follows a card, and then marks the card as finished. The work must be safe to run twice. */
export async function finishCard(card: Message5e | undefined, work: () => unknown): Promise<void> {
  await work();
  if (card?.isOwner && game.messages.has(card.id ?? "")) await unfinishedFlag.unset(card);
}

/** Returns the creature of an unfinished card, if the card's author owns it. */
export function creatureOfUnfinished(card: Message5e): Creature | undefined {
  const actor = unfinishedFlag.get(card) && card.getAssociatedActor();
  return isCreature(actor) && card.author && actor.testUserPermission(card.author, "OWNER") ? actor : undefined;
}
