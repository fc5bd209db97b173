import type { Message5e } from "../../dnd5e/documents";
import { Flag, parseJSON, update } from "../../foundry/flags";
import { logError, Refusal, refuse } from "../../foundry/notify";
import * as s from "../../foundry/schema";
import { isReadable, writeKindOf, writeSchema, type Write } from "./writes/kind";

const recordSchema = s.object({
  state: s.oneOf("pending", "done", "undoing", "undone"),
  rule: s.optional(s.string()),
  name: s.optional(s.string()),
  /** The id of the user who caused it. */
  by: s.optional(s.string()),
  /** It is the result of a roll, so undoing it would let a player roll again. */
  rolled: s.optional(s.boolean()),
  /** See `Cause`. */
  follows: s.optional(s.string()),
  isPart: s.optional(s.boolean()),
  /** The id of the user whose client applies the writes. */
  runner: s.string(),
  /** The card was posted for this consequence, and is deleted if the consequence is abandoned. */
  ownsCard: s.optional(s.boolean()),
  /** This is JSON text, because its keys contain dots. */
  writes: s.string(),
});

export type ConsequenceRecord = s.Infer<typeof recordSchema>;

export const consequenceFlag = new Flag("consequence", recordSchema);

const writesSchema = s.list(writeSchema);

/** Refuses a record that is invalid, or that has a write which the card's author is not allowed to make. */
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

/** Writes are applied in order, so one whose value has changed since counts as applied if any later one is. */
export function appliedAmong(writes: Write[]): Write[] {
  const progress = writes.map((write) => writeKindOf(write).progress(write));
  const last = progress.lastIndexOf("applied");
  return writes.filter((_write, index) => index <= last && progress[index] !== "not applied");
}

/** Reverts writes in reverse order, and skips those that can no longer be reverted. */
export async function revertWrites(applied: Write[]): Promise<void> {
  for (const write of applied.toReversed()) {
    try {
      for (const inverse of writeKindOf(write).inverse(write, false)) await writeKindOf(inverse).apply(inverse);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
}

/**
 * Applies all of the writes and then calls `finish`. If one fails, it reverts the others and calls `abandon`. If that
 * fails too, the record stays for recovery.
 */
export async function applyAll(writes: Write[], finish: () => unknown, abandon: () => unknown): Promise<void> {
  const applied: Write[] = [];
  try {
    for (const write of writes) {
      await writeKindOf(write).apply(write);
      applied.push(write);
    }
    await finish();
  } catch (error) {
    await revertWrites(applied).then(abandon).catch(logError);
    throw error;
  }
}

/** The update data for a card whose consequence was reverted in some other way, so that it no longer offers Undo. */
export const MARKED_UNDONE = { [`${consequenceFlag.path}.state`]: "undone" };
