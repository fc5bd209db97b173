// A consequence as its card stores it: who caused it, its writes, and how far they have got.
import type { Message5e } from "../../dnd5e/documents";
import { Flag, parseJSON, update } from "../../foundry/flags";
import { logError, Refusal, refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { isReadable, writeKindOf, writeSchema, type Write } from "./writes/kind";

const recordSchema = s.object({
  state: s.oneOf("pending", "done", "undoing", "undone"),
  rule: s.optional(s.string()),
  /** Tells a rule's consequences apart. */
  name: s.optional(s.string()),
  /** The id of the user whose deed it is. */
  by: s.optional(s.string()),
  /** It follows from a roll, so undoing it would be a way to roll again. */
  rolled: s.optional(s.boolean()),
  /** The id of the user whose client makes the writes. */
  runner: s.string(),
  /** The card was posted for it, and goes if it is taken back. */
  ownsCard: s.optional(s.boolean()),
  /** JSON text, as keys in it hold dots. */
  writes: s.string(),
});

export type ConsequenceRecord = s.Infer<typeof recordSchema>;

export const consequenceFlag = new Flag("consequence", recordSchema);

const writesSchema = s.list(writeSchema);

/** Refuses a record that is garbled, or that would do more than its card's author could. */
export function writesOn(card: Message5e): Write[] {
  const writes = parseJSON(consequenceFlag.get(card)?.writes);
  if (!writesSchema.isValid(writes) || !writes.every(isReadable)) refuse("undo.garbled");
  const { author } = card;
  if (!author?.isGM && !writes.every((write) => author && writeKindOf(write).isAllowedFor(write, author)))
    refuse("undo.untrusted");
  return writes;
}

export async function updateRecord(card: Message5e, changes: Partial<ConsequenceRecord>): Promise<void> {
  await update(card, { [consequenceFlag.path]: changes });
}

/** Writes are made in order, so one that has been changed since was made if any after it was. */
export function appliedAmong(writes: Write[]): Write[] {
  const progress = writes.map((write) => writeKindOf(write).progress(write));
  const last = progress.lastIndexOf("made");
  return writes.filter((_write, index) => index <= last && progress[index] !== "not made");
}

/** Goes back on writes, the last first, as far as it can. */
export async function revertWrites(made: Write[]): Promise<void> {
  for (const write of made.toReversed()) {
    try {
      for (const inverse of writeKindOf(write).inverse(write, false)) await writeKindOf(inverse).apply(inverse);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/**
 * Makes all of the writes and then `finish`, or none. `abandon` runs once those that were made have been taken back. If
 * even that fails, the record stays as it is, for recovery.
 */
export async function applyAll(writes: Write[], finish: () => unknown, abandon: () => unknown): Promise<void> {
  const made: Write[] = [];
  try {
    for (const write of writes) {
      await writeKindOf(write).apply(write);
      made.push(write);
    }
    await finish();
  } catch (error) {
    await revertWrites(made).then(abandon).catch(logError);
    throw error;
  }
}

/** The change for a card whose consequence has been taken back by other means, so that it offers no Undo. */
export const MARKED_UNDONE = { [`${consequenceFlag.path}.state`]: "undone" };
