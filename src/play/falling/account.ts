// The one ordered account of falling to 0, failing, stabilising, dying and rising. Plain values in, plain values out.

export type Phase = "up" | "dying" | "stable" | "dead";

export interface Tally {
  successes: number;
  failures: number;
}

export interface Fall extends Tally {
  phase: Phase;
  /** Stable, because the blow was not meant to kill. */
  knockedOut: boolean;
  /** The DC of the save to stay upright, while it can still be tried; else 0. */
  doorDC: number;
  /** Dying, but upright. */
  atDoor: boolean;
  /** The failures have reached two in this fall. */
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
}

export type SaveResult = "critical" | "success" | "failure" | "fumble";

export type FallEvent =
  /** Damage that leaves 0 hit points. `excess` is what the hit points, temporary ones included, did not absorb. */
  | { type: "damage"; amount: number; excess: number; critical?: boolean; knockOut?: boolean }
  | { type: "save"; result: SaveResult }
  | { type: "tally"; tally: Partial<Tally> }
  /** `reopen` takes back being stable or dead; `stand` and `collapse` begin and end being upright. */
  | { type: "rise" | "stabilise" | "die" | "reopen" | "stand" | "collapse" };

export type News =
  | "fell"
  | "knockedOut"
  | "killedOutright"
  | "hurt"
  | "hurtBadly"
  | "wounded"
  | "stood"
  | "stabilised"
  | "died"
  | "woke"
  | "rose";

export interface Step {
  fall: Fall;
  /** What happened, in order. */
  news: News[];
}

/** The status of a creature that is dying but upright. */
export const AT_DEATHS_DOOR = "hrDeathsDoor";

const FAILURES_THAT_WOUND = 2;
const SAVE_DC = 10;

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

const dead = ({ successes, failures }: Fall, ...news: News[]): Step => ({
  fall: { ...UP, phase: "dead", successes, failures },
  news: [...news, "died"],
});

const stable = ({ wounded }: Fall): Step => ({ fall: { ...UP, phase: "stable", wounded }, news: ["stabilised"] });

/** What follows from a dying creature's new tally. */
function count(fall: Fall, { limits }: Body, ...news: News[]): Step {
  if (fall.failures >= limits.failures) return dead({ ...fall, failures: limits.failures }, ...news);
  if (fall.successes >= limits.successes) return stable(fall);
  if (fall.wounded || fall.failures < FAILURES_THAT_WOUND) return { fall, news };
  return { fall: { ...fall, wounded: true }, news: [...news, "wounded"] };
}

/** In order: a knock-out, massive damage, a monster's death, the fall with its chance to stay upright, a failure. */
function damage(fall: Fall, blow: Extract<FallEvent, { type: "damage" }>, body: Body): Step {
  const wasUp = fall.phase === "up";
  if (blow.knockOut && wasUp) return { fall: { ...UP, phase: "stable", knockedOut: true }, news: ["knockedOut"] };
  if (blow.knockOut && fall.phase === "stable") return { fall, news: [] };
  if (blow.excess >= body.maxHP) return dead(fall, "killedOutright");
  if (!body.rollsSaves) return dead(fall);
  if (wasUp) return { fall: { ...UP, phase: "dying", doorDC: body.mayStand ? blow.amount : 0 }, news: ["fell"] };
  const failures = fall.failures + (blow.critical ? 2 : 1);
  return count({ ...fall, phase: "dying", knockedOut: false, failures }, body, blow.critical ? "hurtBadly" : "hurt");
}

function save(fall: Fall, result: SaveResult, body: Body): Step {
  if (result === "critical") return { fall: UP, news: ["woke"] };
  const successes = fall.successes + Number(result === "success");
  const failures = fall.failures + { success: 0, failure: 1, fumble: 2 }[result];
  return count({ ...fall, successes, failures, doorDC: 0 }, body);
}

/** An event that does not apply leaves the fall as it is. */
export function step(fall: Fall, event: FallEvent, body: Body): Step {
  const unchanged: Step = { fall, news: [] };
  const { phase } = fall;
  if (event.type === "rise") return phase === "up" ? unchanged : { fall: UP, news: ["rose"] };
  if (event.type === "reopen") {
    if (phase !== "dead" && !(phase === "stable" && body.rollsSaves)) return unchanged;
    return { fall: { ...UP, phase: body.rollsSaves ? "dying" : "stable", wounded: fall.wounded }, news: [] };
  }
  if (phase === "dead") return unchanged;
  if (event.type === "die") return dead(fall);
  if (event.type === "damage") return damage(fall, event, body);
  if (phase !== "dying") return unchanged;
  switch (event.type) {
    case "save":
      return save(fall, event.result, body);
    case "tally":
      return count({ ...fall, ...event.tally }, body);
    case "stabilise":
      return stable(fall);
    case "collapse":
      return { fall: { ...fall, doorDC: 0, atDoor: false }, news: [] };
    case "stand":
      return fall.doorDC ? { fall: { ...fall, doorDC: 0, atDoor: true }, news: ["stood"] } : unchanged;
  }
}
