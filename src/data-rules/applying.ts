// The effects of a rule that change the world. The GM's client reads them from the rule as it is stored, never from
// whoever reports that its trigger came, and makes them as one consequence.
import { creatureAt, itemAt, type Creature, type Message5e } from "../dnd5e/documents";
import { originalOf } from "../dnd5e/shapes";
import { documentAt } from "../foundry/lookup";
import { gmIds } from "../foundry/messages";
import { refuse } from "../foundry/notify";
import * as s from "../foundry/schema";
import { t } from "../foundry/text";
import { announce } from "../play/cards/announcement";
import { Card } from "../play/cards/card";
import { combatantOf } from "../play/combat/fights";
import { Consequence } from "../play/consequences/consequence";
import { findConsequence } from "../play/consequences/finding";
import { audienceOf } from "../play/creatures/names";
import { defineRequest, inTurn, requireGM, requireOwner, type Sender } from "../play/requests/request";
import { creatureOf, tokenAt, type Token5e } from "../play/space";
import { findRule, requireOn, ruleName } from "../rulebook/rule";
import { firstUnmet, isCount } from "./conditions";
import { planCount } from "./counts";
import type { Clause } from "./format";
import { effects, givenLater, isImmediate, paramsOf, triggers } from "./vocabulary";
import type { EffectData, Given, Occasion, Planning, Trigger } from "./vocabulary";

/** The clauses of each data rule that is running on this client. */
export const runningClauses = new Map<string, Clause[]>();

const reportSchema = s.object({
  rule: s.string(),
  clause: s.integer(),
  /** With neither branch, the time is only counted. */
  branch: s.optional(s.oneOf("then", "else")),
  isCounted: s.optional(s.boolean()),
  actor: s.string(),
  targets: s.list(s.string()),
  item: s.optional(s.string()),
  combatant: s.optional(s.string()),
  /** The id of the card of the roll or the use. */
  card: s.optional(s.string()),
  isSecret: s.optional(s.boolean()),
  step: s.optional(s.string()),
  chain: s.optional(s.list(s.string())),
});

type Report = s.Infer<typeof reportSchema>;

const appliedCard = new Card({
  kind: "applied",
  schema: s.object({ rule: s.string(), lines: s.list(s.string()) }),
  rule: ({ rule }) => rule,
  icon: "fa-scroll",
  template: "own-rules/applied",
  view: ({ lines }) => ({ lines }),
});

/** What a rule's effects are planned for. */
export type Subject = Pick<Planning, "rule" | "actor" | "targets" | "item" | "combatant" | "consequence" | "isSecret">;

/** The rules whose consequences are being made or followed up on this client, by the creature that they change. */
const chains = new Map<string, string[]>();

/** The rules that have set off what is happening to a creature now. */
export const chainOn = (actor: Creature): string[] => chains.get(originalOf(actor).uuid) ?? [];

const stepName = (rule: string, step: string | undefined): string | undefined => step && `${rule} at ${step}`;

/** The card of what a rule has made of a step of a fall, while that stands. */
export function appliedFor(rule: string, step: string | undefined): Message5e | undefined {
  const name = stepName(rule, step);
  return name ? findConsequence(name, () => true) : undefined;
}

function rollFor({ actor, targets, consequence }: Subject): Planning["roll"] {
  return async (formula, target = targets[0]) => {
    const roll = Roll.create(formula, { ...actor.getRollData(), target: target?.getRollData() });
    if (!roll.isDeterministic) consequence.cause.rolled = true;
    // Every other request waits behind this one, so nobody is asked to type a die in.
    await roll.evaluate({ allowInteractive: false });
    return Math.trunc(roll.total ?? 0);
  };
}

async function planEach(
  list: EffectData[],
  place: string,
  gives: Given[],
  subject: Subject,
  say: Planning["say"],
): Promise<void> {
  for (const [index, data] of list.entries()) {
    const effect = effects.get(data.do);
    if (!effect?.plan || isImmediate(effect, gives)) continue;
    const params = paramsOf(data);
    const here = `${place}.${index}`;
    const planAll = (field: string): Promise<void> =>
      planEach(params[field] as EffectData[], `${here}.${field}`, givenLater(gives), subject, say);
    await effect.plan(params, { ...subject, say, planAll, place: here, roll: rollFor(subject) });
  }
}

