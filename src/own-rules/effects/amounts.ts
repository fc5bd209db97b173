import { isCreature } from "../../dnd5e/documents";
import { isItem, nameOfReference } from "../../dnd5e/item-references";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import {
  addExhaustion,
  applyDamage,
  applyHealing,
  applyTemporaryHitPoints,
  canBeExhausted,
  changeInspiration,
  changeItemUses,
  describePrice,
  gainCoin,
  moveInitiative,
  payCoin,
} from "../../game/actions";
import { addTimedExhaustion, releaseTimedExhaustion } from "../../game/actions/timed-effects";
import { actionRecord } from "../../game/combat/turn-record";
import { nameAndAudienceOf } from "../../game/creatures/names";
import { labelsOf, labelsFromStrings, statuses } from "../choices";
import { countdownOf, planCountdown } from "../counts";
import { defineEffect, type Checking, type Planning } from "../vocabulary";
import { amountsFor, targetFor, RECIPIENT_FIELD, recipientsOf, type Recipient } from "./recipients";

/** This is larger than any roll, so that those who are moved first or last keep their order among themselves. */
const OUT_OF_REACH = 100;

const formula = (initial: string) => ({ type: "formula", initial, required: true }) as const;

/** This is also used for the exhaustion status, which counts as one level. */
export function planExhaustion(planning: Planning, { actor, name }: Recipient, wanted: number, until: string): void {
  const { rule, consequence, say } = planning;
  if (wanted > 0 && !canBeExhausted(actor)) return say(t("own.done.immune", { name, what: statuses().exhaustion }));
  const isTimed = wanted > 0 && until !== "removed";
  const levels = isTimed
    ? addTimedExhaustion(consequence, actor, { rule, until }, wanted)
    : addExhaustion(consequence, actor, wanted);
  if (levels < 0) releaseTimedExhaustion(consequence, actor, -levels);
  if (levels) say(t("own.done.exhaustion", { name, levels: signed(levels) }));
}

function planInspiration({ points, who: chosen }: { points: number; who: string }, planning: Checking): void {
  for (const { actor, name } of recipientsOf(chosen, planning)) {
    const change = isCreature(actor) ? changeInspiration(planning.consequence, actor, points) : 0;
    if (change) planning.say(t("own.done.inspiration", { name, points: signed(change) }));
  }
}

function planCoin(
  { consequence, say }: Checking,
  { actor, name }: Recipient,
  amount: number,
  denomination: string,
): void {
  const price = { denomination, value: Math.abs(Math.trunc(amount)) };
  if (!price.value) return;
  (amount < 0 ? payCoin : gainCoin)(consequence, actor, price);
  say(t(amount < 0 ? "own.done.pays" : "own.done.gains", { name, price: describePrice(price) }));
}

function planCharges(
  { item: wanted, amount }: { item: string; amount: number },
  { actor, consequence, say }: Checking,
): void {
  const { name } = nameAndAudienceOf(actor);
  const { item, change } =
    changeItemUses(consequence, actor, (each) => isItem(each, wanted), amount) ??
    refuse("own.done.noCharges", { name, item: nameOfReference(wanted) });
  if (change) say(t("own.done.charges", { name, item: item.name, amount: signed(change) }));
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
      levels: signed(levels),
      until: until === "removed" ? "" : t(`own.until.${until}`),
    }),
    plan({ levels, until, who: chosen }, planning) {
      for (const one of recipientsOf(chosen, planning)) planExhaustion(planning, one, levels, until);
    },
  }),
  defineEffect({
    id: "damage",
    fields: {
      formula: formula("1d6"),
      type: {
        type: "choice",
        initial: "none",
        choices: () => ({ none: t("own.untyped"), ...labelsOf(CONFIG.DND5E.damageTypes) }),
      },
      who: RECIPIENT_FIELD,
    },
    textData: ({ type }) => ({
      type: type === "none" ? "" : `${CONFIG.DND5E.damageTypes[type]?.label.toLowerCase()} `,
    }),
    async plan({ formula: dice, type, who: chosen }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(dice, chosen, planning)) {
        const amount = applyDamage(planning.consequence, actor, rolled, type === "none" ? undefined : type);
        planning.say(t("own.done.damage", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "heal",
    fields: { formula: formula("1d4"), who: RECIPIENT_FIELD },
    async plan({ formula: dice, who: chosen }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(dice, chosen, planning)) {
        const amount = applyHealing(planning.consequence, actor, rolled);
        if (amount) planning.say(t("own.done.heal", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "temporary-hit-points",
    fields: { formula: formula("1d4"), who: RECIPIENT_FIELD },
    async plan({ formula: dice, who: chosen }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(dice, chosen, planning)) {
        const amount = applyTemporaryHitPoints(planning.consequence, actor, rolled);
        if (amount) planning.say(t("own.done.temporary", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "inspiration",
    fields: { points: { type: "number", initial: 1, min: -10, max: 10 }, who: RECIPIENT_FIELD },
    textData: ({ points }) => ({ points: signed(points) }),
    check: planInspiration,
    plan: planInspiration,
  }),
  defineEffect({
    id: "coin",
    fields: {
      formula: formula("10"),
      coin: { type: "choice", initial: "gp", choices: () => labelsOf(CONFIG.DND5E.currencies) },
      who: RECIPIENT_FIELD,
    },
    check({ formula: amount, coin, who: chosen }, checking) {
      for (const one of recipientsOf(chosen, checking))
        planCoin(checking, one, checking.lowest(amount, targetFor(chosen, one)), coin);
    },
    async plan({ formula: amount, coin, who: chosen }, planning) {
      for (const one of await amountsFor(amount, chosen, planning)) planCoin(planning, one, one.amount, coin);
    },
  }),
  defineEffect({
    id: "charges",
    fields: {
      item: { type: "item", initial: "", required: true },
      amount: { type: "number", initial: -1, min: -100, max: 100 },
    },
    textData: ({ amount }) => ({ amount: signed(amount) }),
    check: planCharges,
    plan: planCharges,
  }),
  defineEffect({
    id: "initiative",
    fields: {
      place: { type: "choice", initial: "first", choices: labelsFromStrings("places", ["first", "last", "moved"]) },
      formula: { type: "formula", initial: "0" },
    },
    textData: ({ place, formula: by }) => ({
      place: place === "moved" ? t("own.movedBy", { by }) : t(`own.places.${place}`),
    }),
    start: (on) => on.retain(actionRecord),
    async plan({ place, formula: by }, { actor, combatant, consequence, roll, say }) {
      if (typeof combatant?.initiative !== "number") return;
      const amount = place === "moved" ? await roll(by) : OUT_OF_REACH * (place === "first" ? 1 : -1);
      moveInitiative(consequence, combatant, (initiative) => initiative + amount);
      say(t("own.done.initiative", { name: nameAndAudienceOf(actor).name, amount: signed(amount) }));
    },
  }),
  defineEffect({
    id: "count-down",
    fields: { from: formula("3"), atZero: { type: "effects" } },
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
];
