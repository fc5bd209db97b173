// Applies the effects of a rule that change the world, as one consequence. The GM's client reads them from the stored
// rule, and never trusts the client that reported the trigger.
import { announce } from "../core/cards/announcement";
import { Consequence } from "../core/consequences/consequence";
import { Subscription } from "../core/events";
import { defineRequest, enqueue, requireGM, requireOwner, type Sender } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import { findRule, requireOn, ruleName } from "../core/rules/rule";
import { creatureAt, itemAt, type Actor5e, type Creature, type Message5e, type Target } from "../dnd5e/documents";
import { originalOf } from "../dnd5e/transformation";
import { gmIds } from "../foundry/messages";
import { reasonOf, Refusal, refuse } from "../foundry/notify";
import { t } from "../foundry/text";
import { cardAbandoned } from "../game/events/abandoned-cards";
import { tokenAt, tokenOf, type Token5e } from "../game/grid/tokens";
import { chosenNumber } from "./asking";
import { firstUnmet } from "./conditions";
import { limitReached, spentRefusal } from "./counts";
import type { Clause } from "./format";
import { captureValues, UnknownValue, usesTarget } from "./formulas";
import { recordTrigger } from "./history";
import { postOffer } from "./offers";
import { planReport, runningClauses, subjectOf } from "./planning";
import { clearReport, reportSchema, reportsDueOn, type TriggerReport } from "./reports";
import { triggerOfReport } from "./scope";
import { appliedName, markAsApplied, wasApplied } from "./steps";
import { formulasIn, type EffectData, type Occasion, type PlanningContext, type Trigger } from "./vocabulary";

/** The rules whose consequences are running on this client, by the creature that they change. This detects loops. */
const chains = new Map<string, string[]>();

/** Returns the rules that led to what is happening to a creature now. */
export const rulesThatLedTo = (actor: Creature): string[] => chains.get(originalOf(actor).uuid) ?? [];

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
function isFromOwnCard(report: TriggerReport, roller: Actor5e | null | undefined, sender: Sender): boolean {
  const card = game.messages.get(report.card ?? "");
  const key = [card?.id, report.rule, report.clause, report.when, report.actor, report.targets].join();
  if (card?.author !== sender || card.getAssociatedActor() !== roller || usedCards.has(key)) return false;
  usedCards.add(key);
  return true;
}

/** Returns the report's creature and its targets, as far as the sender may affect them. */
function partiesOf(report: TriggerReport, trigger: Trigger, sender: Sender): [Creature, Token5e[]] {
  const actor = creatureAt(report.actor) ?? refuse("request.gone");
  const tokens = report.targets.flatMap((uuid) => tokenAt(uuid) ?? []);
  if (sender.isGM) return [actor, tokens];
  if (trigger.isAboutTarget && !actor.testUserPermission(sender, "OWNER")) {
    const roller = requireOwner(sender, game.messages.get(report.card ?? "")?.getAssociatedActor());
    if (!game.user.isGM) refuse("request.noGM");
    if (!isFromOwnCard(report, roller, sender) || tokenOf(actor)?.hidden) refuse("request.notYours");
    return [actor, tokens.filter((token) => token.actor === roller)];
  }
  requireOwner(sender, actor);
  const roller = trigger.isAboutTarget ? tokens[0]?.actor : actor;
  return [
    actor,
    trigger.isButton || isFromOwnCard(report, roller, sender) ? tokens.filter(({ hidden }) => !hidden) : [],
  ];
}

/** Facts about a roll cannot be checked again on the GM's client, so the reported result is trusted for those. */
function requireMet({ rule, branch }: TriggerReport, clause: Clause, trigger: Trigger, occasion: Occasion): void {
  const known = (clause.if ?? []).filter((condition) => {
    const stop = firstUnmet([condition], occasion, rule);
    return trigger.id === "sheet-button" || !Object.values(stop?.found ?? {}).includes(undefined);
  });
  if (branch === "then" && firstUnmet(known, occasion, rule)) refuse("own.notNow", { rule: ruleName(rule) });
}

