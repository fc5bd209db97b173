// Format 1 paired two writes, such as paying and receiving goods, with a flag on the first. This migration reverts a
// pair whose second write never happened.
import { creaturesWith } from "../../dnd5e/creatures";
import { Flag, parseJSON, update } from "../../foundry/flags";
import { documentAt, read } from "../../foundry/lookup";
import { MODULE_ID } from "../../foundry/module";
import * as s from "../../foundry/schema";
import type { Migration } from "./migrations";
import { isSame } from "./writes/kind";

const noteSchema = s.object({
  changes: s.record(s.anything()),
  undo: s.record(s.anything()),
  /** The place where the second write would show. `blank` is the value that was there before. */
  receipt: s.object({ uuid: s.nullable(s.string()), path: s.string() }),
  blank: s.string(),
});

const noteFlag = new Flag("exchange", s.anything());

/** A player can write this flag too, so it is ignored if it would restore more than an owner may change. */
const isOwnerPath = (path: string): boolean => path.startsWith("system.") || path.startsWith(`flags.${MODULE_ID}.`);

function undoOn(document: { flags?: unknown; _source: object }): object {
  const note = parseJSON(noteFlag.get(document));
  if (!noteSchema.isValid(note) || !Object.keys(note.undo).every(isOwnerPath)) return {};
  const isUnchanged = Object.entries(note.changes).every(([path, value]) =>
    isSame(read(document._source, path), value),
  );
  const shown = JSON.stringify(read(documentAt(note.receipt.uuid), note.receipt.path) ?? null);
  return isUnchanged && shown === note.blank ? note.undo : {};
}

export const closeOldExchanges: Migration = {
  number: 1,
  async run() {
    for (const document of [
      ...game.users.filter((user) => noteFlag.get(user) !== undefined),
      ...creaturesWith(noteFlag),
    ])
      await update(document, { ...undoOn(document), ...noteFlag.change(document, undefined) });
  },
};
