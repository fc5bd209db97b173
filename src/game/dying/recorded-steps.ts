import { consequenceFlag, writesOn } from "../../core/consequences/record";
import type { Write } from "../../core/consequences/writes/kind";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { type Creature, creatureAt, type Message5e } from "../../dnd5e/documents";
import { parseJSON } from "../../foundry/flags";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { fallFlag, type FallRecord, recordSchema } from "./record";

export interface RecordedStep {
  actor: Creature;
  before: FallRecord | undefined;
  after: FallRecord;
}

function parseRecord(text: unknown): FallRecord | undefined {
  const record = parseJSON(text);
  return recordSchema.isValid(record) ? record : undefined;
}

/** Returns the id of the step that an update stores. */
export const stepStoredBy = (changes: Changes): string | undefined =>
  parseRecord(changes[fallFlag.path] ?? read(changes, fallFlag.path))?.id;

/** Returns the records that these writes store, even if their actors no longer exist. */
export const fallRecordsIn = (writes: Write[]): FallRecord[] =>
  writes
    .filter(isValuesWrite)
    .flatMap(({ values }) => values.flatMap(({ path, to }) => (path === fallFlag.path && parseRecord(to)) || []));

export function fallStepsIn(writes: Write[]): RecordedStep[] {
  const steps = new Map<Creature, RecordedStep>();
  for (const { holder, values } of writes.filter(isValuesWrite)) {
    const value = values.find(({ path }) => path === fallFlag.path);
    const [actor, after] = [value && creatureAt(holder), parseRecord(value?.to)];
    if (actor && after) steps.set(actor, { actor, before: parseRecord(value?.from), ...steps.get(actor), after });
  }
  return [...steps.values()];
}

/** Returns the UUIDs of the creatures that have a step in these writes and have since been deleted. */
export const deletedCreaturesIn = (writes: Write[]): string[] =>
  writes
    .filter(isValuesWrite)
    .filter(({ holder, values }) => values.some(({ path }) => path === fallFlag.path) && !creatureAt(holder))
    .map(({ holder }) => holder);

/** Finds the card of the consequence that followed from a step. */
export function cardOfStep(id: string | undefined): Message5e | undefined {
  const isOfStep = (card: Message5e): boolean =>
    !!card.author?.isGM &&
    !!consequenceFlag.get(card)?.writes.includes(id ?? "") &&
    fallStepsIn(writesOn(card)).some(({ after }) => after.id === id);
  return id ? game.messages.contents.findLast(isOfStep) : undefined;
}
