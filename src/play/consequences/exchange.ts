// Two writes that belong together, such as coin and goods. The first carries a note of how to undo it, so that it is
// undone even if the client that made it goes away before the second.
import { allCreatures } from "../../dnd5e/creatures";
import type { Creature } from "../../dnd5e/documents";
import { Flag, update } from "../../foundry/flags";
import { documentAt, read } from "../../foundry/lookup";
import { MODULE_ID, type Changes } from "../../foundry/module";
import { logError } from "../../foundry/notify";
import { retried } from "../../foundry/retry";
import { orUndo } from "../../foundry/undo";
import type { On } from "../../rulebook/rule";
import { inTurn } from "../requests/request";
import * as s from "../../foundry/schema";

/** Where the second write shows: the value at `path` changes, or the document comes to exist. */
export interface Receipt {
  uuid: string | null;
  path: string;
}

type Holder = Creature | User.Implementation;

interface Note {
  /** The id of the user whose client makes the writes. */
  by: string | null;
  changes: Changes;
  undo: Changes;
  receipt: Receipt;
  /** What the receipt showed beforehand. */
  blank: string;
}

/** JSON text, as its keys hold dots. */
const noteFlag = new Flag("exchange", s.string());

const shownOn = ({ uuid, path }: Receipt): string => JSON.stringify(read(documentAt(uuid), path) ?? null);

const storedAt = (holder: Holder, changes: Changes): Changes =>
  Object.fromEntries(
    Object.keys(changes).map((path) => [path, foundry.utils.deepClone(read(holder._source, path) ?? null)]),
  );

const close = (holder: Holder, undo: Changes = {}): Promise<void> =>
  retried(() => update(holder, { ...undo, ...noteFlag.change(holder, undefined) }));

/** Makes `changes`, which stand only if `work` gets done. Only inside a request. */
export async function exchange<Result>(
  holder: Holder,
  changes: Changes,
  receipt: Receipt,
  work: () => Promise<Result>,
): Promise<Result> {
  const note: Note = { by: game.user.id, changes, undo: storedAt(holder, changes), receipt, blank: shownOn(receipt) };
  await update(holder, { ...changes, [noteFlag.path]: JSON.stringify(note) });
  const result = await orUndo(work, () => close(holder, note.undo));
  await close(holder).catch(logError);
  return result;
}

/** A player can write a note too, so one that is garbled, or would restore more than an owner may write, is no note. */
function noteOn(holder: Holder): Note | undefined {
  try {
    const note = JSON.parse(noteFlag.get(holder) ?? "") as Note;
    const isOwners = (path: string): boolean => path.startsWith("system.") || path.startsWith(`flags.${MODULE_ID}.`);
    const paths = [...Object.keys(note.changes), ...Object.keys(note.undo)];
    return paths.every(isOwners) && typeof note.receipt.path === "string" ? note : undefined;
  } catch {
    return undefined;
  }
}

/** The first write is as it was left, and the second was never made. */
const isHalfDone = (holder: Holder, { changes, receipt, blank }: Note): boolean =>
  JSON.stringify(storedAt(holder, changes)) === JSON.stringify(changes) && shownOn(receipt) === blank;

/** For the active GM or, with none online, for the owners. No exchange of this client's own is under way. */
async function closeAbandoned(): Promise<void> {
  if (game.users.activeGM && !game.user.isActiveGM) return;
  for (const holder of [...game.users, ...allCreatures()]) {
    if (!holder.isOwner || !noteFlag.get(holder)) continue;
    const note = noteOn(holder);
    if (note?.by !== game.user.id && game.users.get(note?.by ?? "")?.active) continue;
    await close(holder, note && isHalfDone(holder, note) ? note.undo : {});
  }
}

/** Call from the `start` of a rule that makes exchanges. */
export function undoAbandonedExchanges(on: On): void {
  on.hook(["ready", "userConnected"], () => inTurn(closeAbandoned));
}
