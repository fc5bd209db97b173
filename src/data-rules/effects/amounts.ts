// Effects that change a number: exhaustion, hit points, inspiration, coin, charges, initiative, or the rule's own count.
import { HP_PATH, TEMP_HP_PATH } from "../../dnd5e/death";
import { itemsOf, type Creature } from "../../dnd5e/documents";
import { chargesOf, usesLeft } from "../../dnd5e/gear";
import { damageTaken } from "../../dnd5e/damage";
import { namesOf } from "../../dnd5e/inventory";
import { identifierFrom } from "../../dnd5e/spell-lists";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import { describePrice, requireCoin } from "../../play/coin/buying";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../../play/creatures/exhaustion";
import { changeInspiration, inspirationOf, mostInspirationOf } from "../../play/creatures/inspiration";
import { newsOf } from "../../play/creatures/names";
import { isAccountKept, stepIn } from "../../play/falling";
import { labelsOf, named } from "../choices";
import { countdownOf, planCountdown } from "../counts";
import { keepLasting, planLasting } from "../lasting";
import { defineEffect, type Planning } from "../vocabulary";
import { amountsFor, who, whom } from "./whom";

/** Beyond any roll, so that those who go first or last keep their order among themselves. */
const OUT_OF_REACH = 100;

const formula = (initial: string) => ({ type: "formula", initial, required: true }) as const;

function planDamage({ consequence }: Planning, actor: Creature, amount: number): void {
  const absorbed = Math.min(Number(consequence.valueAt(actor, TEMP_HP_PATH)) || 0, amount);
  const excess = amount - absorbed - Number(consequence.valueAt(actor, HP_PATH));
  if (absorbed) consequence.add(actor, TEMP_HP_PATH, -absorbed);
  consequence.add(actor, HP_PATH, absorbed - amount, { max: actor.system.attributes.hp.effectiveMax });
  if (amount && excess >= 0 && isAccountKept(actor)) stepIn(consequence, actor, { type: "damage", amount, excess });
}

