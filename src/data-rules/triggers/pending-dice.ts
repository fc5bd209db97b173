// Changing damage, healing or a hit die that has not fallen.
import { formulaOf, hasDice, numeric, parse, rewriteDice, signedFormula, valueWith } from "../../foundry/formula";
import type { Term } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { maximumOf } from "../../play/dice/values";
import { flavorOf, isDamage, summandsOf, typeOf } from "../../play/moments/damage-roll";
import type { DamageAsked, DamageInProgress } from "../../play/moments/damage-roll";
import type { PendingRoll } from "../vocabulary";

type Note = (text: string) => void;

/** Changes each formula of a roll that has dice in it, or only those of a type. */
type Rewrite = (change: (formula: string) => string, type?: string) => void;

const withModifier = (formula: string, modifier: string): string =>
  rewriteDice(parse(formula), (dice) => dice.expression + modifier);

function maximised(terms: Term[], note: Note, reason: string): string {
  return rewriteDice(terms, (dice) => {
    const value = valueWith([dice], maximumOf);
    note(t("own.done.maximised", { value, reason, dice: formulaOf([dice]) }).trim());
    return String(value);
  });
}

export function pendingDice(
  rewrite: Rewrite,
  note: Note,
): Required<Pick<PendingRoll, "minimum" | "reroll" | "maximise">> {
  return {
    minimum(face, reason) {
      rewrite((formula) => withModifier(formula, `min${face}`));
      note(t("own.done.minimum", { face, reason }));
    },
    reroll(face, reason) {
      rewrite((formula) => withModifier(formula, `r<=${face}`));
      note(t("own.done.rerollDice", { face, reason }));
    },
    maximise: (reason, type) => rewrite((formula) => maximised(parse(formula), note, reason), type),
  };
}

export function pendingDamage({ parts, note, actor }: DamageInProgress, heals = false): PendingRoll {
  const own = parts.flatMap((part) =>
    part.summands.flatMap((summand) => (isDamage(part, summand) === heals ? [] : { part, summand })),
  );
  const rewrite: Rewrite = (change, type) => {
    for (const { part, summand } of own) {
      if (summand.negative || !hasDice(summand.terms) || (type && typeOf(part, summand) !== type)) continue;
      const formula = change(formulaOf(summand.terms));
      summand.terms = Number.isNumeric(formula) ? [numeric(Number(formula), flavorOf(summand))] : parse(formula);
    }
  };
  const add = (formula: string, reason: string): void => {
    const data = actor?.getRollData() ?? {};
    own[0]?.part.summands.push(...summandsOf(parse(formula, data)));
    note(t("d20.bonus", { reason, bonus: signedFormula(formula, data) }));
  };
  return { ...pendingDice(rewrite, note), add };
}

/** A part with a minus or a type of its own is left for after the dialog. */
function maximiseFormulas({ config, note }: DamageAsked, reason: string, wanted?: string): void {
  for (const roll of config.rolls) {
    const { type = "", types = [] } = roll.options ?? {};
    const isWanted = (one: string): boolean => (wanted ? one === wanted : one in CONFIG.DND5E.healingTypes);
    if (!(types.length ? types : [type]).every(isWanted)) continue;
    const fixed = (part: string): string => maximised(parse(part, roll.data), note, reason);
    roll.parts = roll.parts?.map((part) => (/\dd\d/.test(part) && !/[-[]/.test(part) ? fixed(part) : part));
  }
}

/** Healing is settled before its dialog, which then shows a maximum. `later` runs once the dialog is over. */
export function pendingHealing(
  asked: DamageAsked,
  later: (work: (healing: DamageInProgress) => void) => void,
): PendingRoll {
  const change = (work: (roll: PendingRoll) => void): void => later((healing) => work(pendingDamage(healing, true)));
  return {
    add: (formula, reason) => change((roll) => roll.add(formula, reason)),
    minimum: (face, reason) => change((roll) => roll.minimum(face, reason)),
    reroll: (face, reason) => change((roll) => roll.reroll?.(face, reason)),
    maximise(reason, type) {
      maximiseFormulas(asked, reason, type);
      change((roll) => roll.maximise?.(reason, type));
    },
  };
}
