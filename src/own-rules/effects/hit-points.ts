// Effects that deal damage, heal, or change damage and healing that is about to be taken.
import { damagePartsOf } from "../../dnd5e/attacks";
import { activitiesOf, type Damage } from "../../dnd5e/documents";
import { isSameCreature, originalOf } from "../../dnd5e/transformation";
import { t } from "../../foundry/text";
import { applyDamage, applyHealing, applyTemporaryHitPoints } from "../../game/actions/hit-points";
import type { ChangeOrigin } from "../../game/combat/hit-point-changes";
import { labelsOf } from "../choices";
import { lowestResult } from "../formulas";
import { defineEffect, type Effect, type Given, type Planning } from "../vocabulary";
import { amountsFor, formulaField, type Recipient, RECIPIENT_FIELD, recipientsOf } from "./recipients";

const originOf = ({ actor, chain }: Planning, { actor: recipient }: Recipient): ChangeOrigin => ({
  chain,
  by: isSameCreature(actor, recipient) ? undefined : originalOf(actor).uuid,
});

function planDamage(planning: Planning, one: Recipient, parts: Damage[]): void {
  const amount = applyDamage(planning.consequence, one.actor, parts, originOf(planning, one));
  planning.say(t("own.done.damage", { amount, name: one.name }));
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
      for (const one of await amountsFor(formula, who, planning))
        planDamage(planning, one, [{ value: one.amount, type: type === "none" ? undefined : type }]);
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
      for (const one of parts.length ? recipientsOf(who, planning) : []) planDamage(planning, one, parts);
    },
  }),
  defineEffect({
    id: "heal",
    fields: { formula: formulaField("1d4"), who: RECIPIENT_FIELD },
    async plan({ formula, who }, planning) {
      for (const one of await amountsFor(formula, who, planning)) {
        const amount = applyHealing(planning.consequence, one.actor, one.amount, originOf(planning, one));
        if (amount) planning.say(t("own.done.heal", { amount, name: one.name }));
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
