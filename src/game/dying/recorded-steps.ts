// The steps of a fall that a consequence has stored, read back from its writes.
import { consequenceFlag, writesOn } from "../../core/consequences/record";
import type { Write } from "../../core/consequences/writes/kind";
import { isValuesWrite } from "../../core/consequences/writes/values";
import { creatureAt, type Creature, type Message5e } from "../../dnd5e/documents";
import { parseJSON } from "../../foundry/flags";
import { fallFlag, recordSchema, type FallRecord } from "./record";

/** One creature's record before and after a consequence. */
export interface RecordedStep {
  actor: Creature;
  before: FallRecord | undefined;
  after: FallRecord;
}

function parseRecord(text: unknown): FallRecord | undefined {
  const record = parseJSON(text);
  return recordSchema.isValid(record) ? record : undefined;
}

export function stepsIn(writes: Write[]): RecordedStep[] {
  const steps = new Map<Creature, RecordedStep>();
  for (const { holder, values } of writes.filter(isValuesWrite)) {
    const value = values.find(({ path }) => path === fallFlag.path);
    const [actor, after] = [value && creatureAt(holder), parseRecord(value?.to)];
    if (actor && after) steps.set(actor, { actor, before: parseRecord(value?.from), ...steps.get(actor), after });
  }
  return [...steps.values()];
}

/** The UUIDs of the creatures that have a step in these writes, and have been deleted since. */
export const deletedCreaturesIn = (writes: Write[]): string[] =>
  writes
    .filter(isValuesWrite)
    .filter(({ holder, values }) => values.some(({ path }) => path === fallFlag.path) && !creatureAt(holder))
    .map(({ holder }) => holder);

/** The card with all that followed from a step. */
export function cardOfStep(id: string | undefined): Message5e | undefined {
  const isOfStep = (card: Message5e): boolean =>
    !!card.author?.isGM &&
    !!consequenceFlag.get(card)?.writes.includes(id ?? "") &&
    stepsIn(writesOn(card)).some(({ after }) => after.id === id);
  return id ? game.messages.contents.findLast(isOfStep) : undefined;
}
