// What the GM writes in the bestiary.
import { defineRequest, requireGM } from "../../../core/requests";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import { creatureFrom } from "../../../game/creatures/arguments";
import { entries, entryOf, findingsWith, nextNumber, NOTES, put, remove, store } from "./bestiary";
import { THRESHOLDS } from "./thresholds";

export const editEntry = defineRequest({
  name: "editBestiary",
  rule: "examination",
  schema: s.object({ id: s.string(), field: s.string(), value: s.optional(s.either(s.string(), s.boolean())) }),
  async run({ id, field, value }, sender) {
    requireGM(sender);
    const entry = entries().find((one) => one.id === id) ?? refuse("request.gone");
    const whole = Math.clamp(Math.round(Number(value)) || 0, 0, Number.MAX_SAFE_INTEGER);
    if (field === "remove") await remove(entry);
    else if (field === "level") await put({ ...entry, level: Math.min(whole, THRESHOLDS) });
    else if (field === "dc") await put({ ...entry, dc: value === "" ? undefined : whole });
    else if (field === "analyzed") await put({ ...entry, number: value ? (entry.number ?? nextNumber()) : undefined });
    else if (NOTES.some((note) => note === field)) await put({ ...entry, [field]: String(value).trim() });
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
    await store({ ...entry, ...findingsWith(entry, found) }, creature);
    return entry.id;
  },
});

/** Resolves to the id of the entry. */
export async function enterInBestiary(
  creature: Creature,
  found?: { analyzed?: boolean; level?: number },
): Promise<string> {
  const actor = creatureFrom(creature).uuid;
  const level = Math.clamp(Math.floor(Number(found?.level ?? 0)), 0, THRESHOLDS);
  if (Number.isNaN(level)) refuse("examination.badLevel", { most: THRESHOLDS });
  return requestEntry({ actor, level, analyzed: !!found?.analyzed });
}
