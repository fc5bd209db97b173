// The state machine for a fall: dropping to 0 hit points, death saves, stabilizing, dying and getting up. It works on
// plain values only.

export const PHASES = ["up", "dying", "stable", "dead"] as const;

export type Phase = (typeof PHASES)[number];

export interface Tally {
  successes: number;
  failures: number;
}

export interface Fall extends Tally {
  phase: Phase;
  /** The creature is stable because the damage was non-lethal. */
  knockedOut: boolean;
  /** The DC of the save to stay upright, which is the damage of the fall. It is 0 if no such save can be tried. */
  doorDC: number;
  /** The creature is dying but upright. */
  atDoor: boolean;
  /** The failures have reached `woundedAt` during this fall. */
  wounded: boolean;
  /** How far the hit points are below 0, if a rule counts that. */
  deficit?: number;
}

export interface DyingTraits {
  maxHP: number;
  /** A creature that rolls no death saves dies at 0 hit points. */
  rollsSaves: boolean;
  /** The creature may try a save to stay upright. */
  mayStand: boolean;
  /** The number of successes that stabilize, and of failures that kill. */
  limits: Tally;
  /** The number of failures that cause a wound. With 0, the fall itself does. */
  woundedAt?: number;
  /** Failures are kept when the creature is healed or stabilized. */
  keepsFailures?: boolean;
  /** Damage below 0 hit points is counted, and this much of it kills. */
  deadlyDeficit?: number;
  /** Death Ward will leave the creature at 1 hit point. */
  isWarded?: boolean;
  /** The actor is a form with its own hit points, which reverts at 0. */
  isForm?: boolean;
}

export const SAVE_RESULTS = ["critical", "success", "failure", "fumble"] as const;

export type SaveResult = (typeof SAVE_RESULTS)[number];

export type FallEvent =
  /** Damage that leaves 0 hit points. `excess` is what hit points and temporary hit points did not absorb. */
  | {
      type: "damage";
      amount: number;
      excess: number;
      critical?: boolean;
      knockOut?: boolean;
      isGuess?: boolean;
      card?: string;
    }
  /**
   * More damage from a hit that has already been counted at 0 hit points. `amount` and `excess` are for the whole hit,
   * and `felled` is true if this hit caused the fall.
   */
  | {
      type: "sameHit";
      amount: number;
      excess: number;
      added?: number;
      felled: boolean;
      turnsCritical?: boolean;
      knockOut?: boolean;
    }
  /** The GM gives the real damage of a fall whose damage was a guess. */
  | { type: "correct"; amount: number; excess: number }
  /** Healing that only makes up for some of the hit points below 0. */
  | { type: "mend"; amount: number }
  | { type: "save"; result: SaveResult }
  | { type: "tally"; tally: Partial<Tally> }
  /**
   * "endure" cancels a fall. "reopen" ends being stable or dead. "stand" and "collapse" start and end being upright.
   */
  | { type: "rise" | "endure" | "stabilise" | "die" | "reopen" | "stand" | "collapse" | "rest" };

export const OUTCOMES = [
  "warded",
  "lostShape",
  "fell",
  "knockedOut",
  "killedOutright",
  "hurt",
  "hurtBadly",
  "wounded",
  "stood",
  "stabilised",
  "died",
  "woke",
  "rose",
  "sameHit",
] as const;

export type Outcome = (typeof OUTCOMES)[number];

export interface FallStep {
  fall: Fall;
  /** What happened in this step, in order. */
  news: Outcome[];
}

export const DEATHS_DOOR_STATUS = "hrDeathsDoor";

/** The status of a creature that is down at 0 hit points but conscious. */
export const DOWNED_STATUS = "hrDowned";

const FAILURES_THAT_WOUND = 2;
export const SAVE_DC = 10;

export const NO_FALL: Fall = {
  phase: "up",
  successes: 0,
  failures: 0,
  knockedOut: false,
  doorDC: 0,
  atDoor: false,
  wounded: false,
};

