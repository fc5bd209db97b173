import type { Consequence } from "../../core/consequences/consequence";
import { party } from "../../dnd5e/creatures";
import { isCreature, type Creature, type Item5e } from "../../dnd5e/documents";
import { isItem, nameOfReference } from "../../dnd5e/item-references";
import { shownNameOf } from "../../dnd5e/magic-items";
import { uniqueCreatures } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import {
  addExhaustion,
  canBeExhausted,
  changeInspiration,
  changeItemUses,
  describePrice,
  gainCoin,
  moveInitiative,
  payCoin,
} from "../../game/actions";
import { changeHitDice, changeSpellSlots } from "../../game/actions/resources";
import { addTimedExhaustion, releaseTimedExhaustion, type TimedData } from "../../game/actions/timed-effects";
import { actionRecord } from "../../game/combat/turn-record";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { labelsFromStrings, labelsOf, statuses } from "../choices";
import { costText, formulaText, signedText } from "../sentence";
import { defineEffect, type CheckContext, type Effect, type Fields, type Params, type Planning } from "../vocabulary";
import {
  amountsFor,
  formulaField,
  RECIPIENT_FIELD,
  recipientsOf,
  requireReach,
  targetFor,
  type Recipient,
} from "./recipients";

/** This is larger than any roll, so that those who are moved first or last keep their order among themselves. */
const OUT_OF_REACH = 100;

/** This is also used for the exhaustion status, which counts as one level. */
export function planExhaustion(
  planning: Planning,
  { actor, name }: Recipient,
  wanted: number,
  until: string,
  spell?: TimedData["spell"],
): void {
  const { rule, consequence, say } = planning;
  if (wanted > 0 && !canBeExhausted(actor)) return say(t("own.done.immune", { name, what: statuses().exhaustion }));
  const isTimed = wanted > 0 && until !== "removed";
  const levels = isTimed
    ? addTimedExhaustion(consequence, actor, { rule, until, ...(spell && { spell }) }, wanted)
    : addExhaustion(consequence, actor, wanted);
  if (levels < 0) releaseTimedExhaustion(consequence, actor, -levels);
  if (levels) say(t("own.done.exhaustion", { name, levels: signed(levels) }));
}

function planInspiration({ points, who: chosen }: { points: number; who: string }, planning: CheckContext): void {
  for (const { actor, name } of recipientsOf(chosen, planning)) {
    const change = isCreature(actor) ? changeInspiration(planning.consequence, actor, points) : 0;
    if (change) planning.say(t("own.done.inspiration", { name, points: signed(change) }));
  }
}

function planCoin(
  { consequence, say }: CheckContext,
  { actor, name }: Recipient,
  amount: number,
  denomination: string,
): void {
  const price = { denomination, value: Math.abs(Math.trunc(amount)) };
  if (!price.value) return;
  (amount < 0 ? payCoin : gainCoin)(consequence, actor, price);
  say(t(amount < 0 ? "own.done.pays" : "own.done.gains", { name, price: describePrice(price) }));
}

/** Changes the uses of the first matching item among these creatures'. `label` names it in a refusal. */
function planUses(
  owners: Creature[],
  matches: (item: Item5e) => boolean,
  amount: number,
  label: string,
  context: CheckContext,
): void {
  for (const owner of owners) {
    const { item, change } = changeItemUses(context.consequence, owner, matches, amount) ?? {};
    if (!item) continue;
    requireReach([owner]);
    if (change)
      context.say(
        t("own.done.charges", { name: nameAndAudienceOf(owner).name, item: shownNameOf(item), amount: signed(change) }),
      );
    return;
  }
  refuse("own.done.noCharges", {
    name: owners.length > 1 ? t("own.theParty") : nameAndAudienceOf(context.actor).name,
    item: label,
  });
}

function planCharges(
  { item, amount, from }: { item: string; amount: number; from: string },
  context: CheckContext,
): void {
  const owners = uniqueCreatures([context.actor, ...(from === "party" ? party() : [])]);
  planUses(owners, (each) => isItem(each, item), amount, nameOfReference(item), context);
}

function planItemUses({ amount }: { amount: number }, context: CheckContext): void {
  const { actor, item } = context;
  if (item) planUses([actor], ({ id }) => id === item.id, amount, shownNameOf(item), context);
}

