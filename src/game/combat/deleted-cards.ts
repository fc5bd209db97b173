// What a creature has done in a turn is read from its cards, which costs no write. When such a card is deleted, as by
// clearing the chat, it is counted in a flag on the combatant.
import type { Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

const deletedFlag = new Flag("deletedCards", s.object({ turn: s.string(), counts: s.record(s.integer()) }));

/** What is about to be counted: each kind by its id, as a card and its reroll share one. */
const unsaved = new Map<Combatant5e, Map<string, string>>();
const writes = new foundry.utils.Semaphore(1);

/** How many cards of each kind from this turn have been deleted. */
export function deletedCounts(combatant: Combatant5e | undefined, turn: string | undefined): Record<string, number> {
  const deleted = deletedFlag.get(combatant);
  return deleted && deleted.turn === turn ? deleted.counts : {};
}

export async function countDeleted(combatant: Combatant5e, turn: string, kind: string, id: string): Promise<void> {
  unsaved.set(combatant, (unsaved.get(combatant) ?? new Map<string, string>()).set(id, kind));
  // Cards that are deleted together are stored in one write.
  await Promise.resolve();
  await writes.add(async () => {
    const counts = { ...deletedCounts(combatant, turn) };
    for (const each of unsaved.get(combatant)?.values() ?? []) counts[each] = (counts[each] ?? 0) + 1;
    if (unsaved.delete(combatant)) await deletedFlag.set(combatant, { turn, counts });
  });
}
