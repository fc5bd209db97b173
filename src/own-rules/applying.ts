// The effects of a rule that change the world. The GM's client reads them from the rule as it is stored, never from
// whoever reports that its trigger came, and makes them as one consequence.
import { announce } from "../core/cards/announcement";
import { Consequence } from "../core/consequences/consequence";
import { findConsequence } from "../core/consequences/finding";
import { revoke } from "../core/consequences/undo";
import { Subscription } from "../core/events";
import { defineRequest, enqueue, requireGM, requireOwner, type Sender } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import { findRule, requireOn, ruleName } from "../core/rules/rule";
import { replacedByFlag } from "../dnd5e/attack-cards";
import { creatureAt, isTarget, itemAt, type Creature, type Message5e, type Target } from "../dnd5e/documents";
import { currentFormOf, originalOf } from "../dnd5e/transformation";
import { documentAt } from "../foundry/lookup";
import { recentMessages } from "../foundry/message-index";
import { gmIds } from "../foundry/messages";
import { refuse } from "../foundry/notify";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { combatantOf } from "../game/combat/combats";
import { created } from "../game/events/documents";
import { userConnected, worldReady } from "../game/events/world";
import { tokenAt, type Token5e } from "../game/grid/tokens";
import { firstUnmet, isCount } from "./conditions";
import { limitReached, planCount, planUseOfLimit, spentRefusal } from "./counts";
import { usesTarget, type Clause } from "./format";
import { planEffects, runningClauses, type Subject } from "./planning";
import { clearReport, reportSchema, reportsDueOn, type TriggerReport } from "./reports";
import { rollIdFlag } from "./triggers/posting";
import {
  effects,
  everyEffect,
  formulasIn,
  isImmediate,
  triggers,
  type EffectData,
  type Occasion,
  type Trigger,
} from "./vocabulary";

/** The rules whose consequences are being made or followed up on this client, by the creature that they change. */
const chains = new Map<string, string[]>();

/** The rules that have set off what is happening to a creature now. */
export const chainOn = (actor: Creature): string[] => chains.get(originalOf(actor).uuid) ?? [];

const stepName = (rule: string, step: string | undefined, branch?: string): string | undefined =>
  step && `${rule} at ${step}${branch === "else" ? " otherwise" : ""}`;

const appliedAs = (name: string | undefined): Message5e | undefined =>
  name ? findConsequence(name, () => true) : undefined;

/** Takes back what a rule has made of an event. Only inside a request, or `enqueue`. */
export async function revokeStep(rule: string, step: string | undefined): Promise<void> {
  for (const branch of ["else", "then"]) await revoke(appliedAs(stepName(rule, step, branch)));
}

/** For a roll that has been rolled again. The name of its step begins with the id of whoever rolled. */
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

/** What follows from a write is heard while it is made, or in line behind it. */
function holdChain(chain: string[], creatures: Target[]): () => void {
  const ids = creatures.map((creature) => originalOf(creature).uuid);
  for (const id of ids) chains.set(id, chain);
  const release = (): void => ids.filter((id) => chains.get(id) === chain).forEach((id) => chains.delete(id));
  return () => void enqueue(release);
}

/** The cards whose targets a rule has been applied to, as "card rule". */
const usedCards = new Set<string>();

/** A player reaches a creature that is not theirs only by a button, or once for each roll or use of their own. */
function targetsOf(report: TriggerReport, trigger: Trigger, actor: Creature, sender: Sender): Token5e[] {
  const tokens = report.targets.flatMap((uuid) => tokenAt(uuid) ?? []).filter(({ hidden }) => sender.isGM || !hidden);
  if (sender.isGM || trigger.isButton) return tokens;
  const card = game.messages.get(report.card ?? "");
  const key = `${card?.id} ${report.rule} ${report.clause} ${report.targets.join()}`;
  if (card?.author !== sender || card.getAssociatedActor() !== actor || usedCards.has(key)) return [];
  usedCards.add(key);
  return tokens;
}

