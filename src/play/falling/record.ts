// A creature's fall as its actor stores it. Each step is one write, together with whatever caused it.
import { deathLimits, HP_PATH, rollsDeathSaves, TALLY_PATHS } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import type { Changes } from "../../foundry/module";
import { isOn } from "../../rulebook/rule";
import type { RuleId } from "../../rulebook/rule";
import { step, UP, type Body, type Fall, type FallEvent, type Phase, type Step, type Tally } from "./account";
import * as s from "../../foundry/schema";

export interface FallRecord extends Step {
  /** Differs on every write, so that each is heard. */
  id: string;
  cause: FallEvent["type"] | "rewrite";
  /** The tally is the one in here, and the sheet's is blank. */
  secret: boolean;
  /** Whether it lay prone before it fell. */
  wasProne: boolean;
  /** The id of the message with the roll that caused this step. */
  roll?: string;
}

const RULES: RuleId[] = ["non-lethal", "secret-death-saves", "lingering-injuries", "deaths-door"];

/** JSON text: dnd5e 6 would list any number or boolean that a death save changes on the roll's card. */
export const recordFlag = new Flag("fall", s.string());

/** Whether some rule about falling to 0 is on, so that the book's side of it is kept too. */
export const isAccountKept = (): boolean => RULES.some(isOn);

export const savesAreSecret = (): boolean => isOn("secret-death-saves");

export function recordOf(actor: Creature): FallRecord | undefined {
  try {
    const record = JSON.parse(recordFlag.get(actor) ?? "null") as FallRecord | null;
    return record?.fall && Array.isArray(record.news) ? record : undefined;
  } catch {
    return undefined;
  }
}

export function sheetTally(actor: Creature): Tally {
  const { success, failure } = actor.system.attributes.death;
  return { successes: success || 0, failures: failure || 0 };
}

function tallyOf(actor: Creature, record = recordOf(actor)): Tally {
  return record?.secret ? { successes: record.fall.successes, failures: record.fall.failures } : sheetTally(actor);
}

/** The phase that hit points, statuses and tally show, whatever was recorded. */
export function shownPhase(actor: Creature): Phase {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (actor.statuses.has("dead")) return "dead";
  // A sheet that nobody has filled in has no hit points to lose.
  if (value > 0 || !effectiveMax) return "up";
  if (actor.statuses.has("stable")) return "stable";
  return rollsDeathSaves(actor) && tallyOf(actor).failures < deathLimits(actor).failures ? "dying" : "dead";
}

/** Where a creature stands, with its true tally. At 0 the record decides, as the statuses follow it a moment later. */
export function fallOf(actor: Creature): Fall {
  const record = recordOf(actor);
  const isRecorded = record && record.fall.phase !== "up" && actor.system.attributes.hp.value <= 0 && isAccountKept();
  const fall = isRecorded ? record.fall : { ...UP, phase: shownPhase(actor) };
  return fall.phase === "up" ? fall : { ...fall, ...tallyOf(actor, record) };
}

const bodyOf = (actor: Creature): Body => ({
  maxHP: actor.system.attributes.hp.effectiveMax,
  rollsSaves: rollsDeathSaves(actor),
  mayStand: actor.type === "character" && isOn("deaths-door"),
  limits: deathLimits(actor),
});

/** The changes that store a step. */
function recording(actor: Creature, { fall, news }: Step, cause: FallRecord["cause"], roll?: string): Changes {
  const secret = savesAreSecret();
  const wasProne = news.includes("fell") ? actor.statuses.has("prone") : !!recordOf(actor)?.wasProne;
  const record: FallRecord = { id: foundry.utils.randomID(), fall, news, cause, secret, wasProne, roll };
  return {
    [TALLY_PATHS.successes]: secret ? 0 : fall.successes,
    [TALLY_PATHS.failures]: secret ? 0 : fall.failures,
    ...(news.includes("woke") && { [HP_PATH]: 1 }),
    ...(isAccountKept() ? { [recordFlag.path]: JSON.stringify(record) } : recordFlag.change(actor, undefined)),
  };
}

/** What an event would do, and the changes that store it: none if it does nothing. */
export function plan(actor: Creature, event: FallEvent, roll?: string): Step & { changes: Changes } {
  const before = fallOf(actor);
  const next = step(before, event, bodyOf(actor));
  return { ...next, changes: next.fall === before ? {} : recording(actor, next, event.type, roll) };
}

/** Stores an event in one write with `more`. For an owner of the creature. */
export async function advance(actor: Creature, event: FallEvent, more: Changes = {}): Promise<Step> {
  const { changes, ...next } = plan(actor, event);
  if (Object.keys({ ...changes, ...more }).length) await actor.update({ ...changes, ...more });
  return next;
}

/** Stores a fall again, which moves its tally to where it now belongs: the sheet or the secret record. */
export async function rewrite(actor: Creature, fall = fallOf(actor)): Promise<void> {
  await actor.update(recording(actor, { fall, news: [] }, "rewrite"));
}
