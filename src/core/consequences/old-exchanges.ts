// Format 1 paired two writes, such as coin and goods, by a note on the first. One that was left half done is taken back.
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
  /** Where the second write would show, and what showed there beforehand. */
  receipt: s.object({ uuid: s.nullable(s.string()), path: s.string() }),
  blank: s.string(),
});

const noteFlag = new Flag("exchange", s.anything());

/** A player can write a note too, so one that would restore more than an owner may write is no note. */
const isOwners = (path: string): boolean => path.startsWith("system.") || path.startsWith(`flags.${MODULE_ID}.`);

function undoOn(holder: { flags?: unknown; _source: object }): object {
  const note = parseJSON(noteFlag.get(holder));
  if (!noteSchema.isValid(note) || !Object.keys(note.undo).every(isOwners)) return {};
  const isAsLeft = Object.entries(note.changes).every(([path, value]) => isSame(read(holder._source, path), value));
  const shown = JSON.stringify(read(documentAt(note.receipt.uuid), note.receipt.path) ?? null);
  return isAsLeft && shown === note.blank ? note.undo : {};
}

export const closeOldExchanges: Migration = {
  number: 1,
  async run() {
    for (const holder of [...game.users.filter((user) => noteFlag.get(user) !== undefined), ...creaturesWith(noteFlag)])
      await update(holder, { ...undoOn(holder), ...noteFlag.change(holder, undefined) });
  },
};
