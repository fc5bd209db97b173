// What a rule counts for each creature: the times that it has come in this turn and fight and since a rest, and its countdown.
import type { Creature } from "../dnd5e/documents";
import { Flag } from "../foundry/flags";
import * as s from "../foundry/schema";
import { combatantOf } from "../play/combat/fights";
import { currentTurn } from "../play/combat/turn-record";
import type { Consequence } from "../play/consequences/consequence";
import { isLongRest, restSteps } from "../play/moments/rests";
import { Source } from "../rulebook/moment";

export const SPANS = ["turn", "fight", "shortRest", "longRest"] as const;

type Span = (typeof SPANS)[number];

/** A count holds while `during` still names the turn, the fight or the latest rest. */
const tallySchema = s.object({ during: s.string(), times: s.integer() });

const countsFlag = new Flag("ruleCounts", s.record(s.record(tallySchema)));
const countdownsFlag = new Flag("ruleCountdowns", s.record(s.number()));

/** Differs after each rest of that kind. */
const restsFlag = new Flag("ruleRests", s.object({ shortRest: s.string(), longRest: s.string() }));

/** A rule's id holds a dot, which a flag's keys may not. */
export const keyOf = (rule: string): string => rule.replaceAll(".", ":");

/** Undefined outside a fight, where each time is the first of its turn and of its fight. */
function current(actor: Creature, span: Span): string | undefined {
  if (span === "turn") return currentTurn(actor);
  return span === "fight" ? (combatantOf(actor)?.parent?.id ?? undefined) : (restsFlag.get(actor)?.[span] ?? "");
}

/** With the one that is coming now. */
export function timesSoFar(actor: Creature, rule: string, span: Span): number {
  const tally = countsFlag.get(actor)?.[keyOf(rule)]?.[span];
  return tally && tally.during === current(actor, span) ? tally.times + 1 : 1;
}

export function planCount(consequence: Consequence, actor: Creature, rule: string): void {
  const tallies = SPANS.map((span) => [
    span,
    { during: current(actor, span) ?? "", times: timesSoFar(actor, rule, span) },
  ]);
  consequence.update(actor, { [`${countsFlag.path}.${keyOf(rule)}`]: Object.fromEntries(tallies) }, { isMinor: true });
}

export const countdownOf = (actor: Creature, rule: string): number | undefined =>
  countdownsFlag.get(actor)?.[keyOf(rule)];

export function planCountdown(consequence: Consequence, actor: Creature, rule: string, left: number | undefined): void {
  consequence.update(actor, { [`${countdownsFlag.path}.${keyOf(rule)}`]: left });
}

/** For every rule that counts. */
export const restsCounted = new Source((on) =>
  on(restSteps.worked, ({ actor, config }, { updateData }) => {
    if (!countsFlag.get(actor) || !(config.type === "short" || isLongRest(config))) return;
    const id = foundry.utils.randomID();
    const longRest = isLongRest(config) ? id : (restsFlag.get(actor)?.longRest ?? "");
    updateData[restsFlag.path] = { shortRest: id, longRest };
  }),
);
