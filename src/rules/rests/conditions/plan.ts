// What a rest would do for one creature. The dialog's preview and the rest itself both come from here, so they agree.
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import type { RestConfig, RestResult } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { Moment } from "../../../rulebook/moment";
import type { RuleId } from "../../../rulebook/rule";
import type { Note } from "../../../play/cards/notes";
import { endOfRest } from "../../../play/time/rest-clock";
import { answerTo, type Answer, type Question } from "./answers";

export const HOUR = 3600;
const DAY = 24 * HOUR;

export interface Line extends Note {
  /** "tooSoon" is an obstacle that time alone removes. */
  kind: "note" | "loss" | "obstacle" | "tooSoon";
}

export interface Plan {
  sleeper: Creature;
  /** A copy of the rest's configuration, with what rules have changed for this creature. */
  config: RestConfig;
  asked: { question: Question; answer: Answer }[];
  lines: Line[];
  /** Something stands in the way, and the GM has not overruled it. */
  refused: boolean;
  /** Seconds that have to pass first, which the GM has agreed to. */
  wait: number;
  changes: ((result: RestResult, end: number) => void)[];
  sequels: (() => unknown)[];
}

/** How a rule has its say. Planning runs again with each answer, so it must change nothing but through these. */
export interface Planner extends Pick<Plan, "sleeper" | "config"> {
  ask(question: Question<boolean>): boolean;
  ask(question: Question<string>): string;
  /** A line in the preview and on the card. An obstacle refuses the rest. */
  say(kind: Line["kind"], text: string): void;
  /** The whole hours by which this rest ends too soon after another. The GM is offered to let the day pass. */
  hoursTooSoon(lastEnd: number | undefined, hours: number): number;
  /** Adds to what the rest stores, if it goes ahead. `end` is the world time at which it ends. */
  change(edit: Plan["changes"][number]): void;
  afterwards(work: () => unknown): void;
}

export const restPlanned = new Moment<[planner: Planner]>();

export const OVERRULE = "overrule";
export const LET_DAY_PASS = "letDayPass";

export const isObstacle = ({ kind }: Line): boolean => kind === "obstacle" || kind === "tooSoon";
export const obstaclesIn = ({ lines }: Plan): Line[] => lines.filter(isObstacle);

/** `actor` is whose rest it is: the sleeper, or a group with the sleeper in it. */
export function planRest(sleeper: Creature, actor: Actor5e, config: RestConfig): Plan {
  const plan: Plan = {
    sleeper,
    config: { ...config },
    refused: false,
    wait: 0,
    asked: [],
    lines: [],
    changes: [],
    sequels: [],
  };
  const ask = ((question: Question): Answer => {
    const answer = answerTo(question, sleeper, actor, config);
    plan.asked.push({ question, answer });
    return answer;
  }) as Planner["ask"];

  const hoursTooSoon = (lastEnd: number | undefined, hours: number): number => {
    const passed = endOfRest(actor, plan.config) - (lastEnd ?? NaN);
    // A clock that has been set back says nothing about how long it has been.
    if (!(passed >= 0 && passed < hours * HOUR)) return 0;
    if (
      !ask({ id: LET_DAY_PASS, label: t("rest.letDayPass"), initial: false, party: true, gmOnly: true }) ||
      !game.user.isGM
    )
      return Math.ceil(hours - passed / HOUR);
    plan.wait = Math.max(plan.wait, Math.max(DAY, hours * HOUR) - passed);
    return 0;
  };

  restPlanned.emitEach((rule: RuleId) => [
    {
      sleeper,
      config: plan.config,
      ask,
      hoursTooSoon,
      say: (kind, text) => void plan.lines.push({ rule, kind, text }),
      change: (edit) => void plan.changes.push(edit),
      afterwards: (work) => void plan.sequels.push(work),
    },
  ]);
  if (obstaclesIn(plan).length)
    plan.refused = !ask({ id: OVERRULE, label: t("rest.overrule"), initial: false, gmOnly: true, lasts: "rest" });
  return plan;
}

export const wordingOf = (line: Line, { refused }: Plan): string =>
  isObstacle(line) && !refused ? t("rest.overruled", { obstacle: line.text }) : line.text;
