// Undoes a consequence together with the later ones that depend on it. Either all are undone, or none is.
import type { Message5e } from "../../dnd5e/documents";
import { logError, Refusal, refuse } from "../../foundry/notify";
import { withRetry } from "../../foundry/promises";
import { withNotes } from "../cards/notes";
import { GameEvent, Query } from "../events";
import { Consequence } from "./consequence";
import { consequencesAfter } from "./finding";
import { applyAll, consequenceFlag, revertWrites, updateRecord, writesOn } from "./record";
import { cleanUpAfterUndo, type UndoContext, undoExtensions } from "./undo-extensions";
import { messagesPostedBy } from "./writes/existence";
import { type Write, writeKindOf } from "./writes/kind";
import { isValuesWrite, mergeRepeatedValues } from "./writes/values";

/** A rule can give a reason why a consequence cannot be undone, for example that its damage has been rolled. */
export const undoBlockReason = new Query<[undoing: UndoContext], string>();

/** Runs in the request queue of the client that undid a consequence. `writes` are its original writes. */
export const undone = new GameEvent<[undoing: UndoContext, writes: Write[]]>();

interface Reversal {
  context: UndoContext;
  recorded: Write[];
  /** The writes that reverted them. */
  inverse: Write[];
}

export function requireNoBlockReason(context: UndoContext): void {
  const blockReason = undoBlockReason.ask(context);
  if (blockReason) throw new Refusal(blockReason);
}

/**
 * Returns the consequences that follow one of this one's steps, or that resulted from answering a card that it posted.
 */
function answersTo({ card, record }: UndoContext, writes: Write[]): Message5e[] {
  const posted = [...messagesPostedBy(writes), ...(record.ownsCard ? [card.uuid] : [])];
  const steps = undoExtensions.flatMap((extension) => extension.steps?.(writes) ?? []);
  const isAnswer = (write: Write): boolean =>
    isValuesWrite(write) && posted.includes(write.holder) && write.values.some(({ isMinor }) => !isMinor);
  return consequencesAfter(card).flatMap((later) =>
    later.writes.some(isAnswer) || steps.includes(later.record.follows ?? "") ? later.card : [],
  );
}

function dependentsOf(context: UndoContext, writes: Write[]): Message5e[] {
  const named = undoExtensions.flatMap(({ dependents }) => dependents?.(context, writes) ?? []);
  const all = new Set([...answersTo(context, writes), ...named]);
  return all.size ? game.messages.contents.filter((card) => all.has(card)).reverse() : [];
}

function inverseOf(context: UndoContext, recorded: Write[]): Write[] {
  const { card, record, user } = context;
  let writes = mergeRepeatedValues(recorded);
  for (const { revise } of undoExtensions) writes = revise?.(writes, context) ?? writes;
  const inverse = writes.toReversed().flatMap((write) => writeKindOf(write).inverse(write, !user.isGM));
  const remarks = writes.flatMap((write) => writeKindOf(write).remarksOnUndo?.(write) ?? []);
  const changes = new Consequence(record.rule);
  const { rule } = record;
  const notes = rule ? remarks.map((text) => ({ rule, text })) : [];
  if (notes.length) changes.update(card, withNotes(card, notes));
  for (const { plan } of undoExtensions) plan?.(context, changes, remarks);
  return [...inverse, ...changes.writes];
}

/** A player gets a general refusal, because the real reason may name something that is hidden from them. */
function withReasonFor<Result>(user: User.Implementation, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal && !user.isGM) refuse("undo.builtOn");
    throw error;
  }
}

async function reverseInto(reversals: Reversal[], context: UndoContext): Promise<void> {
  const { card, record, user } = context;
  const recorded = writesOn(card);
  for (const later of withReasonFor(user, () => dependentsOf(context, recorded))) {
    const laterRecord = consequenceFlag.get(later);
    // It may have been undone already, as a dependent of another card.
    if (laterRecord?.state !== "done" || !game.messages.has(later.id ?? "")) continue;
    if (!user.isGM) refuse("undo.builtOn");
    const dependent = { card: later, record: laterRecord, user };
    requireNoBlockReason(dependent);
    await reverseInto(reversals, dependent);
  }
  const inverse = withReasonFor(user, () => inverseOf(context, recorded));
  await updateRecord(card, { state: "undoing", runner: game.user.id, writes: JSON.stringify(inverse) });
  await applyAll(
    inverse,
    () => withRetry(() => updateRecord(card, { state: "undone", writes: "[]" })),
    () => updateRecord(card, { state: "done", writes: record.writes }),
  );
  reversals.push({ context, recorded, inverse });
}

async function restore({ context: { card, record }, inverse }: Reversal): Promise<void> {
  await revertWrites(inverse);
  await updateRecord(game.messages.get(card.id ?? "") ?? card, { state: "done", writes: record.writes });
}

let runningUndos = 0;

/** True while this client applies the writes of an Undo. Rules must not react to what it restores. */
export const isUndoInProgress = (): boolean => runningUndos > 0;

export async function reverse(context: UndoContext): Promise<void> {
  const reversals: Reversal[] = [];
  runningUndos++;
  try {
    await reverseInto(reversals, context);
  } catch (error) {
    for (const reversal of reversals.toReversed()) await restore(reversal).catch(logError);
    throw error;
  } finally {
    runningUndos--;
  }
  for (const reversal of reversals) {
    for (const { after } of undoExtensions) await after?.(reversal.context);
    await undone.run(reversal.context, reversal.recorded);
  }
  await cleanUpAfterUndo();
}
