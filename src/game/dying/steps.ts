// What follows from a step: one consequence, with its marks, its card and whatever the rules add.
import { Consequence } from "../../core/consequences/consequence";
import type { ValueChange } from "../../core/consequences/writes/values";
import { GameEvent } from "../../core/events";
import { deathWardOn, HP_PATH, TEMP_HP_PATH, TEMP_MAX_PATH } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { originalOf } from "../../dnd5e/transformation";
import { toggleHudEffect } from "../actions/planned-statuses";
import { planFallCard } from "./card";
import { offerEndurance } from "./endurance";
import { appliesDyingRules, dyingRules } from "./options";
import { followedWrite, waitingSteps, type StoredStep } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, hitsFlag, recordAfter, valuesOf, type FallRecord } from "./record";
import { cardOfStep } from "./recorded-steps";
import type { IncomingDamage } from "./recording";
import type { Fall, FallEvent } from "./state-machine";
import { planResumedConcentration, planStatuses } from "./statuses";
import { endSpentShape } from "./transformation";

/** Listening to any of these keeps the book's side of falling to 0. */
export const fallSteps = {
  /** On the client that applies the damage, before anything is stored. */
  blow: new GameEvent<[blow: IncomingDamage]>(dyingRules, ({ actor }) => actor),
  /**
   * What follows from a step is being planned: by the active GM or, with none online, by whoever caused it. What a rule
   * adds is undone with it. The step may not be stored yet, so go by the record.
   */
  planned: new GameEvent<[actor: Creature, record: FallRecord, consequence: Consequence]>(dyingRules, (actor) => actor),
  /** On the same client, once the step is stored and shown. It runs in line with the requests, and has their limits. */
  changed: new GameEvent<[actor: Creature, record: FallRecord]>(dyingRules, (actor) => actor),
};

/** For the questions that a rule has put to a creature, in whichever shape. */
export const isAbout =
  (actor: Creature, record?: FallRecord) =>
  (_data: unknown, uuid: string | undefined): boolean =>
    !!uuid && [actor.uuid, originalOf(actor).uuid, record?.formerly].includes(uuid);

function planEffectsOfStep(consequence: Consequence, actor: Creature, record: FallRecord, latest = record.fall): void {
  const ward = record.news.includes("warded") && deathWardOn(actor);
  if (ward) consequence.delete(ward);
  planStatuses(consequence, actor, latest);
  fallSteps.planned.emit(actor, record, consequence);
  planFallCard(consequence, actor, record);
  offerEndurance(actor, record, consequence);
  consequence.afterCommit(() => fallSteps.changed.run(actor, record));
}

/** Hit points and the record of the fall are stored together, or the update would be taken for a new step. */
export const WITH_FALL = { storedWith: [HP_PATH, fallFlag.path] };

const plannedSteps = new WeakMap<Consequence, Map<Creature, FallRecord>>();

/** Where a creature will stand after the steps that a consequence has planned so far. */
export const fallAfter = (consequence: Consequence, actor: Creature): Fall =>
  plannedSteps.get(consequence)?.get(actor)?.fall ?? fallOf(actor);

/** Plans an event and all that follows from it. Returns the step, or undefined if the event does nothing. */
export function planFallStep(
  consequence: Consequence,
  actor: Creature,
  event: FallEvent,
  before = fallAfter(consequence, actor),
): FallRecord | undefined {
  const record = recordAfter(actor, event, before);
  if (!record) return undefined;
  const steps = plannedSteps.get(consequence) ?? new Map<Creature, FallRecord>();
  const earlier = steps.get(actor);
  if (earlier && record.fellIn !== record.id)
    Object.assign(record, { fellIn: earlier.fellIn, wasProne: earlier.wasProne });
  plannedSteps.set(consequence, steps.set(actor, record));
  consequence.update(actor, valuesOf(actor, record), WITH_FALL);
  if (appliesDyingRules(actor)) planEffectsOfStep(consequence, actor, record);
  else planStatuses(consequence, actor, record.fall);
  if (record.news.includes("lostShape")) consequence.afterCommit(() => endSpentShape(actor));
  return record;
}

/** For a creature that turns out not to have gone down: it is on its feet if it was, and still concentrates. */
export function planStayingUpright(consequence: Consequence, actor: Creature): void {
  if (!fallRecordOf(actor)?.wasProne) toggleHudEffect(consequence, actor, "prone", false);
  planResumedConcentration(consequence, cardOfStep(fallRecordOf(actor)?.fellIn));
}

/** Undo gives hit points back by their difference. */
function undoable(value: ValueChange): ValueChange {
  if (value.path === HP_PATH || value.path === TEMP_HP_PATH) return { ...value, range: { min: 0 } };
  return { ...value, isMinor: value.path === TEMP_MAX_PATH || value.path === hitsFlag.path };
}

/** Another module may have left the creature its hit points, later in the same write. */
const wasAverted = (actor: Creature, { id, cause, fall }: FallRecord): boolean =>
  cause === "damage" && fall.phase !== "up" && fallRecordOf(actor)?.id === id && actor.system.attributes.hp.value > 0;

async function follow(actor: Creature, { record, values }: StoredStep): Promise<void> {
  const consequence = new Consequence(undefined, { name: "fall" });
  if (wasAverted(actor, record)) {
    for (const { path, from } of values)
      if (!path.startsWith("system.attributes.hp")) consequence.update(actor, { [path]: from });
  } else {
    consequence.recordExisting(actor, values.map(undoable));
    // A later step may have been stored meanwhile.
    planEffectsOfStep(consequence, actor, record, fallRecordOf(actor)?.fall);
  }
  await consequence.write(followedWrite({ actor: actor.uuid, id: record.id })).commit();
}

/** In line with the requests. */
export async function followWaitingSteps(actor: Creature): Promise<void> {
  for (const stored of waitingSteps(actor)) await follow(actor, stored);
}
