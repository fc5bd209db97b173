// Changes damage, healing or a hit die before it is rolled. The changes of all rules are collected and then applied
// once, in a fixed order: add dice, make the critical, reroll, apply the minimum, maximize.
import { Subscription } from "../../core/events";
import { termsAsPartOf } from "../../dnd5e/criticals";
import type { ProcessConfig } from "../../dnd5e/rolls";
import {
  evaluateWith,
  formulaOf,
  hasDice,
  numericTerm,
  parseFormula,
  readDice,
  rewriteDice,
  signedFormula,
  type Term,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import {
  beforeDamage,
  damageSteps,
  flavorOf,
  isDamage,
  termGroupsOf,
  typeOf,
  type DamageInProgress,
  type DamagePart,
  type PendingDamage,
  type TermGroup,
} from "../../game/events/damage-roll";
import { beforeHitDie } from "../../game/events/hit-points";
import { maximumOf, modifiersWith } from "../../game/rolls/dice-values";
import type { PendingRoll } from "../vocabulary";

export type DiceKind = "damage" | "healing";

interface Maximum {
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

type Asked = Pick<PendingDamage, "actor" | "config" | "note">;

function maximised(terms: Term[], { note }: Maximum): string {
  return rewriteDice(terms, (dice) => {
    const value = evaluateWith([dice], maximumOf);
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
      const filled = Roll.replaceFormulaData(formula, actor?.getRollData() ?? {}, { missing: "0" });
      changes().added.push(filled);
      note(t("d20.bonus", { reason, bonus: signedFormula(filled) }));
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

/** The groups of a roll that its changes are for, by kind. */
function changedIn({ config, parts }: DamageInProgress): { changes: DiceChanges; own: [DamagePart, TermGroup][] }[] {
  return (["damage", "healing"] as const).flatMap((kind) => {
    const changes = collected[kind].get(config);
    const ofKind = (part: DamagePart): [DamagePart, TermGroup][] =>
      part.groups.filter((group) => isDamage(part, group) === (kind === "damage")).map((group) => [part, group]);
    return changes ? { changes, own: parts.flatMap(ofKind) } : [];
  });
}

function addDice(damage: DamageInProgress): void {
  for (const {
    changes,
    own: [[part] = []],
  } of changedIn(damage))
    for (const formula of changes.added.toSorted())
      part?.groups.push(...termGroupsOf(termsAsPartOf(part.roll, formula)));
}

function adjustDice(damage: DamageInProgress): void {
  for (const { changes, own } of changedIn(damage)) {
    for (const [part, group] of own.filter(([, { negative, terms }]) => !negative && hasDice(terms))) {
      const formula = adjusted(group.terms, changes, typeOf(part, group));
      if (formula === formulaOf(group.terms)) continue;
      group.terms = Number.isNumeric(formula) ? [numericTerm(Number(formula), flavorOf(group))] : parseFormula(formula);
    }
  }
}

/** Healing is maximized before its dialog, so that it shows the number. A part with a minus or its own type waits. */
function showMaximumHealing({ config }: PendingDamage): void {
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
