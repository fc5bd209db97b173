// Takes a consequence back, together with the later ones that depend on it: all of them or none.
import type { Message5e } from "../../dnd5e/documents";
import { logError, Refusal, refuse } from "../../foundry/notify";
import { retried } from "../../foundry/retry";
import { withNotes } from "../cards/notes";
import { GameEvent, Query } from "../events";
import { Consequence } from "./consequence";
import { consequencesAfter } from "./finding";
import { applyAll, consequenceFlag, revertWrites, updateRecord, writesOn } from "./record";
import { cleanUpAfterUndo, undoExtensions, type Undoing } from "./undo-extensions";
import { messagesPostedBy } from "./writes/existence";
import { writeKindOf, type Write } from "./writes/kind";
import { isValuesWrite, mergeRepeatedValues } from "./writes/values";

/** Why a consequence cannot be undone, in words, where its writes do not show it: the damage has been rolled, say. */
export const undoBlockReason = new Query<[undoing: Undoing], string>();

/** On the client that has undone a consequence, in line with the requests. `writes` are those that it had made. */
export const undone = new GameEvent<[undoing: Undoing, writes: Write[]]>();

interface Reversal {
  undoing: Undoing;
  recorded: Write[];
  /** The writes that took them back. */
  inverse: Write[];
}

export function requireNoBlockReason(undoing: Undoing): void {
  const blockReason = undoBlockReason.ask(undoing);
  if (blockReason) throw new Refusal(blockReason);
}

/** The consequences that followed from answering one of the cards that this one posted. */
function answersTo({ card, record }: Undoing, writes: Write[]): Message5e[] {
  const posted = [...messagesPostedBy(writes), ...(record.ownsCard ? [card.uuid] : [])];
  const isAnswer = (write: Write): boolean =>
    isValuesWrite(write) && posted.includes(write.holder) && write.values.some(({ isMinor }) => !isMinor);
  return consequencesAfter(card).flatMap((later) => (later.writes.some(isAnswer) ? later.card : []));
}

/** The newest first. */
function dependentsOf(undoing: Undoing, writes: Write[]): Message5e[] {
  const named = undoExtensions.flatMap(({ dependents }) => dependents?.(undoing, writes) ?? []);
  const all = new Set([...answersTo(undoing, writes), ...named]);
  return all.size ? game.messages.contents.filter((card) => all.has(card)).reverse() : [];
}

function inverseOf(undoing: Undoing, recorded: Write[]): Write[] {
  const { card, record, user } = undoing;
  let writes = mergeRepeatedValues(recorded);
  for (const { revise } of undoExtensions) writes = revise?.(writes, undoing) ?? writes;
  const inverse = writes.toReversed().flatMap((write) => writeKindOf(write).inverse(write, !user.isGM));
  const remarks = writes.flatMap((write) => writeKindOf(write).remarksOnUndo?.(write) ?? []);
  const changes = new Consequence(record.rule);
  const { rule } = record;
  const notes = rule ? remarks.map((text) => ({ rule, text })) : [];
  if (notes.length) changes.update(card, withNotes(card, notes));
  for (const { plan } of undoExtensions) plan?.(undoing, changes, remarks);
  return [...inverse, ...changes.writes];
}

/** A player is told only that it has been built on, as the reason may name what is hidden from them. */
function withReasonFor<Result>(user: User.Implementation, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal && !user.isGM) refuse("undo.builtOn");
    throw error;
  }
}

async function reverseInto(reversals: Reversal[], undoing: Undoing): Promise<void> {
  const { card, record, user } = undoing;
  const recorded = writesOn(card);
  for (const later of withReasonFor(user, () => dependentsOf(undoing, recorded))) {
    const laterRecord = consequenceFlag.get(later);
    // It may have gone already, as a dependent of another.
    if (laterRecord?.state !== "done" || !game.messages.has(later.id ?? "")) continue;
    if (!user.isGM) refuse("undo.builtOn");
    const dependent = { card: later, record: laterRecord, user };
    requireNoBlockReason(dependent);
    await reverseInto(reversals, dependent);
  }
  const inverse = withReasonFor(user, () => inverseOf(undoing, recorded));
  await updateRecord(card, { state: "undoing", runner: game.user.id, writes: JSON.stringify(inverse) });
  await applyAll(
    inverse,
    () => retried(() => updateRecord(card, { state: "undone", writes: "[]" })),
    () => updateRecord(card, { state: "done", writes: record.writes }),
  );
  reversals.push({ undoing, recorded, inverse });
}

async function restore({ undoing: { card, record }, inverse }: Reversal): Promise<void> {
  await revertWrites(inverse);
  await updateRecord(game.messages.get(card.id ?? "") ?? card, { state: "done", writes: record.writes });
}

let undosUnderWay = 0;

/** Whether this client is making the writes of an Undo. What they restore is not news to any rule. */
export const isUndoUnderWay = (): boolean => undosUnderWay > 0;

export async function reverse(undoing: Undoing): Promise<void> {
  const reversals: Reversal[] = [];
  undosUnderWay++;
  try {
    await reverseInto(reversals, undoing);
  } catch (error) {
    for (const reversal of reversals.toReversed()) await restore(reversal).catch(logError);
    throw error;
  } finally {
    undosUnderWay--;
  }
  for (const reversal of reversals) {
    for (const { after } of undoExtensions) await after?.(reversal.undoing);
    await undone.run(reversal.undoing, reversal.recorded);
  }
  await cleanUpAfterUndo();
}
