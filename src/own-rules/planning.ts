import { Card } from "../core/cards/card";
import { Consequence } from "../core/consequences/consequence";
import { gmIds } from "../foundry/messages";
import * as s from "../foundry/schema";
import { addExhaustion, setStatus } from "../game/actions";
import { audienceOf } from "../game/creatures/names";
import type { Clause } from "./format";
import { BadFormula, lowestResult, reportBadFormula, rollFormula } from "./formulas";
import {
  effects,
  effectsIn,
  givenLater,
  isImmediate,
  paramsOf,
  type EffectData,
  type Given,
  type Planning,
} from "./vocabulary";

export const runningClauses = new Map<string, Clause[]>();

const appliedCard = new Card({
  kind: "applied",
  schema: s.object({ rule: s.string(), lines: s.list(s.string()) }),
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "own-rules/applied",
  view: ({ lines }) => ({ lines }),
});

export type PlanningContext = Omit<Planning, "place" | "say" | "roll" | "lowest" | "planAll">;

/** Other modules' effects call the game actions as methods of the consequence. */
function withActions(consequence: Consequence): Consequence {
  const chained =
    <Args extends unknown[]>(action: (consequence: Consequence, ...args: Args) => unknown) =>
    (...args: Args): Consequence => {
      action(consequence, ...args);
      return consequence;
    };
  return Object.assign(consequence, { setStatus: chained(setStatus), addExhaustion: chained(addExhaustion) });
}

async function planEach(
  list: EffectData[],
  place: string,
  gives: Given[],
  subject: PlanningContext,
  say: Planning["say"],
): Promise<void> {
  const lowest: Planning["lowest"] = (formula, target) => lowestResult(subject, formula, target);
  const roll: Planning["roll"] = async (formula, target) => {
    const { total, hasDice } = await rollFormula(subject, formula, target);
    if (hasDice) subject.consequence.cause.rolled = true;
    return total;
  };
  for (const [index, data] of list.entries()) {
    const effect = effects.get(data.do);
    if (!effect?.plan || isImmediate(effect, gives)) continue;
    const params = paramsOf(data);
    const here = `${place}.${index}`;
    const planAll = (field: string): Promise<void> =>
      planEach(effectsIn(data, field), `${here}.${field}`, givenLater(gives), subject, say);
    await effect.plan(params, { ...subject, say, roll, lowest, planAll, place: here });
  }
}

/** Plans the effects at a path in a running rule, such as "0.then". Returns true if they change or report anything. */
export async function planEffects(place: string, gives: Given[], subject: PlanningContext): Promise<boolean> {
  const { rule, actor, targets, consequence, isSecret } = subject;
  const list: unknown = foundry.utils.getProperty(runningClauses.get(rule) ?? [], place);
  const lines: string[] = [];
  const writesBefore = consequence.writes.length;
  const say = (line: string): void => void lines.push(line);
  try {
    await planEach(
      Array.isArray(list) ? list : [],
      place,
      gives,
      { ...subject, consequence: withActions(consequence).expectCard() },
      say,
    );
  } catch (error) {
    if (error instanceof BadFormula) await reportBadFormula(rule, error);
    throw error;
  }
  const whisper = isSecret || [actor, ...targets].some((one) => audienceOf(one).length) ? gmIds() : [];
  if (lines.length) consequence.postMainCard(appliedCard, { rule, lines }, { whisper, summary: lines.join(" ") });
  return consequence.hasNewCard || consequence.writes.length > writesBefore;
}