/** A negative formula spends the resource, and refuses if there is too little. */
function resourceEffect(
  id: string,
  fields: Fields,
  change: (consequence: Consequence, actor: Creature, amount: number, params: Params<Fields>) => number,
): Effect {
  const whatOf = ({ level }: Params<Fields>, amount: unknown): string =>
    t(`own.resources.${id}.${Math.abs(Number(amount)) === 1 ? "one" : "other"}`, { level: formulaText(String(level)) });
  const planFor = (
    { actor, name }: Recipient,
    wanted: number,
    params: Params<Fields>,
    { consequence, say }: CheckContext,
  ): void => {
    const amount = isCreature(actor) ? change(consequence, actor, Math.trunc(wanted), params) : 0;
    const what = whatOf(params, amount);
    if (amount > Math.trunc(wanted)) refuse("own.done.tooFew", { name, what: whatOf(params, 0) });
    if (amount) say(t("own.done.resource", { name, what, amount: signed(amount) }));
  };
  return defineEffect({
    id,
    fields: { ...fields, formula: formulaField("-1"), who: RECIPIENT_FIELD },
    cost: (params) => costText(params.formula, whatOf(params, params.formula)),
    check(params, context) {
      for (const recipient of recipientsOf(params.who, context))
        planFor(recipient, context.lowest(params.formula, targetFor(params.who, recipient)), params, context);
    },
    async plan(params, planning) {
      for (const recipient of await amountsFor(params.formula, params.who, planning))
        planFor(recipient, recipient.amount, params, planning);
    },
  });
}

export const AMOUNT_EFFECTS = [
  defineEffect({
    id: "exhaustion",
    fields: {
      levels: { type: "number", initial: 1, min: -6, max: 6 },
      until: {
        type: "choice",
        initial: "removed",
        choices: labelsFromStrings("until", ["removed", "short-rest", "long-rest"]),
      },
      who: RECIPIENT_FIELD,
    },
    textData: ({ levels, until }) => ({
      levels: signedText(levels),
      until: until === "removed" ? "" : t(`own.until.${until}`),
    }),
    cost: ({ levels }) =>
      String(levels).startsWith("-") ? undefined : costText(`-${levels}`, t("own.cost.exhaustion")),
    plan({ levels, until, who: chosen }, planning) {
      for (const recipient of recipientsOf(chosen, planning)) planExhaustion(planning, recipient, levels, until);
    },
  }),
  defineEffect({
    id: "inspiration",
    fields: { points: { type: "number", initial: 1, min: -10, max: 10 }, who: RECIPIENT_FIELD },
    textData: ({ points }) => ({ points: signedText(points) }),
    cost: ({ points }) => costText(points, t("own.cost.inspiration")),
    check: planInspiration,
    plan: planInspiration,
  }),
  defineEffect({
    id: "coin",
    fields: {
      formula: formulaField("10"),
      coin: { type: "choice", initial: "gp", choices: () => labelsOf(CONFIG.DND5E.currencies) },
      who: RECIPIENT_FIELD,
    },
    cost: ({ formula, coin }) =>
      costText(formula, game.i18n.localize(CONFIG.DND5E.currencies[coin]?.abbreviation ?? coin)),
    check({ formula: amount, coin, who: chosen }, context) {
      for (const recipient of recipientsOf(chosen, context))
        planCoin(context, recipient, context.lowest(amount, targetFor(chosen, recipient)), coin);
    },
    async plan({ formula: amount, coin, who: chosen }, planning) {
      for (const recipient of await amountsFor(amount, chosen, planning))
        planCoin(planning, recipient, recipient.amount, coin);
    },
  }),
  defineEffect({
    id: "charges",
    fields: {
      item: { type: "item", initial: "", required: true },
      amount: { type: "number", initial: -1, min: -100, max: 100 },
      from: { type: "choice", initial: "self", choices: labelsFromStrings("owners", ["self", "party"]) },
    },
    textData: ({ amount, from }) => ({ amount: signedText(amount), from: from === "party" ? t("own.fromParty") : "" }),
    cost: ({ item, amount }) => costText(amount, t("own.cost.uses", { item: nameOfReference(item) })),
    check: planCharges,
    plan: planCharges,
  }),
  defineEffect({
    id: "item-uses",
    needs: ["item"],
    fields: { amount: { type: "number", initial: 1, min: -100, max: 100 } },
    textData: ({ amount }) => ({ amount: signedText(amount) }),
    check: planItemUses,
    plan: planItemUses,
  }),
  resourceEffect("hit-dice", {}, (consequence, actor, amount) => changeHitDice(consequence, actor, amount)),
  resourceEffect(
    "spell-slots",
    { level: { type: "number", initial: 1, min: 1, max: 9 } },
    (consequence, actor, amount, { level }) => changeSpellSlots(consequence, actor, Number(level), amount),
  ),
  defineEffect({
    id: "initiative",
    fields: {
      place: { type: "choice", initial: "first", choices: labelsFromStrings("places", ["first", "last", "moved"]) },
      formula: { type: "formula", initial: "0" },
    },
    textData: ({ place, formula: by }) => ({
      place: place === "moved" ? t("own.movedBy", { by: formulaText(by) }) : t(`own.places.${place}`),
    }),
    start: (on) => on.retain(actionRecord),
    async plan({ place, formula: by }, { actor, combatant, consequence, roll, say }) {
      if (typeof combatant?.initiative !== "number") return;
      const amount = place === "moved" ? await roll(by) : OUT_OF_REACH * (place === "first" ? 1 : -1);
      moveInitiative(consequence, combatant, (initiative) => initiative + amount);
      say(t("own.done.initiative", { name: nameAndAudienceOf(actor).name, amount: signed(amount) }));
    },
  }),
];
