// Counts how often a rule has triggered for each creature, per turn, combat and rest, and keeps its countdown.
import * as s from "../foundry/schema";
import type { Consequence } from "../core/consequences/consequence";
import { Subscription } from "../core/events";
import { ruleName } from "../core/rules/rule";
import { creaturesWith } from "../dnd5e/creatures";
import type { Actor5e, Creature } from "../dnd5e/documents";
import { Flag, update } from "../foundry/flags";
import { Refusal } from "../foundry/notify";
import { t } from "../foundry/text";
import { deleting } from "../foundry/updates";
import { combatantOf } from "../game/combat/combats";
import { currentTurn } from "../game/combat/turn-record";
import { Counter } from "../game/creatures/counter";
import { isLongRest, restSteps } from "../game/events/rests";
import type { Amount, Condition, Limit, Period } from "./format";
import { amountIn } from "./formulas";

export const SPANS = ["turn", "fight", "shortRest", "longRest"] as const;

export type Span = (typeof SPANS)[number];

const SPAN_OF_PERIOD: Record<Period, Span> = {
  turn: "turn",
  fight: "fight",
  "short-rest": "shortRest",
  "long-rest": "longRest",
};

/** A count is valid while `during` is still the key of the current turn, combat or rest. */
const tallySchema = s.object({ during: s.string(), times: s.integer() });

const countsFlag = new Flag("ruleCounts", s.record(s.record(tallySchema)));
const countdownsFlag = new Flag("ruleCountdowns", s.record(s.number()));

/** Each value changes after a rest of that kind. */
const restsFlag = new Flag("ruleRests", s.object({ shortRest: s.string(), longRest: s.string() }));

/** A rule's id contains a dot, which a key in a flag may not. */
export const flagKeyOf = (rule: string): string => rule.replaceAll(".", ":");

/** This is undefined outside combat, where every time counts as the first of its turn and its combat. */
function current(actor: Actor5e, span: Span): string | undefined {
  if (span === "turn") return currentTurn(actor);
  return span === "fight" ? (combatantOf(actor)?.parent?.id ?? undefined) : (restsFlag.get(actor)?.[span] ?? "");
}

const counterOf = (rule: string, span: Span): Counter<string> =>
  new Counter({
    read(actor) {
      const tally = countsFlag.get(actor)?.[flagKeyOf(rule)]?.[span];
      return tally && { count: tally.times, period: tally.during };
    },
    changes: ({ count, period }) => ({
      [`${countsFlag.path}.${flagKeyOf(rule)}.${span}`]: { during: period, times: count },
    }),
    isOver: (period, actor) => period !== current(actor, span),
  });

/** Returns how often the rule has triggered in the span, including this time. */
export const timesSoFar = (actor: Creature, rule: string, span: Span): number => counterOf(rule, span).get(actor) + 1;

export function planCount(consequence: Consequence, actor: Creature, rule: string): void {
  for (const span of SPANS) {
    const changes = counterOf(rule, span).changes(timesSoFar(actor, rule, span), current(actor, span) ?? "");
    consequence.update(actor, changes, { isMinor: true });
  }
  const time = { during: "", times: Math.floor(game.time.worldTime) };
  consequence.update(actor, { [`${countsFlag.path}.${flagKeyOf(rule)}.time`]: time }, { isMinor: true });
}

/** A limit only counts the times that the rule really happened, so it has its own count. */
const limitOf = (rule: string): string => `${rule}.limit`;

export const planUseOfLimit = (consequence: Consequence, actor: Creature, rule: string): void =>
  planCount(consequence, actor, limitOf(rule));

/** Returns the minutes of world time since the rule last triggered or really happened, or Infinity if it never has. */
export function minutesSince(actor: Creature, rule: string, event: "triggered" | "happened"): number {
  const time = countsFlag.get(actor)?.[flagKeyOf(event === "happened" ? limitOf(rule) : rule)]?.time?.times;
  return time === undefined ? Infinity : Math.max(0, Math.floor((game.time.worldTime - time) / 60));
}

/** Returns the limit's span if the creature has reached the limit. */
export function limitReached(actor: Creature, rule: string, limit: Limit | undefined): Span | undefined {
  const span = limit && SPAN_OF_PERIOD[limit.per];
  return span && timesSoFar(actor, limitOf(rule), span) > (amountIn(limit.times, { actor }, rule) ?? 0)
    ? span
    : undefined;
}

/** Returns the span of a condition on a `times` fact that can no longer be met. */
export function countExceeded(actor: Creature, rule: string, conditions: Condition[] = []): Span | undefined {
  return SPANS.findLast((span) =>
    conditions.some(({ k, o = "exact", v }) => {
      if (k !== `times.${span}`) return false;
      const bound = amountIn(v as Amount, { actor }, rule) ?? Infinity;
      const most = { exact: bound, lte: bound, lt: Math.ceil(bound) - 1 }[o] ?? Infinity;
      return timesSoFar(actor, rule, span) > most;
    }),
  );
}

/** Deletes the counts of deleted rules, so that a new rule with the same id starts from zero. */
export async function forgetCounts(rules: string[]): Promise<void> {
  const keys = rules.flatMap((rule) => [rule, limitOf(rule)]).map(flagKeyOf);
  for (const flag of [countsFlag, countdownsFlag]) {
    for (const actor of creaturesWith(flag)) {
      const stored = keys.filter((key) => key in (flag.get(actor) ?? {}));
      if (stored.length)
        await update(actor, Object.assign({}, ...stored.map((key) => deleting(`${flag.path}.${key}`))));
    }
  }
}

export const countdownOf = (actor: Creature, rule: string): number | undefined =>
  countdownsFlag.get(actor)?.[flagKeyOf(rule)];

export function planCountdown(consequence: Consequence, actor: Creature, rule: string, left: number | undefined): void {
  consequence.update(actor, { [`${countdownsFlag.path}.${flagKeyOf(rule)}`]: left });
}

/** This is retained while the world has any own rule, because a rest resets the counts even if the rule is off. */
export const restsCounted = new Subscription((on) =>
  on(restSteps.worked, ({ actor, config }, { updateData }) => {
    if (!countsFlag.get(actor) || !(config.type === "short" || isLongRest(config))) return;
    const id = foundry.utils.randomID();
    const longRest = isLongRest(config) ? id : (restsFlag.get(actor)?.longRest ?? "");
    updateData[restsFlag.path] = { shortRest: id, longRest };
  }),
);

export const spentRefusal = (rule: string, span: Span): Refusal =>
  new Refusal(t("own.spent", { rule: ruleName(rule), when: t(`own.returns.${span}`) }));
