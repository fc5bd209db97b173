import { defineRequest, requireGM } from "../../../core/requests";
import { type Creature, creatureAt } from "../../../dnd5e/documents";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { creatureFrom } from "../../../game/creatures/arguments";
import {
  type Discovery,
  entryOf,
  entryWithId,
  mergeFindings,
  nextNumber,
  NOTE_FIELDS,
  updateEntry,
  removeEntry,
  storeEntry,
} from "./bestiary";
import { THRESHOLDS } from "./thresholds";

export const editEntry = defineRequest({
  name: "editBestiary",
  rule: "examination",
  schema: s.object({ id: s.string(), field: s.string(), value: s.optional(s.either(s.string(), s.boolean())) }),
  async run({ id, field, value }, sender) {
    requireGM(sender);
    const entry = entryWithId(id) ?? refuse("request.gone");
    const integer = Math.clamp(Math.round(Number(value)) || 0, 0, Number.MAX_SAFE_INTEGER);
    if (field === "remove") await removeEntry(entry);
    else if (field === "level") await updateEntry({ ...entry, level: Math.min(integer, THRESHOLDS) });
    else if (field === "dc") await updateEntry({ ...entry, dc: value === "" ? undefined : integer });
    else if (field === "analyzed")
      await updateEntry({ ...entry, number: value ? (entry.number ?? nextNumber()) : undefined });
    else if (NOTE_FIELDS.some((note) => note === field)) await updateEntry({ ...entry, [field]: String(value).trim() });
  },
});

const requestEntry = defineRequest({
  name: "enterInBestiary",
  rule: "examination",
  schema: s.object({ actor: s.string(), analyzed: s.boolean(), level: s.integer({ min: 0, max: THRESHOLDS }) }),
  async run({ actor, ...found }, sender) {
    requireGM(sender);
    const creature = creatureAt(actor) ?? refuse("request.gone");
    const entry = entryOf(creature);
    await storeEntry({ ...entry, ...mergeFindings(entry, found) }, creature);
    return entry.id;
  },
});

export async function enterInBestiary(creature: Creature, found?: Discovery): Promise<string> {
  const actor = creatureFrom(creature).uuid;
  const level = Math.clamp(Math.floor(Number(found?.level ?? 0)), 0, THRESHOLDS);
  if (Number.isNaN(level)) refuse("examination.badLevel", { most: THRESHOLDS });
  return requestEntry({ actor, level, analyzed: !!found?.analyzed });
}
