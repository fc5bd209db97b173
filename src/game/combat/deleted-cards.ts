// What a creature has done in a turn is read from its chat cards, which needs no extra write. When such a card is
// deleted, for example by clearing the chat log, it is counted in a flag on the combatant instead.
import type { Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

const deletedFlag = new Flag("deletedCards", s.object({ turn: s.string(), counts: s.record(s.integer()) }));

/** The kind of each deleted card that has not been counted yet, by id. A card and its reroll share an id. */
const unsaved = new Map<Combatant5e, Map<string, string>>();
const writes = new foundry.utils.Semaphore(1);

export function deletedCounts(combatant: Combatant5e | undefined, turn: string | undefined): Record<string, number> {
  const deleted = deletedFlag.get(combatant);
  return deleted && deleted.turn === turn ? deleted.counts : {};
}

export async function countDeleted(combatant: Combatant5e, turn: string, kind: string, id: string): Promise<void> {
  unsaved.set(combatant, (unsaved.get(combatant) ?? new Map<string, string>()).set(id, kind));
  // Waiting a tick stores all cards that were deleted together in one write.
  await Promise.resolve();
  await writes.add(async () => {
    const counts = { ...deletedCounts(combatant, turn) };
    for (const each of unsaved.get(combatant)?.values() ?? []) counts[each] = (counts[each] ?? 0) + 1;
    if (unsaved.delete(combatant)) await deletedFlag.set(combatant, { turn, counts });
  });
}