/** `forced` is the outcome that a rule has given the roll. */
export function saveResult(total: number, natural: number, dc = SAVE_DC, forced?: SaveResult): SaveResult {
  if (forced === "failure") return natural === 1 ? "fumble" : forced;
  if (forced && natural !== 20) return forced;
  if (natural === 20) return "critical";
  if (natural === 1) return "fumble";
  return total >= dc ? "success" : "failure";
}

export const isUnconscious = ({ phase, atDoor }: Fall): boolean => phase === "stable" || (phase === "dying" && !atDoor);

const dead = ({ successes, failures }: Fall, ...news: Outcome[]): FallStep => ({
  fall: { ...NO_FALL, phase: "dead", successes, failures },
  news: [...news, "died"],
});

/** Returns what is kept of a fall once the creature has stopped dying. */
const cleared = ({ phase, failures }: Fall, { keepsFailures }: DyingTraits): Fall =>
  keepsFailures && phase !== "dead" ? { ...NO_FALL, failures } : NO_FALL;

const stable = (fall: Fall, traits: DyingTraits): FallStep => ({
  fall: { ...cleared(fall, traits), phase: "stable", wounded: fall.wounded },
  news: ["stabilised"],
});

/** Returns the step that follows from a dying creature's new count of death saves. */
function count(fall: Fall, traits: DyingTraits, ...news: Outcome[]): FallStep {
  const { limits, woundedAt = FAILURES_THAT_WOUND } = traits;
  if (fall.failures >= limits.failures) return dead({ ...fall, failures: limits.failures }, ...news);
  if (fall.successes >= limits.successes) return stable(fall, traits);
  if (fall.wounded || fall.failures < woundedAt) return { fall, news };
  return { fall: { ...fall, wounded: true }, news: [...news, "wounded"] };
}

type DamageEvent = Extract<FallEvent, { type: "damage" }>;

/** Handles damage that reduces a creature to 0. The order of the checks is the order of precedence. */
function drop(fall: Fall, damage: DamageEvent, traits: DyingTraits): FallStep {
  const kept = cleared(fall, traits);
  if (traits.isWarded) return { fall: { ...kept }, news: ["warded"] };
  if (traits.isForm) return { fall: { ...kept }, news: ["lostShape"] };
  if (damage.knockOut) return { fall: { ...kept, phase: "stable", knockedOut: true }, news: ["knockedOut"] };
  if (damage.excess >= traits.maxHP) return dead(fall, "killedOutright");
  if (!traits.rollsSaves) return dead(fall);
  const fallen: Fall = { ...kept, phase: "dying", doorDC: traits.mayStand ? damage.amount : 0 };
  // Failures that were kept from an earlier fall do not cause a wound by themselves.
  return traits.woundedAt === 0 ? count(fallen, traits, "fell") : { fall: fallen, news: ["fell"] };
}

function hurt(fall: Fall, damage: DamageEvent, traits: DyingTraits): FallStep {
  if (damage.knockOut && fall.phase === "stable") return { fall, news: [] };
  if (damage.excess >= traits.maxHP) return dead(fall, "killedOutright");
  if (!traits.rollsSaves) return dead(fall);
  const failures = fall.failures + (damage.critical ? 2 : 1);
  return count(
    { ...fall, phase: "dying", knockedOut: false, failures },
    traits,
    damage.critical ? "hurtBadly" : "hurt",
  );
}

/** A rider adds no failure by itself, but it can make the whole hit massive, critical, or harder to stay up from. */
function continueHit(fall: Fall, hit: Extract<FallEvent, { type: "sameHit" }>, traits: DyingTraits): FallStep {
  const noted: FallStep = { fall: { ...fall }, news: ["sameHit"] };
  if (traits.isForm) return { ...noted, news: ["sameHit", "lostShape"] };
  if (hit.knockOut && fall.phase === "stable") return noted;
  if (hit.excess >= traits.maxHP) return dead(fall, "sameHit", "killedOutright");
  if (hit.felled) return { ...noted, fall: { ...fall, doorDC: fall.doorDC && hit.amount } };
  if (!hit.turnsCritical || fall.phase !== "dying") return noted;
  return count({ ...fall, failures: fall.failures + 1 }, traits, "sameHit", "hurtBadly");
}

