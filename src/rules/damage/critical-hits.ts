import { defineRule } from "../../core/rules/rule";
import { criticalExtrasOf, rebuildDamageDialogs, suppressSystemCritical } from "../../dnd5e/criticals";
import {
  evaluateWith,
  formulaOf,
  hasDice,
  isDice,
  numericTerm,
  parseFormula,
  readDice,
  rewriteDice,
  type Dice,
  type DiceTerm,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import { attackOfRider, hitLinks } from "../../game/combat/hits";
import {
  beforeDamage,
  damageBuilding,
  damageSteps,
  flavorOf,
  isDamage,
  termGroupsOf,
  type DamageInProgress,
  type DamagePart,
  type TermGroup,
} from "../../game/events/damage-roll";
import { maximumOf } from "../../game/rolls/dice-values";
import { followAttack } from "./riders";

const damageOf = (part: DamagePart): TermGroup[] => part.groups.filter((group) => isDamage(part, group));

/** Returns the maximum of each damage type's dice as a term to add. Dice that are subtracted count as modifiers. */
function maximumsOf(part: DamagePart): { value: number; group: TermGroup }[] {
  const byFlavor = new Map<string | undefined, number>();
  for (const group of damageOf(part).filter(({ negative, terms }) => !negative && hasDice(terms))) {
    const value = Math.floor(evaluateWith(group.terms, maximumOf) - evaluateWith(group.terms, () => 0));
    if (value > 0) byFlavor.set(flavorOf(group), (byFlavor.get(flavorOf(group)) ?? 0) + value);
  }
  return [...byFlavor].map(([flavor, value]) => ({
    value,
    group: { terms: [numericTerm(value, flavor)], negative: false, origin: "maximum" },
  }));
}

function double(group: TermGroup, diceOnly: boolean): void {
  if (!diceOnly || (group.terms.length === 1 && group.terms.every(isDice))) group.doubled = true;
  else if (hasDice(group.terms))
    group.terms = parseFormula(rewriteDice(group.terms, (dice) => `(${dice.expression} * 2)`));
}

function diceIn({ terms }: TermGroup): Dice[] {
  const found: Dice[] = [];
  rewriteDice(terms, (dice) => String(found.push(readDice(dice, maximumOf))));
  return found;
}

/** Returns more of the same dice, with their rerolls and limits but without their keep and drop modifiers. */
const diceLike = ({ faces, modifiers }: Dice, count: number): string =>
  `${count}d${faces}${modifiers.filter((text) => /^(r|x|min|max)/.test(text)).join("")}`;

const withFlavorOf = (group: TermGroup, formula: string): string =>
  flavorOf(group) ? `${formula}[${flavorOf(group)}]` : formula;

const extraGroups = (formula: string, like: TermGroup): TermGroup[] =>
  termGroupsOf(parseFormula(withFlavorOf(like, formula)), "extra");

/** Returns more dice like the roll's first. */
function bonusDice(part: DamagePart, count: number): string {
  const [[, group] = []] = groupsWithDiceIn([part]);
  const [dice] = group && count > 0 ? diceIn(group) : [];
  return group && dice ? withFlavorOf(group, diceLike(dice, count)) : "";
}

function extrasOf(part: DamagePart): TermGroup[] {
  const { dice, formula } = criticalExtrasOf(part.roll) ?? { dice: 0, formula: "" };
  return [bonusDice(part, dice), formula].flatMap((extra) =>
    termGroupsOf(parseFormula(extra, part.roll.data), "extra"),
  );
}

function addMaximums({ note }: DamageInProgress, parts: DamagePart[]): void {
  let total = 0;
  for (const part of parts) {
    for (const { value, group } of maximumsOf(part)) {
      part.groups.push(group);
      total += value;
    }
  }
  if (total) note(t("critical-hits.maximum", { total }));
}

function doubleAll({ note }: DamageInProgress, parts: DamagePart[]): void {
  const { diceOnly } = criticalHits.options;
  for (const group of parts.flatMap(damageOf)) double(group, diceOnly);
  note(t(diceOnly ? "critical-hits.doubledDice" : "critical-hits.doubled"));
}

const groupsWithDiceIn = (parts: DamagePart[]): [DamagePart, TermGroup][] =>
  parts.flatMap((part) =>
    damageOf(part).flatMap((group): [DamagePart, TermGroup][] =>
      !group.negative && hasDice(group.terms) ? [[part, group]] : [],
    ),
  );

/** Returns the first of the largest dice. A hit has only one, so a rider has none. */
function largestDieOf(
  { activity }: DamageInProgress,
  parts: DamagePart[],
): { group: TermGroup; dice: Dice } | undefined {
  const all = groupsWithDiceIn(attackOfRider(activity) ? [] : parts).flatMap(([, group]) =>
    diceIn(group).map((dice) => ({ group, dice })),
  );
  return all.filter(({ dice }) => dice.count > 0).sort((a, b) => b.dice.faces - a.dice.faces)[0];
}

/** Rolls the dice twice. One of the added dice is replaced with its maximum. */
function doubleWithOneMaximum(damage: DamageInProgress, parts: DamagePart[]): void {
  const largest = largestDieOf(damage, parts);
  let isFound = false;
  for (const [part, group] of groupsWithDiceIn(parts)) {
    const addedFor = (term: DiceTerm): string[] => {
      const dice = readDice(term, maximumOf);
      if (isFound || group !== largest?.group || dice.faces !== largest.dice.faces) return [term.expression];
      isFound = true;
      const others = Math.round(maximumOf(dice) / dice.faces) - 1;
      return [...(others > 0 ? [diceLike(dice, others)] : []), String(dice.faces)];
    };
    const [only, ...more] = group.terms;
    if (only && isDice(only) && !more.length)
      part.groups.push(...addedFor(only).flatMap((formula) => extraGroups(formula, group)));
    else
      group.terms = parseFormula(
        rewriteDice(group.terms, (term) => `(${[term.expression, ...addedFor(term)].join(" + ")})`),
      );
  }
  damage.note(largest ? t("critical-hits.oneMaximum", { faces: largest.dice.faces }) : t("critical-hits.doubledDice"));
}

function maximiseAndAddDie(damage: DamageInProgress, parts: DamagePart[]): void {
  const largest = largestDieOf(damage, parts);
  for (const [part, group] of groupsWithDiceIn(parts)) {
    if (group === largest?.group) part.groups.push(...extraGroups(diceLike(largest.dice, 1), group));
    group.terms = parseFormula(rewriteDice(group.terms, (term) => String(maximumOf(readDice(term, maximumOf)))));
  }
  damage.note(largest ? t("critical-hits.plusDie", { faces: largest.dice.faces }) : t("critical-hits.maximised"));
}

const VARIANTS: Record<string, (damage: DamageInProgress, parts: DamagePart[]) => void> = {
  "roll-plus-max": addMaximums,
  "double-total": doubleAll,
  "one-die-max": doubleWithOneMaximum,
  "max-plus-die": maximiseAndAddDie,
};

function makeCritical(damage: DamageInProgress): void {
  const { parts: all, note } = damage;
  const parts = all.filter((part) => part.roll.isCritical && criticalExtrasOf(part.roll) && damageOf(part).length);
  if (!parts.length) return;
  const extras = parts.map(extrasOf);
  const formula = extras.flat().map(({ terms }) => formulaOf(terms));
  const addExtras = (): void => parts.forEach((part, index) => part.groups.push(...(extras[index] ?? [])));
  const { extrasToo } = criticalHits.options;

  if (extrasToo) addExtras();
  VARIANTS[criticalHits.variant ?? ""]?.(damage, parts);
  if (extrasToo || !formula.length) return;
  addExtras();
  note(t("critical-hits.extras", { formula: formula.join(" + ") }));
}

/** This waits until the rule has finished starting or stopping. */
const refreshDialogs = (): void => queueMicrotask(rebuildDamageDialogs);

export const criticalHits = defineRule({
  id: "critical-hits",
  order: 50,
  sets: {
    realms: "roll-plus-max",
    sylvania: "roll-plus-max",
    coromor: "double-total",
    club: "roll-plus-max",
    common: "roll-plus-max",
  },
  variants: Object.keys(VARIANTS),
  appliesTo: "everyone",
  options: {
    diceOnly: { type: "boolean", initial: false, variants: ["double-total"] },
    extrasToo: { type: "boolean", initial: false, rare: true },
  },
  start(on): void {
    on.retain(hitLinks);
    on(beforeDamage.only("damage"), followAttack);
    on(damageBuilding, suppressSystemCritical);
    on(damageSteps.critical, makeCritical);
    on.stop(refreshDialogs);
    refreshDialogs();
  },
});
