// The one ordered account of falling to 0, failing, stabilising, dying and rising. Plain values in, plain values out.

export const PHASES = ["up", "dying", "stable", "dead"] as const;

export type Phase = (typeof PHASES)[number];

export interface Tally {
  successes: number;
  failures: number;
}

export interface Fall extends Tally {
  phase: Phase;
  /** Stable, because the blow was not meant to kill. */
  knockedOut: boolean;
  /** The damage of the fall, while a save to stay upright can still be tried; else 0. */
  doorDC: number;
  /** Dying, but upright. */
  atDoor: boolean;
  /** The failures have reached `woundedAt` in this fall. */
  wounded: boolean;
}

export interface Body {
  maxHP: number;
  /** Anything else dies at 0. */
  rollsSaves: boolean;
  /** Whether a fall allows a save to stay upright. */
  mayStand: boolean;
  /** How many of each end the dying. */
  limits: Tally;
  /** The failures that wound; with 0 the fall itself does. */
  woundedAt?: number;
  /** Failures outlast being healed or stabilised. */
  keepsFailures?: boolean;
  /** A spell will leave it at 1 hit point instead. */
  isWarded?: boolean;
  /** A shape with hit points of its own, which ends at 0. */
  isShape?: boolean;
}

export const SAVE_RESULTS = ["critical", "success", "failure", "fumble"] as const;

export type SaveResult = (typeof SAVE_RESULTS)[number];

export type FallEvent =
  /** Damage that leaves 0 hit points. `excess` is what the hit points, temporary ones included, did not absorb. */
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
   * More damage from a hit that has been counted at 0 hit points already. `amount` and `excess` are of the whole hit.
   * `felled` is whether it is the hit that took the creature to 0.
   */
  | { type: "sameHit"; amount: number; excess: number; felled: boolean; turnsCritical?: boolean; knockOut?: boolean }
  /** The true damage of a fall whose amount was a guess. */
  | { type: "correct"; amount: number; excess: number }
  | { type: "save"; result: SaveResult }
  | { type: "tally"; tally: Partial<Tally> }
  /** `endure` takes back a fall, and `reopen` being stable or dead; `stand` and `collapse` begin and end being upright. */
  | { type: "rise" | "endure" | "stabilise" | "die" | "reopen" | "stand" | "collapse" | "rest" };