/** Plans the list of effects at a place in a running rule, such as "0.then", and the card that tells of them. */
export async function planEffects(place: string, gives: Given[], subject: Subject): Promise<void> {
  const { rule, actor, targets, consequence, isSecret } = subject;
  const list: unknown = foundry.utils.getProperty(runningClauses.get(rule) ?? [], place);
  const lines: string[] = [];
  await planEach(Array.isArray(list) ? list : [], place, gives, subject, (line) => void lines.push(line));
  if (!lines.length) return;
  const whisper = isSecret || [actor, ...targets].some((one) => audienceOf(one).length) ? gmIds() : [];
  consequence.tell(appliedCard, { rule, lines }, { whisper, summary: lines.join(" ") });
}

/** What follows from a write is heard while it is made, or in line behind it. */
function holdChain(chain: string[], creatures: Creature[]): () => void {
  const ids = creatures.map((creature) => originalOf(creature).uuid);
  for (const id of ids) chains.set(id, chain);
  const release = (): void => ids.filter((id) => chains.get(id) === chain).forEach((id) => chains.delete(id));
  return () => void inTurn(release);
}

/** The cards whose targets a rule has been applied to, as "card rule". */
const usedCards = new Set<string>();

/** A player reaches a creature that is not theirs only by a button, or once for each roll or use of their own. */
function targetsOf(report: Report, trigger: Trigger, actor: Creature, sender: Sender): Token5e[] {
  const tokens = report.targets.flatMap((uuid) => tokenAt(uuid) ?? []).filter(({ hidden }) => sender.isGM || !hidden);
  if (sender.isGM || trigger.isButton) return tokens;
  const card = game.messages.get(report.card ?? "");
  const key = `${card?.id} ${report.rule} ${report.clause} ${report.targets.join()}`;
  if (card?.author !== sender || card.getAssociatedActor() !== actor || usedCards.has(key)) return [];
  usedCards.add(key);
  return tokens;
}

/** The facts of a roll cannot be tried again here, and count as its roller has reported them. */
function requireMet({ rule, branch }: Report, clause: Clause, occasion: Occasion): void {
  const known = (clause.if ?? []).filter((condition) => {
    const stop = firstUnmet([condition], occasion, rule);
    return clause.when === "sheet-button" || !Object.values(stop?.found ?? {}).includes(undefined);
  });
  if (branch === "then" && firstUnmet(known, occasion, rule)) refuse("own.notNow", { rule: ruleName(rule) });
}

async function apply(report: Report, sender: Sender): Promise<void> {
  const { rule, branch, step, isSecret = false, chain = [] } = report;
  requireOn(rule);
  const clause = runningClauses.get(rule)?.[report.clause] ?? refuse("request.gone");
  const trigger = triggers.get(clause.when) ?? refuse("request.gone");
  const actor = requireOwner(sender, creatureAt(report.actor));
  if (trigger.isGMs && game.users.activeGM) requireGM(sender);
  if (!findRule(rule)?.appliesTo(actor)) refuse("own.notNow", { rule: ruleName(rule) });
  if (appliedFor(rule, step)) return;
  if (chain.includes(rule)) {
    const rules = [...chain.slice(chain.indexOf(rule)), rule].map(ruleName).join(" → ");
    return void (await announce(rule, t("own.loop", { rules }), { whisper: gmIds() }));
  }

  const tokens = targetsOf(report, trigger, actor, sender);
  if (trigger.isButton) requireMet(report, clause, { actor, target: tokens[0] });
  const targets = tokens.flatMap((token) => creatureOf(token) ?? []);
  const named = documentAt(report.combatant);
  const item = itemAt(report.item);
  const consequence = new Consequence(rule, { name: stepName(rule, step), by: trigger.isButton ? sender : undefined });
  const subject: Subject = {
    rule,
    actor,
    targets,
    consequence,
    isSecret,
    item: item?.actor === actor ? item : undefined,
    combatant: named instanceof Combatant && named.actor === actor ? named : combatantOf(actor),
  };
  if (report.isCounted && clause.if?.some(isCount)) planCount(consequence, actor, rule);
  if (branch) await planEffects(`${report.clause}.${branch}`, trigger.gives, subject);
  // A button on a roll's card leads to more rolling.
  if (trigger.gives.includes("posted")) consequence.cause.rolled = true;
  await enactInChain(subject, [...chain, rule]);
}

async function enactInChain({ actor, targets, consequence }: Subject, chain: string[]): Promise<void> {
  const release = holdChain(chain, [actor, ...targets]);
  try {
    await consequence.enact();
  } finally {
    release();
  }
}

export const reportOccasion = defineRequest({
  name: "applyRule",
  schema: reportSchema,
  worksWithoutGM: true,
  run: apply,
});