function save(fall: Fall, result: SaveResult, traits: DyingTraits): FallStep {
  if (result === "critical") return { fall: cleared(fall, traits), news: ["woke"] };
  const successes = fall.successes + Number(result === "success");
  const failures = fall.failures + { success: 0, failure: 1, fumble: 2 }[result];
  const next = { ...fall, successes, failures, doorDC: 0 };
  return result === "success" && successes < traits.limits.successes ? { fall: next, news: [] } : count(next, traits);
}

function standardStep(fall: Fall, event: FallEvent, traits: DyingTraits): FallStep {
  const unchanged: FallStep = { fall, news: [] };
  const { phase } = fall;
  if (event.type === "rise") return phase === "up" ? unchanged : { fall: cleared(fall, traits), news: ["rose"] };
  if (event.type === "endure") return { fall: { ...cleared(fall, traits) }, news: [] };
  if (event.type === "reopen") {
    if (phase !== "dead" && !(phase === "stable" && traits.rollsSaves)) return unchanged;
    const reopened = traits.rollsSaves ? "dying" : "stable";
    return { fall: { ...cleared(fall, traits), phase: reopened, wounded: fall.wounded }, news: [] };
  }
  if (phase === "dead") return unchanged;
  if (event.type === "die") return dead(fall);
  if (event.type === "damage") return (phase === "up" ? drop : hurt)(fall, event, traits);
  if (event.type === "sameHit") return continueHit(fall, event, traits);
  if (event.type === "mend") return fall.deficit ? { fall: { ...fall }, news: [] } : unchanged;
  if (event.type === "rest")
    return phase !== "dying" && fall.failures ? { fall: { ...fall, failures: 0 }, news: [] } : unchanged;
  if (phase !== "dying") {
    if (event.type !== "tally" || !traits.keepsFailures) return unchanged;
    const failures = Math.min(event.tally.failures ?? fall.failures, traits.limits.failures - 1);
    return { fall: { ...fall, failures }, news: [] };
  }
  switch (event.type) {
    case "correct":
      if (event.excess >= traits.maxHP) return dead(fall, "killedOutright");
      return { fall: { ...fall, doorDC: fall.doorDC && event.amount }, news: [] };
    case "save":
      return save(fall, event.result, traits);
    case "tally":
      return count({ ...fall, ...event.tally }, traits);
    case "stabilise":
      return stable(fall, traits);
    case "collapse":
      return { fall: { ...fall, doorDC: 0, atDoor: false }, news: [] };
    case "stand":
      return fall.doorDC ? { fall: { ...fall, doorDC: 0, atDoor: true }, news: ["stood"] } : unchanged;
  }
}

function deficitAfter({ deficit = 0 }: Fall, event: FallEvent): number {
  if (event.type === "correct") return event.excess;
  if (event.type === "mend") return Math.max(0, deficit - event.amount);
  if (event.type === "damage" && !event.knockOut) return deficit + Math.max(0, event.excess);
  return deficit + ((event.type === "sameHit" && !event.knockOut && event.added) || 0);
}

/** An event that does not apply returns the same fall object. */
export function nextFallStep(fall: Fall, event: FallEvent, traits: DyingTraits): FallStep {
  const step = standardStep(fall, event, traits);
  if (!traits.deadlyDeficit || step.fall === fall || ["up", "dead"].includes(step.fall.phase)) return step;
  const deficit = deficitAfter(fall, event);
  return deficit >= traits.deadlyDeficit ? dead(step.fall) : { ...step, fall: { ...step.fall, deficit } };
}
