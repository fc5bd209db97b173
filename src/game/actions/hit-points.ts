// Damage, healing and temporary hit points. Each returns the amount that counts, after resistances and limits.
import type { Consequence } from "../../core/consequences/consequence";
import { countOf } from "../../core/consequences/writes/values";
import { amountTaken } from "../../dnd5e/damage";
import { HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import { isCreature, type Target } from "../../dnd5e/documents";
import { currentFormOf } from "../../dnd5e/transformation";
import { fallAfter, isFollowed, planFallStep, WITH_FALL } from "../dying";
import { willHaveStatus } from "./planned-statuses";

interface HitPoints {
  value: number;
  temp: number;
  max: number;
}

/** The stored value can be over the maximum, as on a minion or a drained creature. */
function hitPointsAfter(consequence: Consequence, actor: Target): HitPoints {
  const max = actor.system.attributes.hp.effectiveMax;
  const value = Math.min(countOf(consequence.valueAt(actor, HP_PATH)), max);
  return { value, max, temp: countOf(consequence.valueAt(actor, TEMP_HP_PATH)) };
}

function storeHitPoints(consequence: Consequence, actor: Target, value: number): void {
  const before = hitPointsAfter(consequence, actor);
  const change = value - countOf(consequence.valueAt(actor, HP_PATH));
  if (value !== before.value) consequence.add(actor, HP_PATH, change, { ...WITH_FALL, max: before.max });
}

/** With no `type`, nothing resists it. */
export function applyDamage(consequence: Consequence, target: Target, damage: number, type?: string): number {
  const actor = currentFormOf(target);
  const amount = amountTaken(actor, Math.max(0, damage), type);
  const { value, temp, max } = hitPointsAfter(consequence, actor);
  const excess = amount - temp - value;
  if (amount && temp) consequence.add(actor, TEMP_HP_PATH, -amount);
  storeHitPoints(consequence, actor, Math.clamp(-excess, 0, value));
  if (amount && max && excess >= 0 && isFollowed(actor))
    planFallStep(consequence, actor, { type: "damage", amount, excess });
  return amount;
}

/** The dead regain nothing. */
export function applyHealing(consequence: Consequence, target: Target, healing: number): number {
  const actor = currentFormOf(target);
  const { value, max } = hitPointsAfter(consequence, actor);
  const amount = Math.min(amountTaken(actor, Math.max(0, healing), "healing"), max - value);
  const isDead = isFollowed(actor) && fallAfter(consequence, actor).phase === "dead";
  if (!amount || isDead || willHaveStatus(consequence, actor, "dead")) return 0;
  storeHitPoints(consequence, actor, value + amount);
  if (value || !isCreature(actor)) return amount;
  // The system would clear the death saves by itself, but then Undo would not bring them back.
  consequence.update(actor, { [TALLY_PATHS.successes]: 0, [TALLY_PATHS.failures]: 0 }, WITH_FALL);
  if (isFollowed(actor)) planFallStep(consequence, actor, { type: "rise" });
  return amount;
}

/** They do not add up, so this returns 0 if the actor has as many already. */
export function applyTemporaryHitPoints(consequence: Consequence, target: Target, given: number): number {
  const actor = currentFormOf(target);
  const amount = amountTaken(actor, Math.max(0, given), "temphp");
  const { temp } = hitPointsAfter(consequence, actor);
  if (amount <= temp) return 0;
  consequence.add(actor, TEMP_HP_PATH, amount - temp);
  return amount;
}
