import { deathLimits, deathWardOn, hasFormHitPoints, HP_PATH, rollsDeathSaves, TALLY_PATHS } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { ownerIds } from "../../foundry/messages";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { currentTurn } from "../combat/turn-record";
import { nameAndAudienceOf, nameOf } from "../creatures/names";
import { dyingOptionsOf, usesDyingRules } from "./options";
import {
  nextFallStep,
  NO_FALL,
  OUTCOMES,
  PHASES,
  SAVE_RESULTS,
  type DyingTraits,
  type Fall,
  type FallEvent,
  type FallStep,
  type Phase,
  type Tally,
} from "./state-machine";

export const recordSchema = s.object({
  /** Each step has a new id. */
  id: s.string(),
  fall: s.object({
    phase: s.oneOf(...PHASES),
    successes: s.number(),
    failures: s.number(),
    knockedOut: s.boolean(),
    doorDC: s.number(),
    atDoor: s.boolean(),
    wounded: s.boolean(),
    deficit: s.optional(s.number()),
  }),
  news: s.list(s.oneOf(...OUTCOMES)),
  /** The type of the event, or "rewrite" if the same fall was stored again. */
  cause: s.string(),
  /** The result of the death save that caused this step. */
  saved: s.optional(s.oneOf(...SAVE_RESULTS)),
  /** The death saves are only stored in this record, and the sheet shows none. */
  secret: s.boolean(),
  /** The creature was prone before it fell. */
  wasProne: s.boolean(),
  /** The id of the roll's message, on which dnd5e already reports the outcome. */
  roll: s.optional(s.string()),
  /** The damage that reduced the creature to 0. It is only kept until the next step. */
  blow: s.optional(
    s.object({
      amount: s.number(),
      excess: s.number(),
      isGuess: s.optional(s.boolean()),
      card: s.optional(s.string()),
    }),
  ),
  /** The id of the hit that caused this step. */
  hitId: s.optional(s.string()),
  /** For a rider's step: the damage of the whole hit, and whether that hit reduced the creature to 0. */
  hit: s.optional(s.object({ amount: s.number(), felled: s.boolean() })),
  /** The id of the step that reduced the creature to 0. */
  fellIn: s.optional(s.string()),
  formerly: s.optional(s.string()),
});

export type FallRecord = s.Infer<typeof recordSchema>;

/** This is stored as text, because dnd5e 6 lists every changed number and boolean on a death save's card. */
export const fallFlag = new Flag("fall", recordSchema, { asText: true, staysOnForm: true });

export const savedInFlag = new Flag("deathSaveTurn", s.string());

const hitSchema = s.object({
  id: s.string(),
  amount: s.number(),
  critical: s.boolean(),
  knockOut: s.boolean(),
  hasWeaponDamage: s.boolean(),
  /** Set once the hit has left the creature at 0 hit points. `fellIn` is copied from the record at that time. */
  atZero: s.optional(
    s.object({ felled: s.boolean(), warded: s.boolean(), excess: s.number(), fellIn: s.optional(s.string()) }),
  ),
});

export type Hit = s.Infer<typeof hitSchema>;

/** The latest hits that the creature has taken, oldest first. Each may still get riders. */
export const hitsFlag = new Flag("hitsTaken", s.list(hitSchema), {
  asText: true,
  staysOnForm: true,
  removedFromDuplicates: true,
});

export const fallRecordOf = (actor: Creature): FallRecord | undefined => fallFlag.get(actor);

export function sheetTally(actor: Creature): Tally {
  const { success, failure } = actor.system.attributes.death;
  return { successes: success || 0, failures: failure || 0 };
}

function tallyOf(actor: Creature): Tally {
  const record = fallRecordOf(actor);
  return record?.secret ? { successes: record.fall.successes, failures: record.fall.failures } : sheetTally(actor);
}

/** Returns the phase that the actor's hit points, statuses and death saves show, ignoring the record. */
export function shownPhase(actor: Creature): Phase {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (actor.statuses.has("dead")) return "dead";
  // An actor whose hit points were never filled in counts as up.
  if (value > 0 || !effectiveMax || hasFormHitPoints(actor)) return "up";
  if (actor.statuses.has("stable")) return "stable";
  return rollsDeathSaves(actor) && tallyOf(actor).failures < deathLimits(actor).failures ? "dying" : "dead";
}

