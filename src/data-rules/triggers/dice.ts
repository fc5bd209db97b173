// Before and after damage, healing and a hit die.
import { isCreature } from "../../dnd5e/documents";
import { formulaOf, hasDice, numeric, parse, rewriteDice, signedFormula, valueWith } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { maximumOf } from "../../play/dice/values";
import {
  damageRolled,
  damageSteps,
  flavorOf,
  isDamage,
  summandsOf,
  type DamageInProgress,
} from "../../play/moments/damage-roll";
import { beforeHitDie, hitDieSpent } from "../../play/moments/hit-points";
import { targetedTokens } from "../../play/space";
import type { Given, PendingRoll, Trigger } from "../vocabulary";
import { afterRoll, Sequels } from "./sequels";

/** A modifier on each die. */
const withModifier = (formula: string, modifier: string): string =>
  rewriteDice(parse(formula), (dice) => dice.expression + modifier);

/** `rewrite` changes each formula of the roll that has dice in it. */
function pendingDice(
  rewrite: (change: (formula: string) => string) => void,
  note: (text: string) => void,
): Omit<PendingRoll, "add"> {
  return {
    minimum(face, reason) {
      rewrite((formula) => withModifier(formula, `min${face}`));
      note(t("own.done.minimum", { face, reason }));
    },
    reroll(face, reason) {
      rewrite((formula) => withModifier(formula, `r<=${face}`));
      note(t("own.done.rerollDice", { face, reason }));
    },
    maximise(reason) {
      rewrite((formula) => String(valueWith(parse(formula), maximumOf)));
      note(t("own.done.maximised", { reason }));
    },
  };
}

const isHealing = (type: string): boolean => type in CONFIG.DND5E.healingTypes;

function pendingDamage({ parts, note, actor }: DamageInProgress, heals: boolean): PendingRoll {
  const own = parts.flatMap((part) => part.summands.filter((summand) => isDamage(part, summand) !== heals));
  const rewrite = (change: (formula: string) => string): void => {
    for (const summand of own.filter(({ terms, negative }) => !negative && hasDice(terms))) {
      const formula = change(formulaOf(summand.terms));
      summand.terms = Number.isNumeric(formula) ? [numeric(Number(formula), flavorOf(summand))] : parse(formula);
    }
  };
  const add = (formula: string, reason: string): void => {
    const data = actor?.getRollData() ?? {};
    parts
      .find(({ summands }) => summands.some((one) => own.includes(one)))
      ?.summands.push(...summandsOf(parse(formula, data)));
    note(t("d20.bonus", { reason, bonus: signedFormula(formula, data) }));
  };
  return { ...pendingDice(rewrite, note), add };
}

function damageTriggers(name: "damage" | "healing"): Trigger[] {
  const heals = name === "healing";
  const typesOf = (rolls: { options: { type?: string } }[]): string[] =>
    rolls.map(({ options }) => options.type ?? "").filter((type) => isHealing(type) === heals);
  const gives: Given[] = ["event", "card", "target", "item", "attack", "damage"];
  const listenBefore: Trigger["listen"] = (on, { fire }) => {
    const sequels = new Sequels();
    // Ahead of the critical, which then counts the added dice with the rest.
    on(damageSteps.replace, (damage) => {
      const { actor, activity, config, note, refuse, parts, critical } = damage;
      const types = typesOf(parts.map(({ roll }) => roll));
      if (!isCreature(actor) || !types.length || !parts[0]) return undefined;
      return fire({
        actor,
        activity,
        note,
        refuse,
        item: activity?.item,
        targets: targetedTokens(),
        test: { kind: name, config },
        damage: { types, isCritical: critical },
        roll: pendingDamage(damage, heals),
        whenDone: sequels.for(parts[0].roll),
      });
    });
    on(damageRolled, ({ rolls: [first], card }) => first && sequels.run(first, card));
  };
  const listenAfter: Trigger["listen"] = (on, { rule, fire }) =>
    on(damageRolled, ({ actor, activity, rolls, card }) => {
      const types = typesOf(rolls);
      if (!isCreature(actor) || !types.length) return undefined;
      const total = rolls.reduce((sum, roll) => sum + (types.includes(roll.options.type ?? "") ? roll.total : 0), 0);
      const damage = { types, total, isCritical: rolls.some((roll) => roll.isCritical) };
      const isSecret = !!rolls[0]?.parent?.whisper.length;
      return fire({
        ...afterRoll(rule.id, card),
        actor,
        activity,
        damage,
        isSecret,
        item: activity?.item,
        targets: targetedTokens(),
      });
    });
  return [
    { id: `before-${name}`, gives: [...gives, "roll", "dice", "stoppable"], listen: listenBefore },
    { id: `after-${name}`, gives, listen: listenAfter },
  ];
}

const beforeHitDice: Trigger = {
  id: "before-hit-die",
  gives: ["event", "card", "roll", "stoppable", "dice"],
  listen(on, { fire }) {
    const sequels = new Sequels();
    on(
      beforeHitDie,
      ({
        actor,
        config: {
          rolls: [first],
        },
        note,
        refuse,
      }) => {
        if (!isCreature(actor) || !first) return undefined;
        const data = actor.getRollData();
        const filled = (formula: string): string => Roll.replaceFormulaData(formula, data, { missing: "0" });
        const rewrite = (change: (formula: string) => string): void => {
          first.parts = first.parts?.map((formula) => change(filled(formula)));
        };
        const add = (formula: string, reason: string): void => {
          first.parts = [...(first.parts ?? []), filled(formula)];
          note(t("d20.bonus", { reason, bonus: signedFormula(formula, data) }));
        };
        sequels.forget(actor);
        return fire({
          actor,
          note,
          refuse,
          roll: { ...pendingDice(rewrite, note), add },
          whenDone: sequels.for(actor),
        });
      },
    );
    on(hitDieSpent, ({ actor }) => sequels.run(actor));
  },
};

const afterHitDice: Trigger = {
  id: "after-hit-die",
  gives: ["event"],
  listen: (on, { fire }) => on(hitDieSpent, ({ actor }) => (isCreature(actor) ? fire({ actor }) : undefined)),
};

export const DICE_TRIGGERS = [...damageTriggers("damage"), ...damageTriggers("healing"), beforeHitDice, afterHitDice];
