// What a rest would do for one creature. The dialog's preview and the rest itself both come from here, so they agree.
import type { Note } from "../../../core/cards/notes";
import { GameEvent } from "../../../core/events";
import type { RuleId } from "../../../core/rules/rule";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import { restersOf, type RestConfig, type RestResult } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { isApproved } from "../../../game/events/refusals";
import { endOfRest } from "../../../game/rests/rest-clock";
import { answerTo, type Answer, type Question } from "./answers";

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** The share of the hit point maximum that comes back, where it is not the book's. */
    hitPointShare?: number;
    /** The system's hint in the dialog does not describe this rest. */
    isUnusual?: boolean;
    /** The GM is answering one refusal, which sets no habit. */
    isRuling?: boolean;
    /** Passed on to the members of a group who rest at once and share their stores. */
    stores?: Stores;
  }
}

/** What each holder has left, once those who were planned for earlier have had their share. */
export type Stores = Map<Actor5e, number>;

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
  /** Whose stores it takes one from. */
  takes: Actor5e[];
  changes: ((result: RestResult, end: number) => void)[];
  sequels: (() => unknown)[];
}

/** How a rule has its say. Planning runs again with each answer, so it must change nothing but through these. */
export interface Planner extends Pick<Plan, "sleeper" | "config"> {
  ask(question: Question<boolean>): boolean;
  ask(question: Question<string>): string;
  /** Keeps an answer from being offered again the next time. */
  forget(id: string): void;
  /** How many of the `held` in someone's stores the others who rest have left over. */
  leftWith(holder: Actor5e, held: number): number;
  takeFrom(holder: Actor5e): void;
  /** A line in the preview and on the card. An obstacle refuses the rest. */
  say(kind: Line["kind"], text: string): void;
  /**
   * The whole hours by which this rest ends too soon after another. The GM is offered to let the day pass; with
   * `byDefault` it passes unless the GM says no.
   */
  hoursTooSoon(lastEnd: number | undefined, hours: number, byDefault?: boolean): number;
  /** The world time at which it would end, as far as it has been planned. */
  endsAt(): number;
  /** Adds to what the rest stores, if it goes ahead. `end` is the world time at which it ends. */
  change(edit: Plan["changes"][number]): void;
  afterwards(work: () => unknown): void;
}

export const restPlanned = new GameEvent<[planner: Planner]>(undefined, ({ sleeper }) => sleeper);

export const OVERRULE = "overrule";
export const LET_DAY_PASS = "letDayPass";

export const isBlockReason = ({ kind }: Line): boolean => kind === "obstacle" || kind === "tooSoon";
export const blockReasonsIn = ({ lines }: Plan): Line[] => lines.filter(isBlockReason);

/** `actor` is whose rest it is: the sleeper, or a group with the sleeper in it. */
function planRest(sleeper: Creature, actor: Actor5e, config: RestConfig, stores: Stores): Plan {
  const plan: Plan = {
    sleeper,
    config: { ...config },
    refused: false,
    wait: 0,
    asked: [],
    lines: [],
    takes: [],
    changes: [],
    sequels: [],
  };
  const ask = ((question: Question): Answer => {
    const answer = answerTo(question, sleeper, actor, config);
    plan.asked.push({ question, answer });
    return answer;
  }) as Planner["ask"];

  const hoursTooSoon = (lastEnd: number | undefined, hours: number, byDefault = false): number => {
    const passed = endOfRest(actor, plan.config) - (lastEnd ?? NaN);
    // A clock that has been set back says nothing about how long it has been.
    if (!(passed >= 0 && passed < hours * HOUR)) return 0;
    const lasts = config.isRuling ? "rest" : undefined;
    // Rules share this question, and the first to ask sets its default.
    const earlier = plan.asked.find(({ question }) => question.id === LET_DAY_PASS);
    const initial = earlier ? earlier.question.initial === true : byDefault;
    const waits = ask({
      id: LET_DAY_PASS,
      label: t("rest.letDayPass"),
      initial,
      keptAs: initial ? "letDayPassByDefault" : undefined,
      party: true,
      gmOnly: true,
      lasts,
    });
    if (!waits || !(game.user.isGM || initial)) return Math.ceil(hours - passed / HOUR);
    plan.wait = Math.max(plan.wait, Math.max(DAY, hours * HOUR) - passed);
    return 0;
  };

  const forget = (id: string): void => {
    for (const entry of plan.asked) if (entry.question.id === id) entry.question = { ...entry.question, lasts: "rest" };
  };

  const leftWith = (holder: Actor5e, held: number): number => {
    if (!stores.has(holder)) stores.set(holder, held);
    return stores.get(holder) ?? 0;
  };

  restPlanned.emitEach((rule: RuleId) => [
    {
      sleeper,
      config: plan.config,
      ask,
      forget,
      endsAt: () => endOfRest(actor, plan.config) + plan.wait,
      hoursTooSoon,
      leftWith,
      takeFrom: (holder) => void plan.takes.push(holder),
      say: (kind, text) => void plan.lines.push({ rule, kind, text }),
      change: (edit) => void plan.changes.push(edit),
      afterwards: (work) => void plan.sequels.push(work),
    },
  ]);
  if (blockReasonsIn(plan).length && !isApproved(config))
    plan.refused = !ask({ id: OVERRULE, label: t("rest.overrule"), initial: false, gmOnly: true, lasts: "rest" });
  if (!plan.refused) for (const holder of plan.takes) stores.set(holder, (stores.get(holder) ?? 0) - 1);
  return plan;
}

/** A plan for each who takes part in a creature's or a group's rest. */
export function plansFor(actor: Actor5e, config: RestConfig, targets = config.targets): Plan[] {
  const stores = config.stores ?? new Map();
  return restersOf(actor, targets).map((sleeper) => planRest(sleeper, actor, config, stores));
}

export const wordingOf = (line: Line, { refused }: Plan): string =>
  isBlockReason(line) && !refused ? t("rest.overruled", { obstacle: line.text }) : line.text;
