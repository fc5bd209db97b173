// Effects that change the result of a d20 test. The dice stay as they fell.
import { Consequence } from "../../core/consequences/consequence";
import { type On, ruleName } from "../../core/rules/rule";
import { replacedByFlag } from "../../dnd5e/attack-cards";
import type { ForcedOutcome, ResultChange } from "../../dnd5e/roll-results";
import { isSameCreature } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import { rollIsFinal } from "../../game/creatures/inspiration";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { recountedDeathSaves } from "../../game/dying/recounting";
import { planReroll, rerollCard } from "../../game/rolls/reroll";
import { planResultChange, postedResults } from "../../game/rolls/results";
import { rerolledAnswers } from "../../game/rolls/roll-requests";
import { runningClauses } from "../planning";
import { triggersOf } from "../scope";
import { defineEffect, type Effect, type Planning } from "../vocabulary";
import { formulaField } from "./recipients";

/** A rule that changes a posted test keeps roll requests and death saves in step with it. */
function followPostedChanges(on: On): void {
  for (const subscription of [postedResults, rerolledAnswers, recountedDeathSaves]) on.retain(subscription);
  on.answer(rollIsFinal, (message) => !!replacedByFlag.get(message) || undefined);
}

function startForPosted(on: On, rule: string): void {
  if (runningClauses.get(rule)?.some((clause) => triggersOf(clause).some(({ gives }) => gives.includes("posted"))))
    followPostedChanges(on);
}

function planChange(
  { rule, actor, card, consequence, say }: Planning,
  change: Omit<ResultChange, "rule" | "stage">,
): void {
  if (!card || !isSameCreature(card.getAssociatedActor(), actor) || rollIsFinal.ask(card, { keepsDice: true }))
    refuse("own.notNow", { rule: ruleName(rule) });
  planResultChange(consequence, card, { ...change, rule });
  say(t("own.done.result", { name: nameAndAudienceOf(actor).name, change: change.text }));
}

const withReason = (text: string, reason: string): string =>
  reason ? t("own.done.because", { text, reason }) : `${text}.`;

const forcing = (id: string, outcome: ForcedOutcome): Effect =>
  defineEffect({
    id,
    needs: ["outcome"],
    fields: {},
    resultStep: "decide",
    changesWith: "unposted",
    start: startForPosted,
    change: (_none, occasion, { reason }) =>
      occasion.outcome?.force(outcome, withReason(t(`own.results.${outcome}`), reason)),
    plan: (_none, planning) => planChange(planning, { outcome, text: withReason(t(`own.results.${outcome}`), "") }),
  });

function adjusting(id: string, key: "bonus" | "dcShift", initial: string): Effect {
  const describe = (amount: number, reason = ""): string =>
    withReason(t(`own.results.${key}`, { amount: signed(amount) }), reason);
  return defineEffect({
    id,
    needs: ["outcome"],
    fields: { formula: formulaField(initial) },
    resultStep: "adjust",
    changesWith: "unposted",
    start: startForPosted,
    change: ({ formula }, { outcome }, { reason }) => outcome?.add(key, formula, (amount) => describe(amount, reason)),
    async plan({ formula }, planning) {
      const amount = await planning.roll(formula);
      planChange(planning, { [key]: amount, text: describe(amount) });
    },
  });
}

export const RESULT_EFFECTS = [
  forcing("succeed", "success"),
  forcing("fail", "failure"),
  forcing("critical", "critical"),
  adjusting("add-to-total", "bonus", "1d4"),
  adjusting("shift-dc", "dcShift", "5"),
  defineEffect({
    id: "reroll",
    needs: ["posted"],
    fields: {},
    start: followPostedChanges,
    async follow(_none, { card }, rule) {
      const old = await card?.();
      if (!old) return;
      await rerollCard(old, async (roll, { total }) => {
        const consequence = new Consequence(rule.id);
        const id = planReroll(consequence, old, roll, t("own.done.rerolled", { total }));
        await consequence.commit();
        return id;
      });
    },
  }),
];
