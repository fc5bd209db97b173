// Effects that change a counter or a countdown, or that depend on a number.
import { isCreature } from "../../dnd5e/documents";
import { hasDice, parseFormula, replaceValues } from "../../foundry/formula";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { counterNames, labelsFromStrings } from "../choices";
import { counterText } from "../counters/controls";
import { counterValue, maximumOfCounter, planCounter } from "../counters/values";
import { countdownOf, planCountdown } from "../counts";
import { findCounter } from "../declarations";
import { costText, formulaText } from "../sentence";
import { defineEffect, type CheckContext } from "../vocabulary";
import { amountsFor, formulaField, RECIPIENT_FIELD, recipientsOf, targetFor, type Recipient } from "./recipients";

const COUNTER_CHANGES = ["add", "set", "spend"];

interface CounterParams {
  counter: string;
  how: string;
}

function planChange(
  { counter: id, how }: CounterParams,
  recipient: Recipient,
  amount: number,
  context: CheckContext,
  chain?: string[],
): void {
  const { consequence, say } = context;
  const counter = findCounter(id) ?? refuse("own.counter.unknown", { id });
  const { actor, name } = recipient;
  if (!isCreature(actor)) return;
  const current = counterValue(counter, actor, consequence);
  const wanted = how === "set" ? amount : current + (how === "spend" ? -amount : amount);
  if (how === "spend" && wanted < 0) refuse("own.done.tooFew", { name, what: counter.name });
  const change = planCounter(consequence, counter, actor, wanted, chain);
  const text = counterText(counter, { value: current + change, max: maximumOfCounter(counter, actor) });
  const line = t("own.done.counter", {
    text,
    change: signed(change),
    name: counter.per === "party" ? t("own.theParty") : name,
  });
  if (change) say(line, counter.players === "hidden" || (counter.per !== "party" && !actor.hasPlayerOwner));
}

/** The party has one value, which changes once however many creatures the effect is for. */
const onceForParty = <Each extends Recipient>({ counter }: CounterParams, recipients: Each[]): Each[] =>
  findCounter(counter)?.per === "party" ? recipients.filter(({ actor }) => isCreature(actor)).slice(0, 1) : recipients;

export const COUNTER_EFFECTS = [
  defineEffect({
    id: "counter",
    fields: {
      counter: { type: "choice", initial: "", required: true, choices: counterNames },
      how: { type: "choice", initial: "add", choices: labelsFromStrings("counting", COUNTER_CHANGES) },
      formula: formulaField("1"),
      who: RECIPIENT_FIELD,
    },
    textData({ counter, how, formula, who }) {
      const name = findCounter(counter)?.name ?? counter;
      const what =
        findCounter(counter)?.per === "party"
          ? name
          : t("own.facts.either.counter", { name, who: t(`own.who.${who}`) });
      return { change: t(`own.counterChanges.${how}`, { what, formula: formulaText(formula) }) };
    },
    cost: ({ counter, how, formula }) =>
      how === "spend"
        ? costText(`-${formula}`, t("own.cost.counter", { name: findCounter(counter)?.name ?? counter }))
        : undefined,
    check(params, context) {
      // A price with dice counts as its highest result, which is the lowest result of its negative.
      const sign = params.how === "spend" ? -1 : 1;
      for (const recipient of onceForParty(params, recipientsOf(params.who, context)))
        planChange(
          params,
          recipient,
          sign * Math.trunc(context.lowest(`${sign} * (${params.formula})`, targetFor(params.who, recipient))),
          context,
        );
    },
    async plan(params, planning) {
      for (const recipient of onceForParty(params, await amountsFor(params.formula, params.who, planning)))
        planChange(params, recipient, recipient.amount, planning, planning.chain);
    },
  }),
  defineEffect({
    id: "count-down",
    fields: { from: formulaField("3"), atZero: { type: "effects" } },
    async plan({ from }, { actor, rule, consequence, roll, say, planAll }) {
      const left = Math.max(0, (countdownOf(actor, rule) ?? (await roll(from))) - 1);
      planCountdown(consequence, actor, rule, left);
      say(t("own.done.left", { name: nameAndAudienceOf(actor).name, left }));
      if (!left) await planAll("atZero");
    },
  }),
  defineEffect({
    id: "reset-count",
    fields: {},
    plan(_none, { actor, rule, consequence, say }) {
      if (countdownOf(actor, rule) === undefined) return;
      planCountdown(consequence, actor, rule, undefined);
      say(t("own.done.reset", { name: nameAndAudienceOf(actor).name }));
    },
  }),
  defineEffect({
    id: "compare",
    fields: {
      formula: formulaField("1d6"),
      atLeast: formulaField("4"),
      pass: { type: "effects" },
      fail: { type: "effects" },
    },
    async plan({ formula, atLeast }, { actor, roll, say, planAll }) {
      const total = await roll(formula);
      if (hasDice(parseFormula(replaceValues(formula, () => 1))))
        say(t("own.done.rolled", { total, name: nameAndAudienceOf(actor).name }));
      await planAll(total >= (await roll(atLeast)) ? "pass" : "fail");
    },
  }),
];
