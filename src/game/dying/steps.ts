// Each step of a fall becomes one consequence, with its statuses, its card and whatever the rules add.
import { Consequence } from "../../core/consequences/consequence";
import type { ValueChange } from "../../core/consequences/writes/values";
import { GameEvent } from "../../core/events";
import { deathWardOn, HP_PATH, TEMP_HP_PATH, TEMP_MAX_PATH } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import { toggleHudEffect } from "../actions/planned-statuses";
import { planFallCard } from "./card";
import { planEnduranceCard } from "./endurance";
import { dyingRules, usesDyingRules } from "./options";
import { pendingSteps, processedWrite, type StoredStep } from "./pending-steps";
import { fallFlag, fallOf, type FallRecord, fallRecordOf, hitsFlag, recordAfter, valuesOf } from "./record";
import { cardOfStep } from "./recorded-steps";
import type { IncomingDamage } from "./recording";
import { revertSpentForm } from "./reverting";
import type { Fall, FallEvent } from "./state-machine";
import { planResumedConcentration, planStatuses } from "./statuses";

/** While a rule listens to these events, the module also applies the standard rules for 0 hit points. */
export const fallSteps = {
  /** Emitted on the client that applies the damage, before anything is stored. */
  blow: new GameEvent<[blow: IncomingDamage]>(dyingRules, ({ actor }) => actor),
  /**
   * Emitted while a step's consequence is planned, for the active GM or else the user who caused it. What a rule adds
   * is undone with the step. The step may not be stored yet, so read the record and not the actor.
   */
  planned: new GameEvent<[actor: Creature, record: FallRecord, consequence: Consequence]>(dyingRules, (actor) => actor),
  /** Runs in the request queue of the same client, after the consequence is committed. */
  changed: new GameEvent<[actor: Creature, record: FallRecord]>(dyingRules, (actor) => actor),
};

/** Returns a matcher for the roll requests that were made to a creature in any of its forms. */
export const rollRequestsOf =
  (actor: Creature, record?: FallRecord) =>
  (_data: unknown, uuid: string | undefined): boolean =>
    !!uuid && [actor.uuid, originalOf(actor).uuid, record?.formerly].includes(uuid);

function planEffectsOfStep(consequence: Consequence, actor: Creature, record: FallRecord, latest = record.fall): void {
  const ward = record.news.includes("warded") && deathWardOn(actor);
  if (ward) consequence.delete(ward);
  planStatuses(consequence, actor, latest);
  fallSteps.planned.emit(actor, record, consequence);
  planFallCard(consequence, actor, record);
  planEnduranceCard(actor, record, consequence);
  consequence.afterCommit(() => fallSteps.changed.run(actor, record));
}

/** Hit points and the fall's record must be stored in one update, or the update would be taken for a new step. */
export const STORED_WITH_FALL = { storedWith: [HP_PATH, fallFlag.path] };

const plannedSteps = new WeakMap<Consequence, Map<Creature, FallRecord>>();

export const plannedFallOf = (consequence: Consequence, actor: Creature): Fall =>
  plannedSteps.get(consequence)?.get(actor)?.fall ?? fallOf(actor);

/** Plans an event and everything that follows from it. Returns undefined if the event changes nothing. */
export function planFallStep(
  consequence: Consequence,
  actor: Creature,
  event: FallEvent,
  before = plannedFallOf(consequence, actor),
): FallRecord | undefined {
  const record = recordAfter(actor, event, before);
  if (!record) return undefined;
  const steps = plannedSteps.get(consequence) ?? new Map<Creature, FallRecord>();
  const earlier = steps.get(actor);
  if (earlier && record.fellIn !== record.id)
    Object.assign(record, { fellIn: earlier.fellIn, wasProne: earlier.wasProne });
  plannedSteps.set(consequence, steps.set(actor, record));
  consequence.update(actor, valuesOf(actor, record), STORED_WITH_FALL);
  if (usesDyingRules(actor)) planEffectsOfStep(consequence, actor, record);
  else planStatuses(consequence, actor, record.fall);
  if (record.news.includes("lostShape")) consequence.afterCommit(() => revertSpentForm(actor));
  return record;
}

/** Removes Prone and restores concentration, for a creature that turns out not to have gone down. */
export function planStayingUpright(consequence: Consequence, actor: Creature): void {
  if (!fallRecordOf(actor)?.wasProne) toggleHudEffect(consequence, actor, "prone", false);
  planResumedConcentration(consequence, cardOfStep(fallRecordOf(actor)?.fellIn));
}

/** Undo restores hit points by their difference. */
function undoable(value: ValueChange): ValueChange {
  if (value.path === HP_PATH || value.path === TEMP_HP_PATH) return { ...value, range: { min: 0 } };
  return { ...value, isMinor: value.path === TEMP_MAX_PATH || value.path === hitsFlag.path };
}

/** Another module may have changed the same update later, so that the creature kept its hit points. */
const wasAverted = (actor: Creature, { id, cause, fall }: FallRecord): boolean =>
  cause === "damage" && fall.phase !== "up" && fallRecordOf(actor)?.id === id && actor.system.attributes.hp.value > 0;

async function processStep(actor: Creature, { record, values }: StoredStep): Promise<void> {
  const consequence = new Consequence(undefined, { name: "fall" });
  if (wasAverted(actor, record)) {
    for (const { path, from } of values)
      if (!path.startsWith("system.attributes.hp")) consequence.update(actor, { [path]: from });
  } else {
    consequence.recordExisting(actor, values.map(undoable));
    // A later step may have been stored in the meantime.
    planEffectsOfStep(consequence, actor, record, fallRecordOf(actor)?.fall);
  }
  await consequence.write(processedWrite({ actor: actor.uuid, id: record.id })).commit();
}

export async function processPendingSteps(actor: Creature): Promise<void> {
  for (const stored of pendingSteps(actor)) await processStep(actor, stored);
}
