import type { Consequence } from "../../../core/consequences/consequence";
import { defineWrite, isSame, type Write, writeProgressOf } from "../../../core/consequences/writes/kind";
import { type Creature, creatureAt } from "../../../dnd5e/documents";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import {
  type Discovery,
  type BestiaryEntry,
  entryFor,
  entryOf,
  entryWithId,
  mergeFindings,
  isDiscovered,
  NOTE_FIELDS,
  updateEntry,
  removeEntry,
  storeEntry,
} from "./bestiary";

const findingsSchema = s.object({ level: s.integer({ min: 0 }), number: s.optional(s.integer()) });

/** The write refers to the creature and does not hold its stat block, because players can read the card's record. */
const findingWriteSchema = s.object({
  kind: s.string(),
  id: s.string(),
  /** The UUID of the creature whose stat block is read. An inverse write has none. */
  creature: s.optional(s.string()),
  isNew: s.boolean(),
  from: findingsSchema,
  to: findingsSchema,
});

type FindingWrite = s.Infer<typeof findingWriteSchema>;

const findingsIn = (entry: BestiaryEntry | undefined): FindingWrite["to"] => ({
  level: entry?.level ?? 0,
  number: entry?.number,
});

const isBlank = (entry: BestiaryEntry): boolean =>
  !isDiscovered(entry) && entry.dc === undefined && !NOTE_FIELDS.some((note) => entry[note]);

async function apply({ id, creature: uuid, isNew, to: { level, number } }: FindingWrite): Promise<void> {
  if (uuid) {
    const creature = creatureAt(uuid) ?? refuse("request.gone");
    return storeEntry({ ...entryOf(creature), id, level, number }, creature);
  }
  const stored = entryWithId(id);
  if (!stored) return;
  const entry = { ...stored, level, number };
  await (isNew && isBlank(entry) ? removeEntry(entry) : updateEntry(entry));
}

/** Undo keeps whatever a later check or the GM has changed. */
function inverse({ kind, id, isNew, from, to }: FindingWrite): Write[] {
  const current = findingsIn(entryWithId(id));
  const restored = {
    level: current.level === to.level ? from.level : current.level,
    number: current.number === to.number ? from.number : current.number,
  };
  const write: FindingWrite = { kind, id, isNew, from: current, to: restored };
  return isSame(current, restored) ? [] : [write];
}

const findingWrite = defineWrite<FindingWrite>("finding", {
  schema: findingWriteSchema,
  apply,
  inverse,
  progress: ({ id, from, to }) => writeProgressOf(findingsIn(entryWithId(id)), from, to),
  isAllowedFor: () => false,
});

/** Returns the entry as it will be stored. */
export function addFindings(consequence: Consequence, creature: Creature, found: Discovery): BestiaryEntry {
  const entry = entryOf(creature);
  const to = mergeFindings(entry, found);
  const isNew = !entryFor(creature);
  consequence.write(findingWrite({ id: entry.id, creature: creature.uuid, isNew, from: findingsIn(entry), to }));
  return { ...entry, ...to };
}