/** Returns the creature's dying state. At 0 hit points the record decides, because the statuses lag behind it. */
export function fallOf(actor: Creature): Fall {
  const recorded = fallRecordOf(actor)?.fall ?? NO_FALL;
  const isRecorded = recorded.phase !== "up" && actor.system.attributes.hp.value <= 0 && usesDyingRules(actor);
  const fall = isRecorded ? recorded : { ...NO_FALL, phase: shownPhase(actor) };
  if (fall.phase !== "up") return { ...fall, ...tallyOf(actor) };
  return recorded.phase === "up" && dyingOptionsOf(actor).keepsFailures ? recorded : fall;
}

export const isDying = (actor: Creature): boolean => fallOf(actor).phase === "dying";

/** Works like `nameAndAudienceOf`, but only the owners are told about a dying creature that is still upright. */
export const audienceOfFall = (
  actor: Creature,
  { atDoor }: Fall = fallOf(actor),
): ReturnType<typeof nameAndAudienceOf> =>
  atDoor ? { name: nameOf(actor, "owners"), whisper: ownerIds(actor) } : nameAndAudienceOf(actor);

const traitsOf = (actor: Creature): DyingTraits => ({
  ...dyingOptionsOf(actor),
  maxHP: actor.system.attributes.hp.effectiveMax,
  rollsSaves: rollsDeathSaves(actor),
  limits: deathLimits(actor),
  isWarded: !!deathWardOn(actor),
  isForm: hasFormHitPoints(actor),
});

export function recordFor(actor: Creature, { fall, news }: FallStep, cause: FallRecord["cause"]): FallRecord {
  const secret = dyingOptionsOf(actor).seenBy !== "everyone";
  const { wasProne = false, fellIn } = fallRecordOf(actor) ?? {};
  return { id: foundry.utils.randomID(), fall, news, cause, secret, wasProne, fellIn };
}

function withHit(
  record: FallRecord,
  { amount, excess, felled }: Extract<FallEvent, { type: "sameHit" }>,
  previous: FallRecord | undefined,
): FallRecord {
  const blow = felled && previous?.blow ? { amount, excess } : undefined;
  // A creature that has endured a hit has also endured its riders.
  const cause = record.fall.phase === "up" && previous?.cause === "endure" ? previous.cause : record.cause;
  return { ...record, cause, blow, hit: { amount, felled } };
}

/** Returns the record after an event, or undefined if the event changes nothing. */
export function recordAfter(actor: Creature, event: FallEvent, before = fallOf(actor)): FallRecord | undefined {
  const next = nextFallStep(before, event, traitsOf(actor));
  if (next.fall === before) return undefined;
  const record = recordFor(actor, next, event.type);
  if (event.type === "save") return { ...record, saved: event.result };
  if (event.type === "correct")
    return { ...record, blow: { amount: event.amount, excess: event.excess, isGuess: true } };
  if (event.type === "sameHit") return withHit(record, event, fallRecordOf(actor));
  if (event.type !== "damage" || before.phase !== "up") return record;
  const { amount, excess, isGuess, card } = event;
  return {
    ...record,
    blow: { amount, excess, isGuess, card },
    fellIn: record.id,
    wasProne: actor.statuses.has("prone"),
  };
}

/** Returns the death saves that the sheet should show for a record, by dotted path. */
export function sheetTallyFor(record: FallRecord | undefined): Changes {
  const shown = !record || record.secret || record.fall.phase === "up" ? NO_FALL : record.fall;
  return { [TALLY_PATHS.successes]: shown.successes, [TALLY_PATHS.failures]: shown.failures };
}

/** Returns the values that store a step, by dotted path. Undefined deletes a value. */
export function valuesOf(actor: Creature, record: FallRecord): Changes {
  const { news, cause } = record;
  return {
    ...sheetTallyFor(record),
    [fallFlag.path]: usesDyingRules(actor) ? fallFlag.encode(record) : undefined,
    ...((news.includes("woke") || news.includes("warded")) && { [HP_PATH]: 1 }),
    ...(cause === "save" && { [savedInFlag.path]: currentTurn(actor) }),
  };
}