/** The facts of a roll cannot be tried again here, and count as its roller has reported them. */
function requireMet({ rule, branch }: TriggerReport, clause: Clause, occasion: Occasion): void {
  const known = (clause.if ?? []).filter((condition) => {
    const stop = firstUnmet([condition], occasion, rule);
    return clause.when === "sheet-button" || !Object.values(stop?.found ?? {}).includes(undefined);
  });
  if (branch === "then" && firstUnmet(known, occasion, rule)) refuse("own.notNow", { rule: ruleName(rule) });
}

/** Whether any of the effects is for the target, or takes a value from it. */
const needsTarget = (list: EffectData[]): boolean =>
  list.some(({ who }) => who === "target") || formulasIn(list).some(usesTarget);

/** Whether some of the effects are made by the client where the trigger came, and not planned here. */
const actsElsewhere = (list: EffectData[], { gives }: Trigger): boolean =>
  list.flatMap((data) => effects.get(data.do) ?? []).some((effect) => effect.follow || isImmediate(effect, gives));

function subjectOf(report: TriggerReport, actor: Creature, tokens: Token5e[], consequence: Consequence): Subject {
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
  const words = { rule: ruleName(rule) };
  if (trigger.isGMs && game.users.activeGM) requireGM(sender);
  if (!findRule(rule)?.appliesTo(actor)) refuse("own.notNow", words);
  const name = stepName(rule, report.step, branch);
  if (appliedAs(name)) return;
  if (chain.includes(rule)) {
    const rules = [...chain.slice(chain.indexOf(rule)), rule].map(ruleName).join(" → ");
    return void (await announce(rule, t("own.loop", { rules }), { whisper: gmIds() }));
  }

  const list = (branch && clause[branch]) ?? [];
  const limit = branch === "then" ? clause.limit : undefined;
  const spent = limitReached(actor, rule, limit);
  if (spent) throw spentRefusal(rule, spent);
  const tokens = targetsOf(report, trigger, actor, sender);
  if (trigger.isButton) requireMet(report, clause, { actor, target: tokens[0] });
  if (trigger.isButton && !tokens.length && needsTarget(everyEffect(list))) refuse("own.needsTarget", words);

  const consequence = new Consequence(rule, { name, by: trigger.isButton ? sender : undefined });
  const subject = subjectOf(report, actor, tokens, consequence);
  const hasPlanned = !!branch && (await planEffects(`${report.clause}.${branch}`, trigger.gives, subject));
  const hasHappened = hasPlanned || actsElsewhere(list, trigger);
  if (trigger.isButton && branch === "then" && !hasHappened) refuse("own.noChange", words);
  if (report.isCounted && clause.if?.some(isCount)) planCount(consequence, subject.actor, rule);
  if (limit && hasHappened) planUseOfLimit(consequence, subject.actor, rule);
  // A button on a roll's card leads to more rolling.
  if (trigger.gives.includes("posted")) consequence.cause.rolled = true;
  await enactInChain(subject);
}

async function enactInChain({ actor, targets, consequence, chain }: Subject): Promise<void> {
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

async function applyLeftReports(isLeft: (card: Message5e) => boolean): Promise<void> {
  for (const card of game.user.isActiveGM ? recentMessages().filter(isLeft) : []) {
    const { author, id } = card;
    for (const report of reportsDueOn(card))
      if (author && id) await runGuarded(report.rule, () => applyAndClear({ ...report, card: id }, author));
  }
}

/** The GM's client applies the reports on the cards of those who have gone. */
export const leftReports = new Subscription((on) => {
  const isOfSomeoneGone = (card: Message5e): boolean => !card.author?.active;
  on(userConnected, (_user, connected) => connected || enqueue(() => applyLeftReports(isOfSomeoneGone)));
  on(
    created("ChatMessage"),
    (card) => isOfSomeoneGone(card) && enqueue(() => applyLeftReports((each) => each === card)),
  );
  on(worldReady, () => enqueue(() => applyLeftReports(() => true)));
});
