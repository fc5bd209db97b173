import type { Consequence } from "../../core/consequences/consequence";
import { countOf } from "../../core/consequences/writes/values";
import { amountTaken } from "../../dnd5e/damage";
import { HP_PATH, TALLY_PATHS, TEMP_HP_PATH } from "../../dnd5e/death";
import { isCreature, type Damage, type Target } from "../../dnd5e/documents";
import { currentFormOf } from "../../dnd5e/transformation";
import { prepareChange, type ChangeOrigin, type HitPointChange } from "../combat/hit-point-changes";
import { planFallStep, plannedFallOf, STORED_WITH_FALL, usesDyingRules } from "../dying";
import { willHaveStatus } from "./planned-statuses";

interface HitPoints {
  value: number;
  temp: number;
  max: number;
}

/** The stored value can be above the maximum, as on a minion or a drained creature. */
function hitPointsAfter(consequence: Consequence, actor: Target): HitPoints {
  const max = actor.system.attributes.hp.effectiveMax;
  const value = Math.min(countOf(consequence.valueAt(actor, HP_PATH)), max);
  return { value, max, temp: countOf(consequence.valueAt(actor, TEMP_HP_PATH)) };
}

function storeHitPoints(consequence: Consequence, actor: Target, value: number): void {
  const before = hitPointsAfter(consequence, actor);
  const change = value - countOf(consequence.valueAt(actor, HP_PATH));
  if (value !== before.value) consequence.add(actor, HP_PATH, change, { ...STORED_WITH_FALL, max: before.max });
}

/** Lets the rules change an amount. What they store must be in the same update as the hit points. */
function planChange(
  consequence: Consequence,
  actor: Target,
  kind: HitPointChange["kind"],
  amount: number,
  origin: ChangeOrigin,
  plan: (amount: number) => number,
): number {
  const change = prepareChange(actor, kind, amount, { ...origin, chain: origin.chain ?? [] });
  const taken = plan(change.amount);
  consequence.update(actor, change.make(), { ...STORED_WITH_FALL, isMinor: true });
  return taken;
}

/** Takes hit points without resistances, and without any rule changing the amount. */
function loseHitPoints(consequence: Consequence, actor: Target, amount: number): number {
  const { value, temp, max } = hitPointsAfter(consequence, actor);
  const excess = amount - temp - value;
  if (amount && temp) consequence.add(actor, TEMP_HP_PATH, -amount);
  storeHitPoints(consequence, actor, Math.clamp(-excess, 0, value));
  if (amount && max && excess >= 0 && usesDyingRules(actor))
    planFallStep(consequence, actor, { type: "damage", amount, excess });
  return amount;
}

/** This is not damage, so temporary hit points stay and no rule changes it. Returns false if they were at 0 already. */
export function dropToZero(consequence: Consequence, target: Target): boolean {
  const actor = currentFormOf(target);
  const { value } = hitPointsAfter(consequence, actor);
  storeHitPoints(consequence, actor, 0);
  if (value && usesDyingRules(actor)) planFallStep(consequence, actor, { type: "damage", amount: value, excess: 0 });
  return value > 0;
}

/** Returns the damage after resistances and rules. Damage without a type is not resisted. All parts are one blow. */
export function applyDamage(
  consequence: Consequence,
  target: Target,
  parts: Damage[],
  origin: ChangeOrigin = {},
): number {
  const actor = currentFormOf(target);
  const amount = parts.reduce(
    (sum, { value, type, properties }) => sum + amountTaken(actor, Math.max(0, value), type, properties),
    0,
  );
  const types = parts.flatMap(({ type }) => type ?? []);
  return planChange(consequence, actor, "damage", amount, { ...origin, types }, (changed) =>
    loseHitPoints(consequence, actor, changed),
  );
}

/** Returns the hit points that are actually regained. A dead creature regains none. */
export function applyHealing(
  consequence: Consequence,
  target: Target,
  healing: number,
  origin: ChangeOrigin = {},
): number {
  const actor = currentFormOf(target);
  const amount = amountTaken(actor, Math.max(0, healing), "healing");
  return planChange(consequence, actor, "healing", amount, { source: "other", ...origin }, (changed) =>
    regainHitPoints(consequence, actor, changed),
  );
}

/** Works like `applyHealing`, without any rule changing the amount. */
function regainHitPoints(consequence: Consequence, actor: Target, healing: number): number {
  const { value, max } = hitPointsAfter(consequence, actor);
  const amount = Math.min(healing, max - value);
  const isDead = usesDyingRules(actor) && plannedFallOf(consequence, actor).phase === "dead";
  if (!amount || isDead || willHaveStatus(consequence, actor, "dead")) return 0;
  storeHitPoints(consequence, actor, value + amount);
  if (value || !isCreature(actor)) return amount;
  // dnd5e would reset the death saves itself, but then Undo could not restore them.
  consequence.update(actor, { [TALLY_PATHS.successes]: 0, [TALLY_PATHS.failures]: 0 }, STORED_WITH_FALL);
  if (usesDyingRules(actor)) planFallStep(consequence, actor, { type: "rise" });
  return amount;
}

/** Temporary hit points do not stack, so this returns 0 if the actor already has at least as many. */
export function applyTemporaryHitPoints(consequence: Consequence, target: Target, given: number): number {
  const actor = currentFormOf(target);
  const amount = amountTaken(actor, Math.max(0, given), "temphp");
  const { temp } = hitPointsAfter(consequence, actor);
  if (amount <= temp) return 0;
  consequence.add(actor, TEMP_HP_PATH, amount - temp);
  return amount;
}
