import type { Message5e } from "../../dnd5e/documents";
import { MessageIndex } from "../../foundry/message-index";
import { consequenceFlag, writesOn, type ConsequenceRecord } from "./record";
import type { Write } from "./writes/kind";

const cardsByName = new MessageIndex((card) => consequenceFlag.textAt(card, "name"));

/** Returns the writes on a card that can still be undone. An invalid or untrusted record has none. */
export function undoableWritesOn(card: Message5e): Write[] {
  try {
    return consequenceFlag.get(card)?.state === "done" ? writesOn(card) : [];
  } catch {
    return [];
  }
}

/** Finds the newest card whose consequence has this name and a write that passes the test. */
export const findConsequence = (name: string, test: (write: Write) => boolean): Message5e | undefined =>
  cardsByName.get(name).findLast((card) => undoableWritesOn(card).some(test));

/** Returns the consequences on the cards that were posted after this one, oldest first. */
export function consequencesAfter(
  earlier: Message5e,
): { card: Message5e; record: ConsequenceRecord; writes: Write[] }[] {
  const cards = game.messages.contents;
  return cards.slice(cards.findIndex((card) => card === earlier) + 1).flatMap((card) => {
    const record = consequenceFlag.get(card);
    return record?.state === "done" ? { card, record, writes: undoableWritesOn(card) } : [];
  });
}
