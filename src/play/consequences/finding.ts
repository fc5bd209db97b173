// Finding the card of a consequence again, for a rule that takes it back or settles it by itself.
import type { Message5e } from "../../dnd5e/documents";
import { recordFlag, writesOn } from "./record";
import type { Write } from "./writes/kind";

/** The newest card of a consequence with this name that stands, and has a write that passes the test. */
export function findConsequence(name: string, test: (write: Write) => boolean): Message5e | undefined {
  return game.messages.contents.findLast((card) => {
    const record = recordFlag.get(card);
    if (record?.name !== name || record.state !== "done") return false;
    try {
      return writesOn(card).some(test);
    } catch {
      // A record that is garbled, or claims more than its author could do, is nobody's.
      return false;
    }
  });
}
