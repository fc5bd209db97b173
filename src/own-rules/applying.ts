// Applies the effects of a rule that change the world, as one consequence. The GM's client reads them from the stored
// rule, and never trusts the client that reported the trigger.
import { announce } from "../core/cards/announcement";
import { Consequence } from "../core/consequences/consequence";
import { findConsequence } from "../core/consequences/finding";
import { undoAsRule } from "../core/consequences/undo";
import { Subscription } from "../core/events";
import { defineRequest, enqueue, requireGM, requireOwner, type Sender } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import { findRule, requireOn, ruleName } from "../core/rules/rule";
import { replacedByFlag } from "../dnd5e/attack-cards";
import { type Creature, creatureAt, isTarget, itemAt, type Message5e, type Target } from "../dnd5e/documents";
import { currentFormOf, originalOf } from "../dnd5e/transformation";
import { documentAt } from "../foundry/lookup";
import { recentMessages } from "../foundry/message-index";
import { gmIds } from "../foundry/messages";
import { refuse } from "../foundry/notify";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { combatantOf } from "../game/combat/combats";
import { cardAbandoned } from "../game/events/abandoned-cards";
import { type Token5e, tokenAt } from "../game/grid/tokens";
import { firstUnmet, isCount } from "./conditions";
import { limitReached, planCount, planUseOfLimit, spentRefusal } from "./counts";
import { type Clause, usesTarget } from "./format";
import { planEffects, type PlanningContext, runningClauses } from "./planning";
import { clearReport, reportSchema, reportsDueOn, type TriggerReport } from "./reports";
import { rollIdFlag } from "./triggers/posting";
import {
  type EffectData,
  effects,
  everyEffect,
  formulasIn,
  isImmediate,
  type Occasion,
  type Trigger,
  triggers,
} from "./vocabulary";

/** The rules whose consequences are running on this client, by the creature that they change. This detects loops. */
const chains = new Map<string, string[]>();

/** Returns the rules that led to what is happening to a creature now. */
export const rulesThatLedTo = (actor: Creature): string[] => chains.get(originalOf(actor).uuid) ?? [];

const stepName = (rule: string, step: string | undefined, branch?: string): string | undefined =>
  step && `${rule} at ${step}${branch === "else" ? " otherwise" : ""}`;

const findAppliedCard = (name: string | undefined): Message5e | undefined =>
  name ? findConsequence(name, () => true) : undefined;

/** Undoes a rule's consequence for an event. Call this inside a request or `enqueue`. */
export async function revokeStep(rule: string, step: string | undefined): Promise<void> {
  for (const branch of ["else", "then"]) await undoAsRule(findAppliedCard(stepName(rule, step, branch)));
}

/**
 * Undoes a rule's consequence for a roll that was rerolled. The step's name starts with the id of the user who rolled.
 */
export const revokeForRoll = defineRequest({
  name: "revokeRule",
  schema: s.object({ rule: s.string(), step: s.string() }),
  worksWithoutGM: true,
  run({ rule, step }, sender) {
    const isReplaced = recentMessages().some((card) => rollIdFlag.get(card) === step && replacedByFlag.get(card));
    if (!isReplaced || !step.startsWith(sender.id ?? "")) requireGM(sender);
    return revokeStep(rule, step);
  },
});

/** The chain is released through the queue, because events that a write causes may still be queued behind it. */
function holdChain(chain: string[], creatures: Target[]): () => void {
  const ids = creatures.map((creature) => originalOf(creature).uuid);
  for (const id of ids) chains.set(id, chain);
  const release = (): void => ids.filter((id) => chains.get(id) === chain).forEach((id) => chains.delete(id));
  return () => void enqueue(release);
}

/** The cards whose targets a rule has already been applied to. */
const usedCards = new Set<string>();

/** A player can only affect another creature with a button, or once for each of their own rolls or item uses. */
function reportedTargets(report: TriggerReport, trigger: Trigger, actor: Creature, sender: Sender): Token5e[] {
  const tokens = report.targets.flatMap((uuid) => tokenAt(uuid) ?? []).filter(({ hidden }) => sender.isGM || !hidden);
  if (sender.isGM || trigger.isButton) return tokens;
  const card = game.messages.get(report.card ?? "");
  const key = `${card?.id} ${report.rule} ${report.clause} ${report.targets.join()}`;
  if (card?.author !== sender || card.getAssociatedActor() !== actor || usedCards.has(key)) return [];
  usedCards.add(key);
  return tokens;
}

/** Facts about a roll cannot be checked again on the GM's client, so the reported result is trusted for those. */
function requireMet({ rule, branch }: TriggerReport, clause: Clause, occasion: Occasion): void {
  const known = (clause.if ?? []).filter((condition) => {
    const stop = firstUnmet([condition], occasion, rule);
    return clause.when === "sheet-button" || !Object.values(stop?.found ?? {}).includes(undefined);
  });
  if (branch === "then" && firstUnmet(known, occasion, rule)) refuse("own.notNow", { rule: ruleName(rule) });
}

