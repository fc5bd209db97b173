// Spends and restores hit dice and spell slots. Each form of a transformed creature has its own count.
import type { Consequence } from "../../core/consequences/consequence";
import { countOf } from "../../core/consequences/writes/values";
import type { Creature } from "../../dnd5e/documents";
import { spellSlotsOf, spentHitDiceOf, type StoredAmount } from "../../dnd5e/resources";
import { formsOf } from "../../dnd5e/transformation";

/** Changes the amounts in order, and returns the change that fits. */
function spread(consequence: Consequence, amounts: StoredAmount[], wanted: number): number {
  let left = wanted;
  for (const { document, path, max } of amounts) {
    const now = Math.min(countOf(consequence.valueAt(document, path)), max);
    const change = Math.clamp(now + left, 0, max) - now;
    if (change) consequence.add(document, path, change, { max });
    left -= change;
  }
  return wanted - left;
}

/** Changes every form that has the resource, and returns the change on the latest of them. */
function changeOnForms(
  consequence: Consequence,
  actor: Creature,
  amountsOf: (form: Creature) => StoredAmount[],
  amount: number,
): number {
  const [own = 0] = formsOf(actor)
    .toReversed()
    .filter((form) => amountsOf(form).length)
    .map((form) => spread(consequence, amountsOf(form), amount));
  return own;
}

/** Spends the smallest dice first, and restores the largest first. Returns the actual change. */
export function changeHitDice(consequence: Consequence, actor: Creature, amount: number): number {
  const inOrder = (form: Creature): StoredAmount[] =>
    amount < 0 ? spentHitDiceOf(form) : spentHitDiceOf(form).reverse();
  return -changeOnForms(consequence, actor, inOrder, -amount);
}

/** Returns the faces of the hit dice that the creature has left, in the order in which they are spent. */
export const hitDiceLeft = (consequence: Consequence, actor: Creature): number[] =>
  spentHitDiceOf(actor).flatMap(({ document, path, max, faces }) =>
    Array<number>(Math.max(0, max - countOf(consequence.valueAt(document, path)))).fill(faces),
  );

/** Returns the actual change. */
export const changeSpellSlots = (consequence: Consequence, actor: Creature, level: number, amount: number): number =>
  changeOnForms(consequence, actor, (form) => spellSlotsOf(form, level), amount);
