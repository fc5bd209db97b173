// What a check adds to the bestiary, as a step of its consequence. It names the creature, so the card holds no secret.
import type { Consequence } from "../../../core/consequences/consequence";
import { defineWrite, isSame, writeProgressOf, type Write } from "../../../core/consequences/writes/kind";
import { creatureAt, type Creature } from "../../../dnd5e/documents";
import { refuse } from "../../../foundry/notify";
import * as s from "../../../foundry/schema";
import {
  entries,
  entryFor,
  entryOf,
  findingsWith,
  isDiscovered,
  NOTES,
  put,
  remove,
  store,
  type Entry,
} from "./bestiary";

const findingsSchema = s.object({ level: s.integer({ min: 0 }), number: s.optional(s.integer()) });

const schema = s.object({
  kind: s.string(),
  id: s.string(),
  /** The UUID of the creature whose stat block is read. Absent on the way back. */
  creature: s.optional(s.string()),
  isNew: s.boolean(),
  from: findingsSchema,
  to: findingsSchema,
});

type FindingWrite = s.Infer<typeof schema>;

const entryWith = (id: string): Entry | undefined => entries().find((entry) => entry.id === id);

const findingsIn = (entry: Entry | undefined): FindingWrite["to"] => ({
  level: entry?.level ?? 0,
  number: entry?.number,
});

const isBlank = (entry: Entry): boolean =>
  !isDiscovered(entry) && entry.dc === undefined && !NOTES.some((note) => entry[note]);

async function make({ id, creature: uuid, isNew, to: { level, number } }: FindingWrite): Promise<void> {
  if (uuid) {
    const creature = creatureAt(uuid) ?? refuse("request.gone");
    return store({ ...entryOf(creature), id, level, number }, creature);
  }
  const stored = entryWith(id);
  if (!stored) return;
  const entry = { ...stored, level, number };
  await (isNew && isBlank(entry) ? remove(entry) : put(entry));
}

/** What a later check or the GM has changed stays. */
function inverse({ kind, id, isNew, from, to }: FindingWrite): Write[] {
  const now = findingsIn(entryWith(id));
  const back = {
    level: now.level === to.level ? from.level : now.level,
    number: now.number === to.number ? from.number : now.number,
  };
  const write: FindingWrite = { kind, id, isNew, from: now, to: back };
  return isSame(now, back) ? [] : [write];
}

const findingWrite = defineWrite<FindingWrite>("finding", {
  schema,
  apply: make,
  inverse,
  progress: ({ id, from, to }) => writeProgressOf(findingsIn(entryWith(id)), from, to),
  isAllowedFor: () => false,
});

/** Returns the creature's entry as it will be. */
export function addFindings(
  consequence: Consequence,
  creature: Creature,
  found: { analyzed?: boolean; level?: number },
): Entry {
  const entry = entryOf(creature);
  const to = findingsWith(entry, found);
  const isNew = !entryFor(creature);
  consequence.write(findingWrite({ id: entry.id, creature: creature.uuid, isNew, from: findingsIn(entry), to }));
  return { ...entry, ...to };
}