/** Returns true if any of the effects applies to the target, or uses one of its values. */
const needsTarget = (list: EffectData[]): boolean =>
  list.some(({ who }) => who === "target") || formulasIn(list).some(usesTarget);

/** Returns true if some of the effects are applied by the client where the trigger fired, instead of here. */
const actsElsewhere = (list: EffectData[], { gives }: Trigger): boolean =>
  list.flatMap((data) => effects.get(data.do) ?? []).some((effect) => effect.follow || isImmediate(effect, gives));

function subjectOf(
  report: TriggerReport,
  actor: Creature,
  tokens: Token5e[],
  consequence: Consequence,
): PlanningContext {
  const { rule, itemValues, isSecret = false, chain = [] } = report;
  const named = documentAt(report.combatant);
  const item = itemAt(report.item);
  return {
    rule,
    consequence,
    isSecret,
    itemValues,
    actor: currentFormOf(actor),
    targets: [...new Set(tokens.map((token) => token.actor).filter(isTarget))],
    chain: [...chain, rule],
    item: item?.actor === actor ? item : undefined,
    combatant: named instanceof Combatant && named.actor === actor ? named : combatantOf(actor),
  };
}

async function apply(report: TriggerReport, sender: Sender): Promise<void> {
  const { rule, branch, chain = [] } = report;
  requireOn(rule);
  const clause = runningClauses.get(rule)?.[report.clause] ?? refuse("request.gone");
  const trigger = triggers.get(clause.when) ?? refuse("request.gone");
  const actor = requireOwner(sender, creatureAt(report.actor));
  const textData = { rule: ruleName(rule) };
  if (trigger.isGMOnly && game.users.activeGM) requireGM(sender);
  if (!findRule(rule)?.appliesTo(actor)) refuse("own.notNow", textData);
  const name = stepName(rule, report.step, branch);
  if (findAppliedCard(name)) return;
  if (chain.includes(rule)) {
    const rules = [...chain.slice(chain.indexOf(rule)), rule].map(ruleName).join(" → ");
    return void (await announce(rule, t("own.loop", { rules }), { whisper: gmIds() }));
  }

  const list = (branch && clause[branch]) ?? [];
  const limit = branch === "then" ? clause.limit : undefined;
  const spent = limitReached(actor, rule, limit);
  if (spent) throw spentRefusal(rule, spent);
  const tokens = reportedTargets(report, trigger, actor, sender);
  if (trigger.isButton) requireMet(report, clause, { actor, target: tokens[0] });
  if (trigger.isButton && !tokens.length && needsTarget(everyEffect(list))) refuse("own.needsTarget", textData);

  const consequence = new Consequence(rule, { name, by: trigger.isButton ? sender : undefined });
  const subject = subjectOf(report, actor, tokens, consequence);
  const hasPlanned = !!branch && (await planEffects(`${report.clause}.${branch}`, trigger.gives, subject));
  const hasHappened = hasPlanned || actsElsewhere(list, trigger);
  if (trigger.isButton && branch === "then" && !hasHappened) refuse("own.noChange", textData);
  if (report.isCounted && clause.if?.some(isCount)) planCount(consequence, subject.actor, rule);
  if (limit && hasHappened) planUseOfLimit(consequence, subject.actor, rule);
  // A button on a roll's card leads to another roll, so a player must not be able to undo it.
  if (trigger.gives.includes("posted")) consequence.cause.rolled = true;
  await commitInChain(subject);
}

async function commitInChain({ actor, targets, consequence, chain }: PlanningContext): Promise<void> {
  const release = holdChain(chain, [actor, ...targets]);
  try {
    await consequence.commit();
  } finally {
    release();
  }
}

async function applyAndClear(report: TriggerReport, sender: Sender): Promise<void> {
  const card = game.messages.get(report.card ?? "");
  try {
    await apply(report, sender);
  } finally {
    if (card?.testUserPermission(sender, "OWNER")) await clearReport(card, report);
  }
}

export const reportOccasion = defineRequest({
  name: "applyRule",
  schema: reportSchema,
  worksWithoutGM: true,
  run: applyAndClear,
});

async function applyReportsOn(card: Message5e): Promise<void> {
  const { author, id } = card;
  for (const report of reportsDueOn(card))
    if (author && id) await runGuarded(report.rule, () => applyAndClear({ ...report, card: id }, author));
}

/** The GM's client applies the reports on the cards of users who have disconnected. */
export const abandonedReports = new Subscription((on) =>
  on(cardAbandoned, (card) => reportsDueOn(card).length && enqueue(() => applyReportsOn(card))),
);
