import * as s from "../foundry/schema";
import { Card } from "../core/cards/card";
import type { Consequence } from "../core/consequences/consequence";
import type { Sender } from "../core/requests";
import { type Creature, isTarget, itemAt } from "../dnd5e/documents";
import { itemOfCard } from "../dnd5e/messages";
import { currentFormOf } from "../dnd5e/transformation";
import { documentAt } from "../foundry/lookup";
import { gmIds } from "../foundry/messages";
import { addExhaustion, setStatus } from "../game/actions";
import { combatantOf } from "../game/combat/combats";
import { audienceOf } from "../game/creatures/names";
import type { Token5e } from "../game/grid/tokens";
import { planAdjusted } from "./adjusted-amounts";
import { countsTriggers, countsUses } from "./conditions";
import { limitReached, planCount, planUseOfLimit, spentRefusal } from "./counts";
import { paramsWith, targetsFor } from "./effects/recipients";
import type { Clause } from "./format";
import { BadFormula, lowestResult, reportBadFormula, revealsSecret, rollFormula, variesByTarget } from "./formulas";
import type { TriggerReport } from "./reports";
import {
  type EffectData,
  effects,
  effectsIn,
  formulasIn,
  type Given,
  givenLater,
  isImmediate,
  numberFormulasOf,
  type Planning,
  type PlanningContext,
  type Trigger,
} from "./vocabulary";

export const runningClauses = new Map<string, Clause[]>();

const appliedCard = new Card({
  kind: "applied",
  schema: s.object({ rule: s.string(), lines: s.list(s.string()), secret: s.optional(s.list(s.string())) }),
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "own-rules/applied",
  view: ({ lines, secret = [] }) => ({ lines, secret: game.user.isGM && secret }),
});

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

async function planOne(
  data: EffectData,
  place: string,
  gives: Given[],
  subject: PlanningContext,
  say: Planning["say"],
): Promise<void> {
  const roll: Planning["roll"] = async (formula, target) => {
    const { total, hasDice } = await rollFormula(subject, formula, target);
    if (hasDice) subject.consequence.cause.rolled = true;
    return total;
  };
  const numbers: [string, number][] = [];
  for (const [key, formula] of numberFormulasOf(data)) numbers.push([key, await roll(formula)]);
  const isRevealing = formulasIn([data]).some((formula) => revealsSecret(subject, formula));
  await effects.get(data.do)?.plan?.(paramsWith(data, numbers), {
    ...subject,
    roll,
    place,
    say: (line, isSecret) => say(line, isSecret || isRevealing),
    lowest: (formula, target) => lowestResult(subject, formula, target),
    planAll: (field) => planEach(effectsIn(data, field), `${place}.${field}`, givenLater(gives), subject, say),
  });
}

async function planEach(
  list: EffectData[],
  place: string,
  gives: Given[],
  subject: PlanningContext,
  say: Planning["say"],
): Promise<void> {
  for (const [index, data] of list.entries()) {
    const effect = effects.get(data.do);
    if (!effect?.plan || isImmediate(effect, gives)) continue;
    const all = await targetsFor(data.who, subject);
    const isForOthers = (data.who ?? "self") !== "self";
    if (isForOthers && !all.length) continue;
    const isForEach = isForOthers && numberFormulasOf(data).some(([, formula]) => variesByTarget(formula));
    for (const targets of isForEach ? all.map((one) => [one]) : [all])
      await planOne(data, `${place}.${index}`, gives, { ...subject, targets }, say);
  }
}

/** Plans the effects at a path in a running rule, such as "0.then". Returns true if they change or report anything. */
export async function planEffects(
  place: string,
  gives: Given[],
  subject: PlanningContext,
  adjusted?: TriggerReport["adjusted"],
): Promise<boolean> {
  const { rule, actor, targets, consequence, isSecret } = subject;
  const list: unknown = foundry.utils.getProperty(runningClauses.get(rule) ?? [], place);
  const [lines, secret]: [string[], string[]] = [[], []];
  const writesBefore = consequence.writes.length;
  const isHidden = isSecret || [actor, ...targets].some((one) => audienceOf(one).length);
  const say: Planning["say"] = (line, isForGM) => void (isForGM && !isHidden ? secret : lines).push(line);
  try {
    if (adjusted) planAdjusted(adjusted, { ...subject, say });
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
  const postOptions = {
    whisper: isHidden || !lines.length ? gmIds() : [],
    summary: (lines.length ? lines : secret).join(" "),
  };
  // With no GM online, a player's client would post the secret lines and then see them.
  if (lines.length || (secret.length && game.user.isGM))
    consequence.postMainCard(appliedCard, { rule, lines, ...(secret.length && { secret }) }, postOptions);
  return consequence.hasNewCard || consequence.writes.length > writesBefore;
}

/** Returns what a report's effects are planned for. `sender` is the user who made the report. */
export function subjectOf(
  report: TriggerReport,
  actor: Creature,
  tokens: Token5e[],
  consequence: Consequence,
  sender: Sender,
): PlanningContext {
  const { rule, values, isSecret = false, chain = [] } = report;
  const named = documentAt(report.combatant);
  const posted = game.messages.get(report.card ?? "");
  const card = posted?.testUserPermission(sender, "OWNER") ? posted : undefined;
  // An item that its use has consumed is still on its card.
  const item = itemAt(report.item) ?? (report.item ? itemOfCard(card) : undefined);
  return {
    rule,
    consequence,
    isSecret,
    values,
    tokens,
    card,
    near: runningClauses.get(rule)?.[report.clause]?.near,
    actor: currentFormOf(actor),
    targets: [...new Set(tokens.map((token) => token.actor).filter(isTarget))],
    chain: [...chain, rule],
    item: item?.actor?.testUserPermission(sender, "OWNER") ? item : undefined,
    combatant: named instanceof Combatant && named.actor === actor ? named : combatantOf(actor),
  };
}

/** Returns true if some of the effects are applied by the client where the trigger fired, instead of here. */
const actsElsewhere = (list: EffectData[], { gives }: Trigger): boolean =>
  list.flatMap((data) => effects.get(data.do) ?? []).some((effect) => effect.follow || isImmediate(effect, gives));

/** Plans the branch that a report names, and counts the rule. Returns true if the rule has done anything. */
export async function planReport(
  report: TriggerReport,
  clause: Clause,
  trigger: Trigger,
  subject: PlanningContext,
): Promise<boolean> {
  const { rule, branch, adjusted } = report;
  const { actor, consequence } = subject;
  const spent = branch === "then" && limitReached(actor, rule, clause.limit);
  if (spent) throw spentRefusal(rule, spent);
  const hasPlanned =
    !!(branch ?? adjusted) && (await planEffects(`${report.clause}.${branch}`, trigger.gives, subject, adjusted));
  const hasHappened = hasPlanned || actsElsewhere((branch && clause[branch]) ?? [], trigger);
  if (report.isCounted && countsTriggers(clause)) planCount(consequence, actor, rule);
  if (branch === "then" && hasHappened && countsUses(clause)) planUseOfLimit(consequence, actor, rule);
  return hasHappened;
}
