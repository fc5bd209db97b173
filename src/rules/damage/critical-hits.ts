import { defineRule } from "../../core/rules/rule";
import { criticalExtrasOf, rebuildDamageDialogs, suppressSystemCritical } from "../../dnd5e/criticals";
import {
  formulaOf,
  hasDice,
  isDice,
  numeric,
  parseFormula,
  readDice,
  rewriteDice,
  valueWith,
  type DiceTerm,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import { hitLinks } from "../../game/combat/hits";
import {
  beforeDamage,
  damageBuilding,
  damageSteps,
  damageTermsOf,
  flavorOf,
  isDamage,
  type DamageInProgress,
  type DamagePart,
  type DamageTerm,
} from "../../game/events/damage-roll";
import { maximumOf } from "../../game/rolls/dice-values";
import { followAttack } from "./riders";

const damageOf = (part: DamagePart): DamageTerm[] => part.summands.filter((damageTerm) => isDamage(part, damageTerm));

/** The maximum of each damage type's dice, as summands to add. Dice that lessen the damage count as modifiers. */
function maximumsOf(part: DamagePart): { value: number; summand: DamageTerm }[] {
  const byFlavor = new Map<string | undefined, number>();
  for (const damageTerm of damageOf(part).filter(({ negative, terms }) => !negative && hasDice(terms))) {
    const value = Math.floor(valueWith(damageTerm.terms, maximumOf) - valueWith(damageTerm.terms, () => 0));
    if (value > 0) byFlavor.set(flavorOf(damageTerm), (byFlavor.get(flavorOf(damageTerm)) ?? 0) + value);
  }
  return [...byFlavor].map(([flavor, value]) => ({
    value,
    summand: { terms: [numeric(value, flavor)], negative: false, origin: "maximum" },
  }));
}

function double(damageTerm: DamageTerm, diceOnly: boolean): void {
  if (!diceOnly || (damageTerm.terms.length === 1 && damageTerm.terms.every(isDice))) damageTerm.doubled = true;
  else if (hasDice(damageTerm.terms))
    damageTerm.terms = parseFormula(rewriteDice(damageTerm.terms, (dice) => `(${dice.expression} * 2)`));
}

/** More dice like the roll's first, with its rerolls and limits but without its keeping and dropping. */
function bonusDice(part: DamagePart, count: number): string {
  const damageTerm = damageOf(part).find(({ negative, terms }) => !negative && hasDice(terms));
  if (!damageTerm || count <= 0) return "";
  const found: DiceTerm[] = [];
  rewriteDice(damageTerm.terms, (dice) => String(found.push(dice)));
  if (!found[0]) return "";
  const { faces, modifiers } = readDice(found[0], maximumOf);
  const flavor = flavorOf(damageTerm);
  return `${count}d${faces}${modifiers.filter((text) => /^(r|x|min|max)/.test(text)).join("")}${flavor ? `[${flavor}]` : ""}`;
}

function extrasOf(part: DamagePart): DamageTerm[] {
  const { dice, formula } = criticalExtrasOf(part.roll) ?? { dice: 0, formula: "" };
  return [bonusDice(part, dice), formula].flatMap((extra) =>
    damageTermsOf(parseFormula(extra, part.roll.data), "extra"),
  );
}

function addMaximums(parts: DamagePart[], note: DamageInProgress["note"]): void {
  let total = 0;
  for (const part of parts) {
    for (const { value, summand } of maximumsOf(part)) {
      part.summands.push(summand);
      total += value;
    }
  }
  if (total) note(t("critical-hits.maximum", { total }));
}

function doubleAll(parts: DamagePart[], note: DamageInProgress["note"]): void {
  const { diceOnly } = criticalHits.options;
  for (const damageTerm of parts.flatMap(damageOf)) double(damageTerm, diceOnly);
  note(t(diceOnly ? "critical-hits.doubledDice" : "critical-hits.doubled"));
}

function makeCritical({ parts: all, note }: DamageInProgress): void {
  const parts = all.filter((part) => part.roll.isCritical && criticalExtrasOf(part.roll) && damageOf(part).length);
  if (!parts.length) return;
  const extras = parts.map(extrasOf);
  const formula = extras.flat().map(({ terms }) => formulaOf(terms));
  const addExtras = (): void => parts.forEach((part, index) => part.summands.push(...(extras[index] ?? [])));
  const { extrasToo } = criticalHits.options;

  if (extrasToo) addExtras();
  if (criticalHits.variant === "double-total") doubleAll(parts, note);
  else addMaximums(parts, note);
  if (extrasToo || !formula.length) return;
  addExtras();
  note(t("critical-hits.extras", { formula: formula.join(" + ") }));
}

/** Once the rule has finished starting or stopping. */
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
  textData({ diceOnly, extrasToo }, variant) {
    const doubling = diceOnly ? "dice" : "total";
    return {
      how: t(`critical-hits.how.${variant === "double-total" ? doubling : "maximum"}`),
      doubling: t(`critical-hits.doubling.${doubling}`),
      extrasLine: t(extrasToo ? "critical-hits.extrasCount" : "critical-hits.extrasOnTop"),
    };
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
