// Undoes a step of a fall after more has happened. Later healing is kept. Death saves and anything else that only
// happened because of the fall are undone with it. Later damage has to be undone first.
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
import { deletedCreaturesIn, fallStepsIn, type RecordedStep } from "./recorded-steps";
import { DEATHS_DOOR_STATUS, DOWNED_STATUS, NO_FALL, type Fall } from "./state-machine";
import { isDeletion } from "./statuses";

/** Steps with these causes would have happened without the fall too. */
const INDEPENDENT_CAUSES = ["damage", "die", "rise"];

const FALL_STATUSES = ["dead", "stable", "unconscious", DEATHS_DOOR_STATUS, DOWNED_STATUS];
const FALL_PATHS: string[] = [fallFlag.path, savedInFlag.path, ...Object.values(TALLY_PATHS)];

/** Returns true for the fall itself, and for damage that made a stable creature start dying again. */
const startsDying = ({ before, after }: RecordedStep): boolean =>
  after.id === after.fellIn || (before?.fall.phase === "stable" && after.fall.phase === "dying");

/** Returns true if the step woke up a creature that was not dead. */
const isWaking = ({ before, after }: RecordedStep): boolean =>
  after.news.includes("woke") || (after.news.includes("rose") && before?.fall.phase !== "dead");

/** Riders are undone with their hit. Undoing a save to stay upright also undoes the riders that raised its DC. */
const isRiderOf = ({ after }: RecordedStep, next: FallRecord): boolean =>
  !!next.hit && (after.cause === "stand" ? next.hit.felled : next.hitId === after.hitId);

function dependentsOf(card: Message5e, step: RecordedStep): Message5e[] {
  if (currentFormOf(step.actor) !== step.actor) refuse("falling.revertFirst", { name: step.actor.name });
  return consequencesAfter(card).flatMap((later) => {
    const next = fallStepsIn(later.writes).find(({ actor }) => actor === step.actor)?.after;
    if (!next || !(startsDying(step) || isRiderOf(step, next))) return [];
    if (next.fellIn !== step.after.fellIn || INDEPENDENT_CAUSES.includes(next.cause))
      refuse("falling.undoLaterFirst", { card: summaryOfCard(later.card) });
    return later.card;
  });
}

/** Returns a fall without one of its steps. The death saves are reverted by their difference. */
function withoutStep(actor: Creature, now: Fall, before: Fall, after: Fall): Fall {
  const failures = Math.max(0, now.failures - after.failures + before.failures);
  return {
    ...now,
    failures,
    successes: Math.max(0, now.successes - after.successes + before.successes),
    deficit:
      now.deficit === undefined ? undefined : Math.max(0, now.deficit - (after.deficit ?? 0) + (before.deficit ?? 0)),
    doorDC: now.doorDC === after.doorDC ? before.doorDC : now.doorDC,
    atDoor: before.atDoor === after.atDoor ? now.atDoor : before.atDoor,
    wounded: before.wounded || (now.wounded && failures >= (dyingOptionsOf(actor).woundedAt ?? 0)),
  };
}

/** Returns the record that undoing a step should leave if more has happened since. */
function recordWithout(step: RecordedStep, now: FallRecord): FallRecord | undefined {
  const { actor, before, after } = step;
  const earlier = before?.fall ?? NO_FALL;
  const isSameFall = now.fellIn === after.fellIn && (after.fall.phase !== "up" || isWaking(step));
  if (isSameFall && now.fall.phase === "up") {
    // Only failures that are kept after healing are left to revert.
    const { failures } = startsDying(step) ? earlier : withoutStep(actor, now.fall, earlier, after.fall);
    return { ...now, fall: { ...now.fall, failures: Math.min(failures, now.fall.failures) } };
  }
  if (isSameFall && now.fall.phase === after.fall.phase) {
    if (earlier.phase === after.fall.phase) return { ...now, fall: withoutStep(actor, now.fall, earlier, after.fall) };
    if (before || startsDying(step)) return before && { ...before, secret: now.secret };
  }
  return refuse("undo.changed", { name: actor.name });
}

/**
 * Hit points are reverted by their difference, up to the maximum. Temporary hit points do not stack with newer ones.
 */
function reviseHitPoints(actor: Creature, now: FallRecord, value: ValueChange): ValueChange {
  if (value.path === TEMP_HP_PATH) return { ...value, range: undefined, isMinor: true };
  if (value.path !== HP_PATH) return value;
  // The 1 hit point from an endurance feature is not healing, so it is not kept.
  const to = now.cause === "endure" ? 1 : value.to;
  return { ...value, to, range: { min: 0, max: actor.system.attributes.hp.effectiveMax } };
}

/** Returns true if reverting a write would give a recovered creature a dying status, or a second concentration. */
function isOutdated(actor: Creature, write: Write): boolean {
  const removals = FALL_STATUSES.map((id) => statusWrite({ actor: actor.uuid, id, active: false }));
  return removals.some((each) => isSame(each, write)) || (isDeletion(write) && actor.effects.some(isConcentration));
}

/**
 * Replaces a step's writes to the fall with one write, whose inverse leads from the current record to the wanted one.
 */
function reviseWrites(writes: Write[], step: RecordedStep): Write[] {
  const { actor, after } = step;
  // If no dying rule is on, the record may have been removed, and the sheet has the current state.
  const now = fallRecordOf(actor) ?? { ...after, fall: fallOf(actor) };
  const own = writes.filter(isValuesWrite).filter(({ holder }) => holder === actor.uuid);
  const wokeWith = own.flatMap(({ values }) => values).find(({ path }) => path === HP_PATH)?.to;
  const isHealedSinceWaking = isWaking(step) && actor.system.attributes.hp.value > Number(wokeWith);
  if (storedAt(actor, fallFlag.path) === fallFlag.encode(after) && !isHealedSinceWaking) return writes;
  const wanted = recordWithout(step, now);
  const values = { ...sheetTallyFor(wanted), [fallFlag.path]: fallFlag.encode(wanted) };
  if (startsDying(step)) values[savedInFlag.path] = undefined;
  const revised = Object.entries(values).map(([path, from]) => ({ path, from, to: storedAt(actor, path) }));

  const kept = writes.flatMap((write) => {
    if (now.fall.phase === "up" && isOutdated(actor, write)) return [];
    if (!isValuesWrite(write) || write.holder !== actor.uuid) return write;
    const others = write.values.filter(({ path }) => !FALL_PATHS.includes(path));
    return { ...write, values: others.map((value) => reviseHitPoints(actor, now, value)) };
  });
  const endurance = now.cause === "endure" && startsDying(step) ? spendingOfEndurance(actor) : [];
  return [valuesWrite({ holder: actor.uuid, values: revised }), ...kept, ...endurance];
}

/** If several creatures share a card, those that still exist can be restored. */
function withoutDeletedCreatures(writes: Write[]): Write[] {
  const deleted = fallStepsIn(writes).length ? deletedCreaturesIn(writes) : [];
  return writes.filter((write) => !Object.values(write).some((part) => deleted.includes(part)));
}

extendUndo({
  dependents: ({ card }, writes) => fallStepsIn(writes).flatMap((step) => dependentsOf(card, step)),
  revise: (writes) => fallStepsIn(writes).reduce(reviseWrites, withoutDeletedCreatures(writes)),
});
