// Undoing a step of a fall after more has happened. Healing is kept. Death saves and whatever else came only of the fall
// go with it. Later damage has to be undone first.
import { HP_PATH, TALLY_PATHS } from "../../dnd5e/death";
import { creatureAt, type Creature, type Message5e } from "../../dnd5e/documents";
import { parseJSON } from "../../foundry/flags";
import { refuse } from "../../foundry/notify";
import { summaryOfCard } from "../cards/card";
import { consequencesAfter } from "../consequences/finding";
import { extendUndo } from "../consequences/undo-extensions";
import { statusWrite } from "../consequences/writes/creature";
import { isSame, type Write } from "../consequences/writes/kind";
import { isValuesWrite, storedAt, valuesWrite, type ValueChange } from "../consequences/writes/values";
import { AT_DEATHS_DOOR, UP, type Fall } from "./account";
import { recordFlag, recordOf, recordSchema, savedInFlag, sheetTallyFor, type FallRecord } from "./record";

/** One creature's record before and after a consequence. */
export interface RecordedStep {
  actor: Creature;
  before: FallRecord | undefined;
  after: FallRecord;
}

/** The causes of steps that would have happened without the fall too. */
const INDEPENDENT_CAUSES = ["damage", "die", "rise"];

const FALL_STATUSES = ["dead", "stable", "unconscious", AT_DEATHS_DOOR];
const FALL_PATHS: string[] = [recordFlag.path, savedInFlag.path, ...Object.values(TALLY_PATHS)];

function parseRecord(text: unknown): FallRecord | undefined {
  const record = parseJSON(text);
  return recordSchema.fits(record) ? record : undefined;
}

export function stepsIn(writes: Write[]): RecordedStep[] {
  const steps = new Map<Creature, RecordedStep>();
  for (const { holder, values } of writes.filter(isValuesWrite)) {
    const value = values.find(({ path }) => path === recordFlag.path);
    const [actor, after] = [value && creatureAt(holder), parseRecord(value?.to)];
    if (actor && after) steps.set(actor, { actor, before: parseRecord(value?.from), ...steps.get(actor), after });
  }
  return [...steps.values()];
}

const isTheFall = ({ after }: RecordedStep): boolean => after.id === after.fellIn;

/** The fall takes every step that came of it along. Any other step takes the riders that were applied straight after. */
function dependentsOf(card: Message5e, step: RecordedStep): Message5e[] {
  const dependents: Message5e[] = [];
  for (const later of consequencesAfter(card)) {
    const next = stepsIn(later.writes).find(({ actor }) => actor === step.actor)?.after;
    if (!next) continue;
    if (!isTheFall(step) && !next.hit) break;
    if (next.fellIn !== step.after.fellIn || INDEPENDENT_CAUSES.includes(next.cause))
      refuse("falling.undoLaterFirst", { card: summaryOfCard(later.card) });
    dependents.push(later.card);
  }
  return dependents;
}

/** A fall without one of its steps. The tally goes back by the difference. */
function withoutStep(now: Fall, before: Fall, after: Fall): Fall {
  const reverted = <Key extends keyof Fall>(key: Key): Fall[Key] => (before[key] === after[key] ? now : before)[key];
  return {
    ...now,
    successes: Math.max(0, now.successes - after.successes + before.successes),
    failures: Math.max(0, now.failures - after.failures + before.failures),
    doorDC: now.doorDC === after.doorDC ? before.doorDC : now.doorDC,
    atDoor: reverted("atDoor"),
    wounded: reverted("wounded"),
  };
}

/** The record that undoing a step should leave, where other steps have been stored since. */
function recordWithout(step: RecordedStep, now: FallRecord): FallRecord | undefined {
  const { actor, before, after } = step;
  const earlier = before?.fall ?? UP;
  const isSameFall = now.fellIn === after.fellIn && after.fall.phase !== "up";
  if (isSameFall && now.fall.phase === "up") {
    // Only failures that outlast healing are left to take back.
    const failures = isTheFall(step) ? earlier.failures : withoutStep(now.fall, earlier, after.fall).failures;
    return { ...now, fall: { ...now.fall, failures: Math.min(failures, now.fall.failures) } };
  }
  if (isSameFall && now.fall.phase === after.fall.phase) {
    if (earlier.phase === after.fall.phase) return { ...now, fall: withoutStep(now.fall, earlier, after.fall) };
    if (before || isTheFall(step)) return before && { ...before, secret: now.secret };
  }
  return refuse("undo.changed", { name: actor.name });
}

/** Replaces what a step wrote about the fall with a write that leads from the wanted record to the present one. */
function restate(writes: Write[], step: RecordedStep): Write[] {
  const { actor, after } = step;
  const now = recordOf(actor);
  if (!now || storedAt(actor, recordFlag.path) === recordFlag.encode(after)) return writes;
  const wanted = recordWithout(step, now);
  const values = { ...sheetTallyFor(wanted), [recordFlag.path]: recordFlag.encode(wanted) };
  if (isTheFall(step)) values[savedInFlag.path] = undefined;

  // The hit point that enduring left is not healing, so it is not kept.
  const withEndurance = (value: ValueChange): ValueChange =>
    value.path === HP_PATH && now.cause === "endure" ? { ...value, to: 1 } : value;
  // A creature that is up again gets none of the statuses back that the step took off.
  const removals = FALL_STATUSES.map((id) => statusWrite({ actor: actor.uuid, id, active: false }));
  const isStale = (write: Write): boolean => now.fall.phase === "up" && removals.some((each) => isSame(each, write));
  const kept = writes
    .filter((write) => !isStale(write))
    .map((write) => {
      if (!isValuesWrite(write) || write.holder !== actor.uuid) return write;
      return { ...write, values: write.values.filter(({ path }) => !FALL_PATHS.includes(path)).map(withEndurance) };
    });
  const restated = Object.entries(values).map(([path, from]) => ({ path, from, to: storedAt(actor, path) }));
  return [valuesWrite({ holder: actor.uuid, values: restated }), ...kept];
}

extendUndo({
  dependents: ({ card }, writes) => stepsIn(writes).flatMap((step) => dependentsOf(card, step)),
  revise: (writes) => stepsIn(writes).reduce(restate, writes),
});
