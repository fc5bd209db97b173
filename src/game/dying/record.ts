// A creature's fall as its actor stores it.
import { deathLimits, deathWardOn, hasFormHitPoints, HP_PATH, rollsDeathSaves, TALLY_PATHS } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { ownerIds } from "../../foundry/messages";
import type { Changes } from "../../foundry/module";
import * as s from "../../foundry/schema";
import { currentTurn } from "../combat/turn-record";
import { nameAndAudienceOf, nameOf } from "../creatures/names";
import { appliesDyingRules, dyingOptionsOf } from "./options";
import {
  NEWS,
  nextFallStep,
  PHASES,
  SAVE_RESULTS,
  UP,
  type Body,
  type Fall,
  type FallEvent,
  type FallStep,
  type Phase,
  type Tally,
} from "./state-machine";

export const recordSchema = s.object({
  /** Differs on every step. */
  id: s.string(),
  fall: s.object({
    phase: s.oneOf(...PHASES),
    successes: s.number(),
    failures: s.number(),
    knockedOut: s.boolean(),
    doorDC: s.number(),
    atDoor: s.boolean(),
    wounded: s.boolean(),
  }),
  news: s.list(s.oneOf(...NEWS)),
  /** The type of the event, or "rewrite" for the same fall stored again. */
  cause: s.string(),
  /** How the death save went that caused this step. */
  saved: s.optional(s.oneOf(...SAVE_RESULTS)),
  /** The tally is the one in here, and the sheet's is blank. */
  secret: s.boolean(),
  /** Whether it lay prone before it fell. */
  wasProne: s.boolean(),
  /** The id of the message with the roll that caused this step, on which the system tells its outcome. */
  roll: s.optional(s.string()),
  /** The damage that has taken it to 0, until anything else happens. */
  blow: s.optional(
    s.object({
      amount: s.number(),
      excess: s.number(),
      isGuess: s.optional(s.boolean()),
      card: s.optional(s.string()),
    }),
  ),
  /** The id of the hit whose damage caused this step. */
  hitId: s.optional(s.string()),
  /** On a step that adds a rider to a hit: the damage of the whole hit, and whether that hit took it to 0. */
  hit: s.optional(s.object({ amount: s.number(), felled: s.boolean() })),
  /** The id of the step that took it to 0. */
  fellIn: s.optional(s.string()),
  /** The UUID that it had in the shape from which this fall comes. */
  formerly: s.optional(s.string()),
});

export type FallRecord = s.Infer<typeof recordSchema>;

/** As text: dnd5e 6 would list any number or boolean that a death save changes on the roll's card. */
export const fallFlag = new Flag("fall", recordSchema, { asText: true, ofBody: true });

/** The turn in which it last made a death save. */
export const savedInFlag = new Flag("deathSaveTurn", s.string());

const hitSchema = s.object({
  id: s.string(),
  /** The damage so far, after resistances. */
  amount: s.number(),
  critical: s.boolean(),
  knockOut: s.boolean(),
  hasWeaponDamage: s.boolean(),
  /** Set once it has left the creature at 0 hit points. `fellIn` is the record's at that time. */
  atZero: s.optional(
    s.object({ felled: s.boolean(), warded: s.boolean(), excess: s.number(), fellIn: s.optional(s.string()) }),
  ),
});

export type Hit = s.Infer<typeof hitSchema>;

/** The latest hits whose damage it has taken, oldest first, as more of each may still be applied. */
export const hitsFlag = new Flag("hitsTaken", s.list(hitSchema), { asText: true, ofBody: true, uncopied: true });

export const fallRecordOf = (actor: Creature): FallRecord | undefined => fallFlag.get(actor);

export function sheetTally(actor: Creature): Tally {
  const { success, failure } = actor.system.attributes.death;
  return { successes: success || 0, failures: failure || 0 };
}

function tallyOf(actor: Creature): Tally {
  const record = fallRecordOf(actor);
  return record?.secret ? { successes: record.fall.successes, failures: record.fall.failures } : sheetTally(actor);
}

/** The phase that hit points, statuses and tally show, whatever was recorded. */
export function shownPhase(actor: Creature): Phase {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (actor.statuses.has("dead")) return "dead";
  // A sheet that nobody has filled in has no hit points to lose.
  if (value > 0 || !effectiveMax || hasFormHitPoints(actor)) return "up";
  if (actor.statuses.has("stable")) return "stable";
  return rollsDeathSaves(actor) && tallyOf(actor).failures < deathLimits(actor).failures ? "dying" : "dead";
}

/** Where a creature stands, with its true tally. At 0 the record decides, as the statuses follow it a moment later. */
export function fallOf(actor: Creature): Fall {
  const recorded = fallRecordOf(actor)?.fall ?? UP;
  const isRecorded = recorded.phase !== "up" && actor.system.attributes.hp.value <= 0 && appliesDyingRules(actor);
  const fall = isRecorded ? recorded : { ...UP, phase: shownPhase(actor) };
  if (fall.phase !== "up") return { ...fall, ...tallyOf(actor) };
  return recorded.phase === "up" && dyingOptionsOf(actor).keepsFailures ? recorded : fall;
}

export const isDying = (actor: Creature): boolean => fallOf(actor).phase === "dying";

/** Like `nameAndAudienceOf`, for a card that shows that a creature is dying. Of one who stays upright, others have to notice. */
export const audienceOfFall = (
  actor: Creature,
  { atDoor }: Fall = fallOf(actor),
): ReturnType<typeof nameAndAudienceOf> =>
  atDoor ? { name: nameOf(actor, "owners"), whisper: ownerIds(actor) } : nameAndAudienceOf(actor);

const bodyOf = (actor: Creature): Body => ({
  ...dyingOptionsOf(actor),
  maxHP: actor.system.attributes.hp.effectiveMax,
  rollsSaves: rollsDeathSaves(actor),
  limits: deathLimits(actor),
  isWarded: !!deathWardOn(actor),
  isShape: hasFormHitPoints(actor),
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
  // A creature that has endured the hit has endured all of it.
  const cause = record.fall.phase === "up" && previous?.cause === "endure" ? previous.cause : record.cause;
  return { ...record, cause, blow, hit: { amount, felled } };
}

/** What an event would make of a fall; undefined if it does nothing. */
export function recordAfter(actor: Creature, event: FallEvent, before = fallOf(actor)): FallRecord | undefined {
  const next = nextFallStep(before, event, bodyOf(actor));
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

/** The tally that the sheet holds beside a record, by dotted paths. */
export function sheetTallyFor(record: FallRecord | undefined): Changes {
  const shown = !record || record.secret || record.fall.phase === "up" ? UP : record.fall;
  return { [TALLY_PATHS.successes]: shown.successes, [TALLY_PATHS.failures]: shown.failures };
}

/** The values that store a step, by dotted paths. Undefined stands for none. */
export function valuesOf(actor: Creature, record: FallRecord): Changes {
  const { news, cause } = record;
  return {
    ...sheetTallyFor(record),
    [fallFlag.path]: appliesDyingRules(actor) ? fallFlag.encode(record) : undefined,
    ...((news.includes("woke") || news.includes("warded")) && { [HP_PATH]: 1 }),
    ...(cause === "save" && { [savedInFlag.path]: currentTurn(actor) }),
  };
}
