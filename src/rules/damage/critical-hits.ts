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
  type DiceTerm,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import { hitLinks } from "../../game/combat/hits";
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

/** Returns more dice like the roll's first, with its rerolls and limits but without its keep and drop modifiers. */
function bonusDice(part: DamagePart, count: number): string {
  const group = damageOf(part).find(({ negative, terms }) => !negative && hasDice(terms));
  if (!group || count <= 0) return "";
  const found: DiceTerm[] = [];
  rewriteDice(group.terms, (dice) => String(found.push(dice)));
  if (!found[0]) return "";
  const { faces, modifiers } = readDice(found[0], maximumOf);
  const flavor = flavorOf(group);
  return `${count}d${faces}${modifiers.filter((text) => /^(r|x|min|max)/.test(text)).join("")}${flavor ? `[${flavor}]` : ""}`;
}

function extrasOf(part: DamagePart): TermGroup[] {
  const { dice, formula } = criticalExtrasOf(part.roll) ?? { dice: 0, formula: "" };
  return [bonusDice(part, dice), formula].flatMap((extra) =>
    termGroupsOf(parseFormula(extra, part.roll.data), "extra"),
  );
}

function addMaximums(parts: DamagePart[], note: DamageInProgress["note"]): void {
  let total = 0;
  for (const part of parts) {
    for (const { value, group } of maximumsOf(part)) {
      part.groups.push(group);
      total += value;
    }
  }
  if (total) note(t("critical-hits.maximum", { total }));
}

function doubleAll(parts: DamagePart[], note: DamageInProgress["note"]): void {
  const { diceOnly } = criticalHits.options;
  for (const group of parts.flatMap(damageOf)) double(group, diceOnly);
  note(t(diceOnly ? "critical-hits.doubledDice" : "critical-hits.doubled"));
}

function makeCritical({ parts: all, note }: DamageInProgress): void {
  const parts = all.filter((part) => part.roll.isCritical && criticalExtrasOf(part.roll) && damageOf(part).length);
  if (!parts.length) return;
  const extras = parts.map(extrasOf);
  const formula = extras.flat().map(({ terms }) => formulaOf(terms));
  const addExtras = (): void => parts.forEach((part, index) => part.groups.push(...(extras[index] ?? [])));
  const { extrasToo } = criticalHits.options;

  if (extrasToo) addExtras();
  if (criticalHits.variant === "double-total") doubleAll(parts, note);
  else addMaximums(parts, note);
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
  variants: ["roll-plus-max", "double-total"],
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