export const AMOUNT_EFFECTS = [
  defineEffect({
    id: "exhaustion",
    fields: {
      levels: { type: "number", initial: 1, min: -6, max: 6 },
      until: { type: "choice", initial: "removed", choices: named("until", ["removed", "short-rest", "long-rest"]) },
      who,
    },
    words: ({ levels, until }) => ({
      levels: signed(levels),
      until: until === "removed" ? "" : t(`own.until.${until}`),
    }),
    start: keepLasting,
    plan({ levels: wanted, until, who: chosen }, planning) {
      for (const { actor, name } of whom(chosen, planning)) {
        const levels = Math.clamp(exhaustionOf(actor) + wanted, 0, DEADLY_EXHAUSTION) - exhaustionOf(actor);
        if (!levels) continue;
        planning.consequence.addExhaustion(actor, levels);
        if (levels > 0 && until !== "removed") planLasting(planning, actor, { until, exhaustion: levels });
        planning.say(t("own.done.exhaustion", { name, levels: signed(levels) }));
      }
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
      who,
    },
    words: ({ type }) => ({ type: type === "none" ? "" : `${CONFIG.DND5E.damageTypes[type]?.label.toLowerCase()} ` }),
    async plan({ formula: dice, type, who: chosen }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(dice, chosen, planning)) {
        const amount = damageTaken(actor, Math.max(0, rolled), type);
        planDamage(planning, actor, amount);
        planning.say(t("own.done.damage", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "heal",
    fields: { formula: formula("1d4"), who },
    async plan({ formula: dice, who: chosen }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(dice, chosen, planning)) {
        const { effectiveMax: max } = actor.system.attributes.hp;
        const amount = Math.min(rolled, max - Number(planning.consequence.valueAt(actor, HP_PATH)));
        if (amount <= 0 || actor.statuses.has("dead")) continue;
        planning.consequence.add(actor, HP_PATH, amount, { max });
        planning.say(t("own.done.heal", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "temporary-hit-points",
    fields: { formula: formula("1d4"), who },
    async plan({ formula: dice, who: chosen }, planning) {
      for (const { actor, name, amount } of await amountsFor(dice, chosen, planning)) {
        // They do not add up.
        const gain = amount - (Number(planning.consequence.valueAt(actor, TEMP_HP_PATH)) || 0);
        if (gain <= 0) continue;
        planning.consequence.add(actor, TEMP_HP_PATH, gain);
        planning.say(t("own.done.temporary", { name, amount }));
      }
    },
  }),
  defineEffect({
    id: "inspiration",
    fields: { points: { type: "number", initial: 1, min: -10, max: 10 }, who },
    words: ({ points }) => ({ points: signed(points) }),
    plan({ points, who: chosen }, planning) {
      for (const { actor, name } of whom(chosen, planning)) {
        if (inspirationOf(actor) + points < 0) refuse("own.done.uninspired", { name });
        const change = Math.min(points, Math.max(0, mostInspirationOf(actor) - inspirationOf(actor)));
        changeInspiration(planning.consequence, actor, change);
        if (change) planning.say(t("own.done.inspiration", { name, points: signed(change) }));
      }
    },
  }),
  defineEffect({
    id: "coin",
    fields: {
      formula: formula("10"),
      coin: { type: "choice", initial: "gp", choices: () => labelsOf(CONFIG.DND5E.currencies) },
      who,
    },
    async plan({ formula: amount, coin, who: chosen }, planning) {
      for (const { actor, name, amount: value } of await amountsFor(amount, chosen, planning)) {
        const price = { denomination: coin, value: Math.abs(value) };
        const purse = value < 0 ? requireCoin(actor, price) : { [coin]: (actor.system.currency[coin] ?? 0) + value };
        planning.consequence.setPurse(actor, purse);
        planning.say(t(value < 0 ? "own.done.pays" : "own.done.gains", { name, price: describePrice(price) }));
      }
    },
  }),
  defineEffect({
    id: "charges",
    fields: {
      item: { type: "text", initial: "", required: true },
      amount: { type: "number", initial: -1, min: -100, max: 100 },
    },
    words: ({ amount }) => ({ amount: signed(amount) }),
    plan({ item: wanted, amount }, { actor, consequence, say }) {
      const { name } = newsOf(actor);
      const isIt = (item: Parameters<typeof usesLeft>[0]): boolean =>
        namesOf(item).includes(identifierFrom(wanted)) && usesLeft(item) + amount >= 0;
      const item = itemsOf(actor).find(isIt) ?? refuse("own.done.noCharges", { name, item: wanted });
      const { path, sign, max } = chargesOf(item);
      consequence.add(item, path, sign * amount, { max });
      say(t("own.done.charges", { name, item: item.name, amount: signed(amount) }));
    },
  }),
  defineEffect({
    id: "initiative",
    fields: {
      place: { type: "choice", initial: "first", choices: named("places", ["first", "last", "moved"]) },
      formula: { type: "formula", initial: "0" },
    },
    words: ({ place, formula: by }) => ({
      place: place === "moved" ? t("own.movedBy", { by }) : t(`own.places.${place}`),
    }),
    async plan({ place, formula: by }, { actor, combatant, consequence, roll, say }) {
      if (typeof combatant?.initiative !== "number") return;
      const amount = place === "moved" ? await roll(by) : OUT_OF_REACH * (place === "first" ? 1 : -1);
      consequence.add(combatant, "initiative", amount, { min: -10 * OUT_OF_REACH });
      say(t("own.done.initiative", { name: newsOf(actor).name, amount: signed(amount) }));
    },
  }),
  defineEffect({
    id: "count-down",
    fields: { from: formula("3"), atZero: { type: "effects" } },
    async plan({ from }, { actor, rule, consequence, roll, say, planAll }) {
      const left = Math.max(0, (countdownOf(actor, rule) ?? (await roll(from))) - 1);
      planCountdown(consequence, actor, rule, left);
      say(t("own.done.left", { name: newsOf(actor).name, left }));
      if (!left) await planAll("atZero");
    },
  }),
  defineEffect({
    id: "reset-count",
    fields: {},
    plan(_none, { actor, rule, consequence, say }) {
      if (countdownOf(actor, rule) === undefined) return;
      planCountdown(consequence, actor, rule, undefined);
      say(t("own.done.reset", { name: newsOf(actor).name }));
    },
  }),
];
