// Changing damage, healing or a hit die that has not fallen. The changes of all rules are collected, and then made once in
// a fixed order: dice are added, the critical is made, and the dice are rerolled, given a floor and maximised.
import { Subscription } from "../../core/events";
import { termsAsPartOf } from "../../dnd5e/criticals";
import type { ProcessConfig } from "../../dnd5e/rolls";
import {
  formulaOf,
  hasDice,
  numeric,
  parseFormula,
  readDice,
  rewriteDice,
  signedFormula,
  valueWith,
  type Term,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import {
  beforeDamage,
  damageSteps,
  damageTermsOf,
  flavorOf,
  isDamage,
  typeOf,
  type DamageAsked,
  type DamageInProgress,
  type DamagePart,
  type DamageTerm,
} from "../../game/events/damage-roll";
import { beforeHitDie } from "../../game/events/hit-points";
import { maximumOf, modifiersWith } from "../../game/rolls/dice-values";
import type { PendingRoll } from "../vocabulary";

export type DiceKind = "damage" | "healing";

interface Maximum {
  /** Without it, the dice of every type. */
  type?: string;
  note(dice: string, value: number): void;
}

interface DiceChanges {
  added: string[];
  reroll: number;
  floor: number;
  maximums: Maximum[];
}

const collected: Record<DiceKind, WeakMap<ProcessConfig, DiceChanges>> = {
  damage: new WeakMap(),
  healing: new WeakMap(),
};

type Asked = Pick<DamageAsked, "actor" | "config" | "note">;

function maximised(terms: Term[], { note }: Maximum): string {
  return rewriteDice(terms, (dice) => {
    const value = valueWith([dice], maximumOf);
    note(formulaOf([dice]), value);
    return String(value);
  });
}

/** A hit die counts as healing. */
export function pendingDice({ actor, config, note }: Asked, kind: DiceKind): PendingRoll {
  const changes = (): DiceChanges => {
    const own = collected[kind].get(config) ?? { added: [], reroll: 0, floor: 0, maximums: [] };
    collected[kind].set(config, own);
    return own;
  };
  return {
    add(formula, reason) {
      const data = actor?.getRollData() ?? {};
      changes().added.push(Roll.replaceFormulaData(formula, data, { missing: "0" }));
      note(t("d20.bonus", { reason, bonus: signedFormula(formula, data) }));
    },
    minimum(face, reason) {
      changes().floor = Math.max(changes().floor, face);
      note(t("own.done.minimum", { face, reason }));
    },
    reroll(face, reason) {
      changes().reroll = Math.max(changes().reroll, face);
      note(t("own.done.rerollDice", { face, reason }));
    },
    maximise(reason, type) {
      changes().maximums.push({
        type,
        note: (dice, value) => note(t("own.done.maximised", { value, reason, dice }).trim()),
      });
    },
  };
}

const maximumFor = ({ maximums }: DiceChanges, type: string): Maximum | undefined =>
  maximums.find((maximum) => (maximum.type ?? type) === type);

function adjusted(terms: Term[], changes: DiceChanges, type: string): string {
  const { reroll, floor } = changes;
  const maximum = maximumFor(changes, type);
  if (maximum) return maximised(terms, maximum);
  return rewriteDice(terms, (dice) => {
    if (!reroll && !floor) return dice.expression;
    const bare = dice.expression.slice(0, dice.expression.length - dice.modifiers.join("").length);
    return bare + modifiersWith(readDice(dice, maximumOf), reroll, floor).join("");
  });
}

/** The summands of a roll that its changes are for, by kind. */
function changedIn({ config, parts }: DamageInProgress): { changes: DiceChanges; own: [DamagePart, DamageTerm][] }[] {
  return (["damage", "healing"] as const).flatMap((kind) => {
    const changes = collected[kind].get(config);
    const ofKind = (part: DamagePart): [DamagePart, DamageTerm][] =>
      part.summands
        .filter((damageTerm) => isDamage(part, damageTerm) === (kind === "damage"))
        .map((damageTerm) => [part, damageTerm]);
    return changes ? { changes, own: parts.flatMap(ofKind) } : [];
  });
}

function addDice(damage: DamageInProgress): void {
  for (const {
    changes,
    own: [[part] = []],
  } of changedIn(damage))
    for (const formula of changes.added.toSorted())
      part?.summands.push(...damageTermsOf(termsAsPartOf(part.roll, formula)));
}

function adjustDice(damage: DamageInProgress): void {
  for (const { changes, own } of changedIn(damage)) {
    for (const [part, damageTerm] of own.filter(([, { negative, terms }]) => !negative && hasDice(terms))) {
      const formula = adjusted(damageTerm.terms, changes, typeOf(part, damageTerm));
      if (formula === formulaOf(damageTerm.terms)) continue;
      damageTerm.terms = Number.isNumeric(formula)
        ? [numeric(Number(formula), flavorOf(damageTerm))]
        : parseFormula(formula);
    }
  }
}

/** Healing is maximised before its dialog, which then shows the number. A part with a minus or a type of its own waits. */
function showMaximumHealing({ config }: DamageAsked): void {
  const changes = collected.healing.get(config);
  for (const roll of changes ? config.rolls : []) {
    const { type = "", types = [] } = roll.options ?? {};
    const maximums = (types.length ? types : [type]).map(
      (each) => changes && each in CONFIG.DND5E.healingTypes && maximumFor(changes, each),
    );
    const [maximum] = maximums;
    if (!maximum || !maximums.every(Boolean)) continue;
    roll.parts = roll.parts?.map((part) =>
      /\dd\d/.test(part) && !/[-[]/.test(part) ? maximised(parseFormula(part, roll.data), maximum) : part,
    );
  }
}

function changeHitDie({ config }: { config: ProcessConfig }): void {
  const [changes, [roll]] = [collected.healing.get(config), config.rolls];
  if (!changes || !roll) return;
  const adjust = (formula: string): string =>
    formula.startsWith("-") ? formula : adjusted(parseFormula(formula, roll.data), changes, "healing");
  roll.parts = [...(roll.parts ?? []), ...changes.added.toSorted()].map(adjust);
}

export const damageChanges = new Subscription((on) => {
  on(beforeDamage, showMaximumHealing);
  on(damageSteps.replace, addDice);
  on(damageSteps.adjust, adjustDice);
});

export const hitDieChanges = new Subscription((on) => on(beforeHitDie, changeHitDie));
