// Effects that deal damage, heal, or change damage and healing that is about to be taken.
import { damagePartsOf } from "../../dnd5e/attacks";
import { activitiesOf, isCreature, type Damage } from "../../dnd5e/documents";
import { hitDieFormula } from "../../dnd5e/resources";
import { isSameCreature, originalOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { signed, t } from "../../foundry/text";
import { applyDamage, applyHealing, applyTemporaryHitPoints, dropToZero } from "../../game/actions/hit-points";
import { changeHitDice, hitDiceLeft } from "../../game/actions/resources";
import type { ChangeOrigin } from "../../game/combat/hit-point-changes";
import { labelsOf } from "../choices";
import { lowestResult } from "../formulas";
import { defineEffect, type Effect, type Given, type Planning } from "../vocabulary";
import { amountsFor, formulaField, RECIPIENT_FIELD, recipientsOf, type Recipient } from "./recipients";

const originOf = ({ actor, chain }: Planning, { actor: recipient }: Recipient): ChangeOrigin => ({
  chain,
  by: isSameCreature(actor, recipient) ? undefined : originalOf(actor).uuid,
});

function planDamage(planning: Planning, recipient: Recipient, parts: Damage[]): void {
  const amount = applyDamage(planning.consequence, recipient.actor, parts, originOf(planning, recipient));
  planning.say(t("own.done.damage", { amount, name: recipient.name }));
}

async function healWithHitDice(planning: Planning, recipient: Recipient, count: number): Promise<void> {
  const { actor, name } = recipient;
  const { consequence, say } = planning;
  if (!isCreature(actor) || count < 1) return;
  const dice = hitDiceLeft(consequence, actor).slice(0, count);
  if (dice.length < count) refuse("own.done.tooFew", { name, what: t("own.resources.hit-dice.other") });
  changeHitDice(consequence, actor, -count);
  const rolled = await planning.roll(dice.map((faces) => hitDieFormula(actor, faces)).join(" + "));
  const amount = applyHealing(consequence, actor, rolled, { ...originOf(planning, recipient), source: "hit-die" });
  say(
    t("own.done.resource", {
      name,
      amount: signed(-count),
      what: t(`own.resources.hit-dice.${count > 1 ? "other" : "one"}`),
    }),
  );
  say(t("own.done.heal", { amount, name }));
}

const changing = (id: string, need: Given, initial: string): Effect =>
  defineEffect({
    id,
    needs: [need],
    fields: { formula: { ...formulaField(initial), fixed: true } },
    change: ({ formula }, { actor, setAmount }, { rule }) =>
      setAmount?.(Math.max(0, Math.floor(lowestResult({ rule, actor, targets: [] }, formula)))),
  });

export const HIT_POINT_EFFECTS = [
  defineEffect({
    id: "damage",
    fields: {
      formula: formulaField("1d6"),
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
    async plan({ formula, type, who }, planning) {
      for (const recipient of await amountsFor(formula, who, planning))
        planDamage(planning, recipient, [{ value: recipient.amount, type: type === "none" ? undefined : type }]);
    },
  }),
  defineEffect({
    id: "item-damage",
    needs: ["item"],
    fields: { percent: { type: "number", initial: 100, min: 1, max: 1000 }, who: RECIPIENT_FIELD },
    async plan({ percent, who }, planning) {
      const all = planning.item ? activitiesOf(planning.item) : [];
      const activity = planning.card?.getAssociatedActivity() ?? all.find((each) => damagePartsOf(each).length);
      const parts: Damage[] = [];
      for (const { formula, type } of activity ? damagePartsOf(activity) : []) {
        if (type && type in CONFIG.DND5E.healingTypes) continue;
        const value = Math.floor(((await planning.roll(formula)) * percent) / 100);
        parts.push({ value, type, properties: planning.item?.system.properties });
      }
      for (const recipient of parts.length ? recipientsOf(who, planning) : []) planDamage(planning, recipient, parts);
    },
  }),
  defineEffect({
    id: "drop",
    fields: { who: RECIPIENT_FIELD },
    plan({ who }, planning) {
      for (const { actor, name } of recipientsOf(who, planning))
        if (dropToZero(planning.consequence, actor)) planning.say(t("falling.fell", { name }));
    },
  }),
  defineEffect({
    id: "roll-hit-dice",
    fields: { formula: formulaField("1"), who: RECIPIENT_FIELD },
    async plan({ formula, who }, planning) {
      for (const recipient of await amountsFor(formula, who, planning))
        await healWithHitDice(planning, recipient, Math.trunc(recipient.amount));
    },
  }),
  defineEffect({
    id: "heal",
    fields: { formula: formulaField("1d4"), who: RECIPIENT_FIELD },
    async plan({ formula, who }, planning) {
      for (const recipient of await amountsFor(formula, who, planning)) {
        const amount = applyHealing(
          planning.consequence,
          recipient.actor,
          recipient.amount,
          originOf(planning, recipient),
        );
        if (amount) planning.say(t("own.done.heal", { amount, name: recipient.name }));
      }
    },
  }),
  defineEffect({
    id: "temporary-hit-points",
    fields: { formula: formulaField("1d4"), who: RECIPIENT_FIELD },
    async plan({ formula, who }, planning) {
      for (const { actor, name, amount: rolled } of await amountsFor(formula, who, planning)) {
        const amount = applyTemporaryHitPoints(planning.consequence, actor, rolled);
        if (amount) planning.say(t("own.done.temporary", { name, amount }));
      }
    },
  }),
  changing("change-damage", "incoming", "floor(@damage.amount / 2)"),
  changing("change-healing", "incoming-healing", "floor(@healing.amount / 2)"),
];
