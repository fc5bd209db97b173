// Undoing a step of a fall after more has happened. Healing is kept. Death saves and whatever else came only of the fall
// go with it. Later damage has to be undone first.
import { summaryOfCard } from "../../core/cards/card";
import { consequencesAfter } from "../../core/consequences/finding";
import { extendUndo } from "../../core/consequences/undo-extensions";
import { isSame, type Write } from "../../core/consequences/writes/kind";
import { isValuesWrite, storedAt, valuesWrite, type ValueChange } from "../../core/consequences/writes/values";
import { HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { isConcentration } from "../../dnd5e/effects";
import { currentFormOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { statusWrite } from "../actions/writes";
import { spendingOfEndurance } from "./endurance";
import { dyingOptionsOf } from "./options";
import { fallFlag, fallOf, fallRecordOf, savedInFlag, sheetTallyFor, type FallRecord } from "./record";
import { deletedCreaturesIn, stepsIn, type RecordedStep } from "./recorded-steps";
import { AT_DEATHS_DOOR, UP, type Fall } from "./state-machine";
import { isDeletion } from "./statuses";

/** The causes of steps that would have happened without the fall too. */
const INDEPENDENT_CAUSES = ["damage", "die", "rise"];

const FALL_STATUSES = ["dead", "stable", "unconscious", AT_DEATHS_DOOR];
const FALL_PATHS: string[] = [fallFlag.path, savedInFlag.path, ...Object.values(TALLY_PATHS)];

/** Whether the step is the fall itself, or the damage that made a stable creature dying again. */
const startsDying = ({ before, after }: RecordedStep): boolean =>
  after.id === after.fellIn || (before?.fall.phase === "stable" && after.fall.phase === "dying");

/** Whether the step brought a creature that was not dead back to its feet. */
const isWaking = ({ before, after }: RecordedStep): boolean =>
  after.news.includes("woke") || (after.news.includes("rose") && before?.fall.phase !== "dead");

/** A hit's later parts go with its first. A stand on Death's Door takes along the riders that were judged against it. */
const isRiderOf = ({ after }: RecordedStep, next: FallRecord): boolean =>
  !!next.hit && (after.cause === "stand" ? next.hit.felled : next.hitId === after.hitId);

function dependentsOf(card: Message5e, step: RecordedStep): Message5e[] {
  if (currentFormOf(step.actor) !== step.actor) refuse("falling.revertFirst", { name: step.actor.name });
  return consequencesAfter(card).flatMap((later) => {
    const next = stepsIn(later.writes).find(({ actor }) => actor === step.actor)?.after;
    if (!next || !(startsDying(step) || isRiderOf(step, next))) return [];
    if (next.fellIn !== step.after.fellIn || INDEPENDENT_CAUSES.includes(next.cause))
      refuse("falling.undoLaterFirst", { card: summaryOfCard(later.card) });
    return later.card;
  });
}

/** A fall without one of its steps. The tally goes back by the difference. */
function withoutStep(actor: Creature, now: Fall, before: Fall, after: Fall): Fall {
  const failures = Math.max(0, now.failures - after.failures + before.failures);
  return {
    ...now,
    failures,
    successes: Math.max(0, now.successes - after.successes + before.successes),
    doorDC: now.doorDC === after.doorDC ? before.doorDC : now.doorDC,
    atDoor: before.atDoor === after.atDoor ? now.atDoor : before.atDoor,
    wounded: before.wounded || (now.wounded && failures >= (dyingOptionsOf(actor).woundedAt ?? 0)),
  };
}

/** The record that undoing a step should leave, where more has happened since. */
function recordWithout(step: RecordedStep, now: FallRecord): FallRecord | undefined {
  const { actor, before, after } = step;
  const earlier = before?.fall ?? UP;
  const isSameFall = now.fellIn === after.fellIn && (after.fall.phase !== "up" || isWaking(step));
  if (isSameFall && now.fall.phase === "up") {
    // Only failures that outlast healing are left to take back.
    const { failures } = startsDying(step) ? earlier : withoutStep(actor, now.fall, earlier, after.fall);
    return { ...now, fall: { ...now.fall, failures: Math.min(failures, now.fall.failures) } };
  }
  if (isSameFall && now.fall.phase === after.fall.phase) {
    if (earlier.phase === after.fall.phase) return { ...now, fall: withoutStep(actor, now.fall, earlier, after.fall) };
    if (before || startsDying(step)) return before && { ...before, secret: now.secret };
  }
  return refuse("undo.changed", { name: actor.name });
}

/** Hit points go back by the difference, up to the maximum. Temporary ones do not stack with any gained since. */
function restateHitPoints(actor: Creature, now: FallRecord, value: ValueChange): ValueChange {
  if (value.path === TEMP_HP_PATH) return { ...value, range: undefined, isMinor: true };
  if (value.path !== HP_PATH) return value;
  // The hit point that enduring left is not healing, so it is not kept.
  const to = now.cause === "endure" ? 1 : value.to;
  return { ...value, to, range: { min: 0, max: actor.system.attributes.hp.effectiveMax } };
}

/** Whether reversing a write would give a creature that is up again a fall's status, or a second concentration. */
function isOutdated(actor: Creature, write: Write): boolean {
  const removals = FALL_STATUSES.map((id) => statusWrite({ actor: actor.uuid, id, active: false }));
  return removals.some((each) => isSame(each, write)) || (isDeletion(write) && actor.effects.some(isConcentration));
}

/** Replaces what a step wrote about the fall with a write that leads from the wanted record to the present one. */
function restate(writes: Write[], step: RecordedStep): Write[] {
  const { actor, after } = step;
  // With no dying rule on, the record may have been removed, and the sheet says how things stand.
  const now = fallRecordOf(actor) ?? { ...after, fall: fallOf(actor) };
  const own = writes.filter(isValuesWrite).filter(({ holder }) => holder === actor.uuid);
  const wokeWith = own.flatMap(({ values }) => values).find(({ path }) => path === HP_PATH)?.to;
  const isHealedSinceWaking = isWaking(step) && actor.system.attributes.hp.value > Number(wokeWith);
  if (storedAt(actor, fallFlag.path) === fallFlag.encode(after) && !isHealedSinceWaking) return writes;
  const wanted = recordWithout(step, now);
  const values = { ...sheetTallyFor(wanted), [fallFlag.path]: fallFlag.encode(wanted) };
  if (startsDying(step)) values[savedInFlag.path] = undefined;
  const restated = Object.entries(values).map(([path, from]) => ({ path, from, to: storedAt(actor, path) }));

  const kept = writes.flatMap((write) => {
    if (now.fall.phase === "up" && isOutdated(actor, write)) return [];
    if (!isValuesWrite(write) || write.holder !== actor.uuid) return write;
    const others = write.values.filter(({ path }) => !FALL_PATHS.includes(path));
    return { ...write, values: others.map((value) => restateHitPoints(actor, now, value)) };
  });
  const endurance = now.cause === "endure" && startsDying(step) ? spendingOfEndurance(actor) : [];
  return [valuesWrite({ holder: actor.uuid, values: restated }), ...kept, ...endurance];
}

/** Of several creatures that share a card, those that are left can still be brought back. */
function withoutDeletedCreatures(writes: Write[]): Write[] {
  const deleted = stepsIn(writes).length ? deletedCreaturesIn(writes) : [];
  return writes.filter((write) => !Object.values(write).some((part) => deleted.includes(part)));
}

extendUndo({
  dependents: ({ card }, writes) => stepsIn(writes).flatMap((step) => dependentsOf(card, step)),
  revise: (writes) => stepsIn(writes).reduce(restate, withoutDeletedCreatures(writes)),
});
