// What a client left half done when it went away is finished, or taken back, by whoever can.
import type { Message5e } from "../../dnd5e/documents";
import { listen } from "../../foundry/hooks";
import { logError, Refusal } from "../../foundry/notify";
import { enqueue } from "../requests";
import { appliedAmong, consequenceFlag, revertWrites, updateRecord, writesOn, type ConsequenceRecord } from "./record";
import { cleanUpAfterUndo } from "./undo-extensions";
import { writeKindOf, type Write } from "./writes/kind";

/** Whoever asked for it was told that nobody answered, and may well ask again. A roll cannot be made again. */
const isGivenUp = ({ state, by, runner, rolled }: ConsequenceRecord): boolean =>
  state === "pending" && !!by && by !== runner && !rolled;

function unfinished(): [Message5e, ConsequenceRecord][] {
  return game.messages.contents.flatMap((card) => {
    const record = consequenceFlag.get(card);
    return record?.state === "pending" || record?.state === "undoing" ? [[card, record]] : [];
  });
}

async function abandon(card: Message5e, { ownsCard }: ConsequenceRecord, made: Write[]): Promise<void> {
  await revertWrites(made);
  await (ownsCard ? card.delete() : consequenceFlag.unset(card));
}

async function recover(card: Message5e, record: ConsequenceRecord): Promise<void> {
  let made: Write[] = [];
  try {
    const writes = writesOn(card);
    made = appliedAmong(writes);
    if (isGivenUp(record) && made.length < writes.length) return await abandon(card, record, made);
    for (const write of writes.filter((one) => !made.includes(one))) {
      await writeKindOf(write).apply(write);
      made.push(write);
    }
    await updateRecord(card, record.state === "pending" ? { state: "done" } : { state: "undone", writes: "[]" });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    await abandon(card, { ...record, ownsCard: record.ownsCard && record.state === "pending" }, made);
  }
}

/** This runs in line with the requests, so nothing of this client's own is under way. */
async function recoverAll(): Promise<void> {
  for (const [card, record] of unfinished()) {
    const runner = game.users.get(record.runner);
    if (card.isOwner && (runner?.isSelf || (game.user.isActiveGM && !runner?.active))) await recover(card, record);
  }
  if (game.user.isActiveGM) await cleanUpAfterUndo();
}

/** The last GM has gone. A player gets back at once what was theirs; the rest waits for a GM. */
async function reclaim(gm: User.Implementation): Promise<void> {
  for (const [card, record] of unfinished()) {
    if (record.runner !== gm.id || record.by !== game.user.id || !isGivenUp(record) || !card.author?.isGM) continue;
    const writes = writesOn(card);
    const made = appliedAmong(writes);
    if (made.length < writes.length)
      await revertWrites(made.filter((write) => writeKindOf(write).isAllowedFor(write, game.user)));
  }
}

export function recoverConsequences(): void {
  listen("ready", () => enqueue(recoverAll).catch(logError), { first: true });
  const follow = (user: User.Implementation, connected: boolean): void => {
    if (connected) return;
    if (game.user.isActiveGM) enqueue(recoverAll).catch(logError);
    else if (!game.users.activeGM) enqueue(() => reclaim(user)).catch(logError);
  };
  listen("userConnected", follow, { first: true });
}
