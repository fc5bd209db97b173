// A plan says what a rest would do for one creature. The dialog's preview and the real rest use the same plan.
import type { Note } from "../../../core/cards/notes";
import { GameEvent } from "../../../core/events";
import type { RuleId } from "../../../core/rules/rule";
import type { Actor5e, Creature } from "../../../dnd5e/documents";
import { restingCreaturesOf, type RestConfig, type RestResult } from "../../../dnd5e/rests";
import { t } from "../../../foundry/text";
import { isApproved } from "../../../game/events/refusals";
import { endOfRest } from "../../../game/rests/rest-clock";
import { answerTo, type RestAnswer, type RestQuestion } from "./answers";

declare module "../../../dnd5e/rests" {
  interface RestConfig {
    /** The fraction of the hit point maximum that is recovered, if a rule has changed it. */
    hitPointShare?: number;
    /** The fraction of each feature's uses that is recovered, if a rule has changed it. */
    featureShare?: number;
    /** The spell slots that are recovered, if a rule has changed that: a key of `SHARES`, or "pact". */
    slotShare?: string;
    /** That share is of each level's slots, so the player has nothing to choose. */
    slotsByLevel?: boolean;
    /** No hit dice can be spent during this rest. */
    forbidsHitDice?: boolean;
    /** dnd5e's hint in the dialog does not describe this rest. */
    hidesSystemHint?: boolean;
    /** The GM is allowing one refused rest, so the answers are not remembered. */
    isRuling?: boolean;
    /** This is passed on to the members of a group who rest at once and share their food. */
    stores?: Stores;
  }
}

/** The rations that each actor has left, after the creatures that were planned earlier have eaten. */
export type Stores = Map<Actor5e, number>;

export const HOUR = 3600;
const DAY = 24 * HOUR;

export interface PlanLine extends Note {
  /** An "obstacle" prevents the rest. "tooSoon" does too, but only until enough time has passed. */
  kind: "note" | "loss" | "obstacle" | "tooSoon";
}

export interface Plan {
  sleeper: Creature;
  /** A copy of the rest's configuration, with the rules' changes for this creature. */
  config: RestConfig;
  asked: { question: RestQuestion; answer: RestAnswer }[];
  lines: PlanLine[];
  /** Something prevents the rest, and the GM has not allowed it anyway. */
  refused: boolean;
  /** The seconds that pass before the rest, with the GM's agreement. */
  wait: number;
  /** The actors that this creature takes a ration from. */
  takes: Actor5e[];
  changes: ((result: RestResult, end: number) => void)[];
  callbacks: (() => unknown)[];
}

/** A rule adds to a plan through this. Planning runs again after each answer, so it must have no other side effects. */
export interface Planner extends Pick<Plan, "sleeper" | "config"> {
  ask(question: RestQuestion<boolean>): boolean;
  ask(question: RestQuestion<string>): string;
  forget(id: string): void;
  /** Returns how many of an actor's `held` rations the others who rest have left. */
  leftWith(holder: Actor5e, held: number): number;
  takeFrom(holder: Actor5e): void;
  /** Adds a line to the preview and the card. An obstacle refuses the rest. */
  say(kind: PlanLine["kind"], text: string): void;
  /**
   * Returns how many hours too soon this rest ends after the last one. The GM is asked whether to let the day pass, and
   * with `byDefault` it passes unless the GM says no.
   */
  hoursTooSoon(lastEnd: number | undefined, hours: number, byDefault?: boolean): number;
  endsAt(): number;
  /** Changes the rest's result if it goes ahead. `end` is the world time at which it ends. */
  change(edit: Plan["changes"][number]): void;
  /** Runs `work` once every rule has planned. */
  finally(work: () => void): void;
  afterwards(work: () => unknown): void;
}

export const restPlanned = new GameEvent<[planner: Planner]>(undefined, ({ sleeper }) => sleeper);

export const OVERRULE = "overrule";
export const LET_DAY_PASS = "letDayPass";

export const isBlockReason = ({ kind }: PlanLine): boolean => kind === "obstacle" || kind === "tooSoon";
export const blockReasonsIn = ({ lines }: Plan): PlanLine[] => lines.filter(isBlockReason);

/** `actor` is the one who started the rest, which is the sleeper or its group. */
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
    callbacks: [],
  };
  const ask = ((question: RestQuestion): RestAnswer => {
    const answer = answerTo(question, sleeper, actor, config);
    plan.asked.push({ question, answer });
    return answer;
  }) as Planner["ask"];

  const hoursTooSoon = (lastEnd: number | undefined, hours: number, byDefault = false): number => {
    const passed = endOfRest(actor, plan.config) - (lastEnd ?? NaN);
    // If the clock has been set back, there is no way to know how long it has been.
    if (!(passed >= 0 && passed < hours * HOUR)) return 0;
    const lasts = config.isRuling ? "rest" : undefined;
    // Several rules share this question, and the first to ask sets its default.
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

  const lastSteps: (() => void)[] = [];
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
      finally: (work) => void lastSteps.push(work),
      afterwards: (work) => void plan.callbacks.push(work),
    },
  ]);
  for (const work of lastSteps) work();
  if (blockReasonsIn(plan).length && !isApproved(config))
    plan.refused = !ask({ id: OVERRULE, label: t("rest.overrule"), initial: false, gmOnly: true, lasts: "rest" });
  if (!plan.refused) for (const holder of plan.takes) stores.set(holder, (stores.get(holder) ?? 0) - 1);
  return plan;
}

export function plansFor(actor: Actor5e, config: RestConfig, targets = config.targets): Plan[] {
  const stores = config.stores ?? new Map();
  return restingCreaturesOf(actor, targets).map((sleeper) => planRest(sleeper, actor, config, stores));
}

export const textOfLine = (line: PlanLine, { refused }: Plan): string =>
  isBlockReason(line) && !refused ? t("rest.overruled", { obstacle: line.text }) : line.text;