/** Returns true if any of the effects applies to the target, or uses one of its values. */
function needsTarget(list: EffectData[]): boolean {
  return list.some((data) => {
    if ((data.who ?? "self") !== "self") return data.who === "target";
    return formulasIn([data]).some(usesTarget) || Object.values(data).filter(Array.isArray).some(needsTarget);
  });
}

/** A user can press a button at will, so its conditions and its choice are checked here. Returns the checked report. */
function checkButton(
  report: TriggerReport,
  clause: Clause,
  trigger: Trigger,
  actor: Creature,
  [target]: Token5e[],
): TriggerReport {
  const { rule, branch } = report;
  const chosen = clause.choice && chosenNumber(clause.choice, report.choice);
  const occasion = { ...chosen, actor, target, item: itemAt(report.item), near: clause.near, trigger: trigger.id };
  requireMet(report, clause, trigger, occasion);
  if (!target && needsTarget((branch && clause[branch]) ?? [])) refuse("own.needsTarget", { rule: ruleName(rule) });
  return chosen?.choice
    ? { ...report, values: { ...report.values, ...captureValues(["@choice.value"], occasion, rule) } }
    : report;
}

async function apply(given: TriggerReport, sender: Sender): Promise<void> {
  const { rule, branch, follows, chain = [] } = given;
  requireOn(rule);
  const clause = runningClauses.get(rule)?.[given.clause] ?? refuse("request.gone");
  const trigger = triggerOfReport(given, clause);
  const textData = { rule: ruleName(rule) };
  if (trigger.isGMOnly && game.users.activeGM) requireGM(sender);
  const name = appliedName(rule, given.step, branch);
  if (wasApplied(name)) return;
  const [actor, tokens] = partiesOf(given, trigger, sender);
  if (!findRule(rule)?.appliesTo(actor)) refuse("own.notNow", textData);
  if (chain.includes(rule)) {
    const rules = [...chain.slice(chain.indexOf(rule)), rule].map(ruleName).join(" → ");
    return void (await announce(rule, t("own.loop", { rules }), { whisper: gmIds() }));
  }
  const spent = branch === "then" && limitReached(actor, rule, clause.limit);
  if (spent) throw spentRefusal(rule, spent);
  const report = trigger.isButton ? checkButton(given, clause, trigger, actor, tokens) : given;
  const consequence = new Consequence(rule, { name, follows, by: trigger.isButton ? sender : undefined });
  const subject = subjectOf(report, actor, tokens, consequence, sender);
  const isOffered = trigger.isOffer && branch === "then";
  if (isOffered)
    await postOffer({ ...report, isCounted: false, targets: tokens.map(({ uuid }) => uuid) }, clause, actor);
  const hasHappened = await planReport(isOffered ? { ...report, branch: undefined } : report, clause, trigger, subject);
  if (trigger.isButton && branch === "then" && !hasHappened) refuse("own.noChange", textData);
  // A button on a roll's card changes the roll or leads to another, so a player must not be able to undo it.
  if (trigger.gives.includes("posted")) consequence.cause.rolled = true;
  await commitInChain(subject);
  markAsApplied(name);
}

async function applyAndClear(report: TriggerReport, sender: Sender): Promise<void> {
  const card = game.messages.get(report.card ?? "");
  try {
    await apply(report, sender);
  } catch (error) {
    const actor = error instanceof Refusal && runningClauses.has(report.rule) && creatureAt(report.actor);
    if (actor) recordTrigger(report.rule, actor, reasonOf(error));
    // A fact that cannot be known only stops the rule, unless a user is waiting for its button.
    if (!(error instanceof UnknownValue) || !report.step) throw error;
  } finally {
    if (card?.testUserPermission(sender, "OWNER")) await clearReport(card, report);
  }
}

async function commitInChain({ actor, targets, consequence, chain }: PlanningContext): Promise<void> {
  const release = holdChain(chain, [actor, ...targets]);
  try {
    await consequence.commit();
  } finally {
    release();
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
