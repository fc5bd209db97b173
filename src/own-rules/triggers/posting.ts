// dnd5e has no hook between evaluating a roll and creating its message. This provides one.
import * as s from "../../foundry/schema";
import { Subscription } from "../../core/events";
import type { Message5e } from "../../dnd5e/documents";
import { flagCard, type MessageConfig } from "../../dnd5e/rolls";
import { Flag } from "../../foundry/flags";
import { beforeCreate } from "../../game/events/documents";

/** Identifies a roll on its card and on the card of its reroll. It starts with the id of the user who rolled. */
export const rollIdFlag = new Flag("rollId", s.string());

/** The rules whose button has been pressed on a roll's card. */
export const pressedFlag = new Flag("pressed", s.list(s.string()));

/** A roll that is never posted leaves its entry behind, so only the latest are kept. */
const MOST_WAITING = 50;

const waiting = new Map<string, ((card: Message5e) => void)[]>();

const newRollId = (): string => `${game.user.id} ${foundry.utils.randomID()}`;

/** Runs `work` just before the message is created, if it ever is. The caller must retain `postings`. */
export function whenPosting(message: MessageConfig, work: (card: Message5e) => void): void {
  const known = rollIdFlag.get(message.data);
  const id = known && waiting.has(known) ? known : newRollId();
  flagCard(message, rollIdFlag, id);
  waiting.set(id, [...(waiting.get(id) ?? []), work]);
  const [oldest = ""] = waiting.keys();
  if (waiting.size > MOST_WAITING) waiting.delete(oldest);
}

export const postingCallbacks = new Subscription((on) =>
  on(beforeCreate("ChatMessage"), (card) => {
    const id = rollIdFlag.get(card) ?? "";
    const works = waiting.get(id) ?? [];
    waiting.delete(id);
    for (const work of works) work(card);
  }),
);
