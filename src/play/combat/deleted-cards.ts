// What a creature has done in a turn is read from its cards, which costs no write. When such a card is deleted, as by
// clearing the chat, what it recorded moves to a flag on the combatant.
import type { Combatant5e } from "../../foundry/combat";
import { Flag } from "../../foundry/flags";
import * as s from "../../foundry/schema";

const keptFlag = new Flag("deletedCards", s.object({ turn: s.string(), entries: s.list(s.string()) }));

/** Entries that are about to be stored. */
const unsaved = new Map<Combatant5e, string[]>();
const writes = new foundry.utils.Semaphore(1);

export function keptEntries(combatant: Combatant5e | undefined, turn: string): string[] {
  const kept = keptFlag.get(combatant);
  return kept?.turn === turn ? kept.entries : [];
}

export async function keepEntry(combatant: Combatant5e, turn: string, entry: string): Promise<void> {
  unsaved.set(combatant, [...(unsaved.get(combatant) ?? []), entry]);
  // Cards that are deleted together are stored in one write.
  await Promise.resolve();
  await writes.add(async () => {
    const added = unsaved.get(combatant);
    unsaved.delete(combatant);
    if (added)
      await keptFlag.set(combatant, { turn, entries: [...new Set([...keptEntries(combatant, turn), ...added])] });
  });
}
