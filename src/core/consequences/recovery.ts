// Finishes or reverts the consequences that a client left half applied when it disconnected.
import type { Message5e } from "../../dnd5e/documents";
import { listen } from "../../foundry/hooks";
import { logError, Refusal } from "../../foundry/notify";
import { enqueue } from "../requests";
import { appliedAmong, consequenceFlag, revertWrites, updateRecord, writesOn, type ConsequenceRecord } from "./record";
import { cleanUpAfterUndo } from "./undo-extensions";
import { writeKindOf, type Write } from "./writes/kind";

/** The user was told that their request timed out, and may repeat it. A roll cannot be repeated, so it is finished. */
const hasTimedOut = ({ state, by, runner, rolled }: ConsequenceRecord): boolean =>
  state === "pending" && !!by && by !== runner && !rolled;

function unfinished(): [Message5e, ConsequenceRecord][] {
  return game.messages.contents.flatMap((card) => {
    const record = consequenceFlag.get(card);
    return record?.state === "pending" || record?.state === "undoing" ? [[card, record]] : [];
  });
}

async function abandon(card: Message5e, { ownsCard }: ConsequenceRecord, applied: Write[]): Promise<void> {
  await revertWrites(applied);
  await (ownsCard ? card.delete() : consequenceFlag.unset(card));
}

async function recover(card: Message5e, record: ConsequenceRecord): Promise<void> {
  let applied: Write[] = [];
  try {
    const writes = writesOn(card);
    applied = appliedAmong(writes);
    if (hasTimedOut(record) && applied.length < writes.length) return await abandon(card, record, applied);
    for (const write of writes.filter((one) => !applied.includes(one))) {
      await writeKindOf(write).apply(write);
      applied.push(write);
    }
    await updateRecord(card, record.state === "pending" ? { state: "done" } : { state: "undone", writes: "[]" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await abandon(card, { ...record, ownsCard: record.ownsCard && record.state === "pending" }, applied);
  }
}

/** This runs in the request queue, so none of this client's own consequences is in progress. */
async function recoverAll(): Promise<void> {
  for (const [card, record] of unfinished()) {
    const runner = game.users.get(record.runner);
    if (card.isOwner && (runner?.isSelf || (game.user.isActiveGM && !runner?.active))) await recover(card, record);
  }
  if (game.user.isActiveGM) await cleanUpAfterUndo();
}

/** When the last GM disconnects, a player reverts the writes to their own documents. The rest waits for a GM. */
async function revertOwnWrites(gm: User.Implementation): Promise<void> {
  for (const [card, record] of unfinished()) {
    if (record.runner !== gm.id || record.by !== game.user.id || !hasTimedOut(record) || !card.author?.isGM) continue;
    const writes = writesOn(card);
    const applied = appliedAmong(writes);
    if (applied.length < writes.length)
      await revertWrites(applied.filter((write) => writeKindOf(write).isAllowedFor(write, game.user)));
  }
}

export function recoverConsequences(): void {
  listen("ready", () => enqueue(recoverAll).catch(logError), { first: true });
  const onUserConnected = (user: User.Implementation, connected: boolean): void => {
    if (connected) return;
    if (game.user.isActiveGM) enqueue(recoverAll).catch(logError);
    else if (!game.users.activeGM) enqueue(() => revertOwnWrites(user)).catch(logError);
  };
  listen("userConnected", onUserConnected, { first: true });
}
