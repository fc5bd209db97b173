import { cardRendered } from "../../core/cards/card";
import { notesFlag, renderNotes } from "../../core/cards/notes";
import { defineRule } from "../../core/rules/rule";
import type { Message5e } from "../../dnd5e/documents";
import { bodyOf } from "../../dnd5e/messages";
import { damageOn } from "../../dnd5e/roll-cards";
import type { DamageRoll } from "../../dnd5e/rolls";
import {
  formulaOf,
  isDice,
  parseFormula,
  readDice,
  rewriteDice,
  type DiceTerm,
  type Term,
} from "../../foundry/formula";
import { t } from "../../foundry/text";
import { damageSteps, isDamage, type DamageInProgress } from "../../game/events/damage-roll";
import { criticalHits } from "./critical-hits";

declare module "../../dnd5e/rolls" {
  interface RollOptions {
    /** Set if this rule has made some of the roll's dice explode. */
    mayExplode?: boolean;
  }
}

/** Dice that already explode, have a maximum, count successes or could have one face are left unchanged. */
function makeExplosive(term: DiceTerm): DiceTerm {
  const { faces, modifiers } = readDice(term, ({ count }) => count);
  if (faces <= 1 || modifiers.some((modifier) => /^(x|max|c[sf]|even|odd)/.test(modifier))) return term;
  const explode = explodingDamage.options.once ? "xo" : "x";
  const floors = modifiers.filter((modifier) => modifier.startsWith("min"));
  // A minimum only applies to the dice before it, and Foundry would read "xmin3" as one modifier.
  if (floors.length && typeof term._faces === "number")
    term.modifiers = [...modifiers.filter((modifier) => !floors.includes(modifier)), `${explode}${faces}`, ...floors];
  else term.modifiers.push(explode);
  return term;
}

function explode(term: Term): Term[] {
  if (isDice(term)) return [makeExplosive(term)];
  return term.isDeterministic ? [term] : parseFormula(rewriteDice([term], (dice) => makeExplosive(dice).expression));
}

function explodeAll({ actor, parts, critical }: DamageInProgress): void {
  const { onCriticals, healing } = explodingDamage.options;
  if (critical && criticalHits.appliesTo(actor) && !onCriticals) return;
  for (const part of parts) {
    for (const group of part.groups.filter((each) => !each.negative && (healing || isDamage(part, each)))) {
      const before = formulaOf(group.terms);
      group.terms = group.terms.flatMap(explode);
      if (formulaOf(group.terms) !== before) part.roll.options.mayExplode = true;
    }
  }
}

const hasExploded = ({ options, dice }: DamageRoll): boolean =>
  !!options.mayExplode && dice.some(({ results }) => results.some(({ exploded }) => exploded));

/** The note is added at render time, so that it only shows if a die really exploded. */
function noteExplosion(message: Message5e, card: HTMLElement): void {
  const rule = "exploding-damage";
  if (!damageOn(message).some(hasExploded) || notesFlag.get(message)?.some((note) => note.rule === rule)) return;
  bodyOf(card).append(renderNotes([{ rule, text: t("exploding-damage.note") }]));
}

export const explodingDamage = defineRule({
  id: "exploding-damage",
  order: 60,
  sets: { realms: true },
  appliesTo: "everyone",
  options: {
    onCriticals: { type: "boolean", initial: false },
    once: { type: "boolean", initial: false, rare: true },
    healing: { type: "boolean", initial: false, rare: true },
  },
  start(on): void {
    on(damageSteps.explode, explodeAll);
    on(cardRendered.only("damage", "healing", "usage"), noteExplosion);
  },
});