export const NEWS = [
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

export type News = (typeof NEWS)[number];

export interface FallStep {
  fall: Fall;
  /** What happened, in order. */
  news: News[];
}

/** The status of a creature that is dying but upright. */
export const AT_DEATHS_DOOR = "hrDeathsDoor";

const FAILURES_THAT_WOUND = 2;
export const SAVE_DC = 10;

export const UP: Fall = {
  phase: "up",
  successes: 0,
  failures: 0,
  knockedOut: false,
  doorDC: 0,
  atDoor: false,
  wounded: false,
};

export function saveResult(total: number, natural: number, dc = SAVE_DC): SaveResult {
  if (natural === 20) return "critical";
  if (natural === 1) return "fumble";
  return total >= dc ? "success" : "failure";
}

export const isUnconscious = ({ phase, atDoor }: Fall): boolean => phase === "stable" || (phase === "dying" && !atDoor);

const dead = ({ successes, failures }: Fall, ...news: News[]): FallStep => ({
  fall: { ...UP, phase: "dead", successes, failures },
  news: [...news, "died"],
});

/** What is left of a fall once the dying is over. */
const cleared = ({ phase, failures }: Fall, { keepsFailures }: Body): Fall =>
  keepsFailures && phase !== "dead" ? { ...UP, failures } : UP;

const stable = (fall: Fall, body: Body): FallStep => ({
  fall: { ...cleared(fall, body), phase: "stable", wounded: fall.wounded },
  news: ["stabilised"],
});

/** What follows from a dying creature's new tally. */
function count(fall: Fall, body: Body, ...news: News[]): FallStep {
  const { limits, woundedAt = FAILURES_THAT_WOUND } = body;
  if (fall.failures >= limits.failures) return dead({ ...fall, failures: limits.failures }, ...news);
  if (fall.successes >= limits.successes) return stable(fall, body);
  if (fall.wounded || fall.failures < woundedAt) return { fall, news };
  return { fall: { ...fall, wounded: true }, news: [...news, "wounded"] };
}

type Damage = Extract<FallEvent, { type: "damage" }>;

/** In order: a ward, a shape's end, a knock-out, massive damage, a monster's death, the fall. */
function drop(fall: Fall, blow: Damage, body: Body): FallStep {
  const kept = cleared(fall, body);
  if (body.isWarded) return { fall: { ...kept }, news: ["warded"] };
  if (body.isShape) return { fall: { ...kept }, news: ["lostShape"] };
  if (blow.knockOut) return { fall: { ...kept, phase: "stable", knockedOut: true }, news: ["knockedOut"] };
  if (blow.excess >= body.maxHP) return dead(fall, "killedOutright");
  if (!body.rollsSaves) return dead(fall);
  const fallen: Fall = { ...kept, phase: "dying", doorDC: body.mayStand ? blow.amount : 0 };
  // Failures that are kept from an earlier fall do not wound by themselves.
  return body.woundedAt === 0 ? count(fallen, body, "fell") : { fall: fallen, news: ["fell"] };
}

function hurt(fall: Fall, blow: Damage, body: Body): FallStep {
  if (blow.knockOut && fall.phase === "stable") return { fall, news: [] };
  if (blow.excess >= body.maxHP) return dead(fall, "killedOutright");
  if (!body.rollsSaves) return dead(fall);
  const failures = fall.failures + (blow.critical ? 2 : 1);
  return count({ ...fall, phase: "dying", knockedOut: false, failures }, body, blow.critical ? "hurtBadly" : "hurt");
}

/** Nothing is counted a second time, but the hit as a whole may be massive, critical, or harder to stand up to. */
function continueHit(fall: Fall, hit: Extract<FallEvent, { type: "sameHit" }>, body: Body): FallStep {
  const noted: FallStep = { fall: { ...fall }, news: ["sameHit"] };
  if (body.isShape) return { ...noted, news: ["sameHit", "lostShape"] };
  if (hit.knockOut && fall.phase === "stable") return noted;
  if (hit.excess >= body.maxHP) return dead(fall, "sameHit", "killedOutright");
  if (hit.felled) return { ...noted, fall: { ...fall, doorDC: fall.doorDC && hit.amount } };
  if (!hit.turnsCritical || fall.phase !== "dying") return noted;
  return count({ ...fall, failures: fall.failures + 1 }, body, "sameHit", "hurtBadly");
}

function save(fall: Fall, result: SaveResult, body: Body): FallStep {
  if (result === "critical") return { fall: cleared(fall, body), news: ["woke"] };
  const successes = fall.successes + Number(result === "success");
  const failures = fall.failures + { success: 0, failure: 1, fumble: 2 }[result];
  const next = { ...fall, successes, failures, doorDC: 0 };
  return result === "success" && successes < body.limits.successes ? { fall: next, news: [] } : count(next, body);
}

/** An event that does not apply leaves the fall as it is. */
export function nextFallStep(fall: Fall, event: FallEvent, body: Body): FallStep {
  const unchanged: FallStep = { fall, news: [] };
  const { phase } = fall;
  if (event.type === "rise") return phase === "up" ? unchanged : { fall: cleared(fall, body), news: ["rose"] };
  if (event.type === "endure") return { fall: { ...cleared(fall, body) }, news: [] };
  if (event.type === "reopen") {
    if (phase !== "dead" && !(phase === "stable" && body.rollsSaves)) return unchanged;
    const reopened = body.rollsSaves ? "dying" : "stable";
    return { fall: { ...cleared(fall, body), phase: reopened, wounded: fall.wounded }, news: [] };
  }
  if (phase === "dead") return unchanged;
  if (event.type === "die") return dead(fall);
  if (event.type === "damage") return (phase === "up" ? drop : hurt)(fall, event, body);
  if (event.type === "sameHit") return continueHit(fall, event, body);
  if (event.type === "rest")
    return phase !== "dying" && fall.failures ? { fall: { ...fall, failures: 0 }, news: [] } : unchanged;
  if (phase !== "dying") {
    if (event.type !== "tally" || !body.keepsFailures) return unchanged;
    const failures = Math.min(event.tally.failures ?? fall.failures, body.limits.failures - 1);
    return { fall: { ...fall, failures }, news: [] };
  }
  switch (event.type) {
    case "correct":
      if (event.excess >= body.maxHP) return dead(fall, "killedOutright");
      return { fall: { ...fall, doorDC: fall.doorDC && event.amount }, news: [] };
    case "save":
      return save(fall, event.result, body);
    case "tally":
      return count({ ...fall, ...event.tally }, body);
    case "stabilise":
      return stable(fall, body);
    case "collapse":
      return { fall: { ...fall, doorDC: 0, atDoor: false }, news: [] };
    case "stand":
      return fall.doorDC ? { fall: { ...fall, doorDC: 0, atDoor: true }, news: ["stood"] } : unchanged;
  }
}
