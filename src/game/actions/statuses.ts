// A status is added to every form of a transformed creature, so that it is still there after reverting.
import { Consequence } from "../../core/consequences/consequence";
import { isTarget, type Actor5e, type Target } from "../../dnd5e/documents";
import { isImmuneTo, ridersOf, statusesIn, statusesReplacedBy, withIncludedStatuses } from "../../dnd5e/statuses";
import { currentFormOf, formsOf, originalOf } from "../../dnd5e/transformation";
import { DEADLY_EXHAUSTION } from "../creatures/exhaustion";
import { plannedFallOf, usesDyingRules, planEndOfConcentration, planFallStep } from "../dying";
import { addExhaustion } from "./exhaustion";
import { plannedEffects, toggleHudEffect, willHaveHudEffect, willHaveStatus } from "./planned-statuses";

/** These statuses reflect the dying state, so they cannot be given for a limited time. */
export const STATE_STATUSES = ["dead", "stable"];

export const resistsStatus = (actor: Target, id: string): boolean => isImmuneTo(currentFormOf(actor), id);

/** Plans what dnd5e and the dying rules would add to a new effect, so that Undo reverts that too. */
export function addSideEffects(consequence: Consequence, actor: Target, effectData: object): void {
  const form = currentFormOf(actor);
  const knocksOut = statusesIn(effectData).some((id) => ["unconscious", "dead"].includes(id));
  if (knocksOut && usesDyingRules(form)) planEndOfConcentration(consequence, form);
  for (const each of formsOf(actor))
    for (const rider of ridersOf(effectData)) toggleHudEffect(consequence, each, rider, true);
}

/** Returns false if the actor is immune to the status, or already has it from the token HUD. */
export function addStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const form = currentFormOf(actor);
  if (resistsStatus(actor, id) || willHaveHudEffect(consequence, form, id)) return false;
  if (id === "exhaustion") return addExhaustion(consequence, actor, 1) > 0;
  if (STATE_STATUSES.includes(id)) {
    const step = usesDyingRules(form) && planFallStep(consequence, form, { type: id === "dead" ? "die" : "stabilise" });
    if (!step) toggleHudEffect(consequence, form, id, true);
    return true;
  }
  addSideEffects(consequence, actor, { statuses: withIncludedStatuses(id) });
  for (const each of formsOf(actor)) {
    for (const replaced of statusesReplacedBy(id)) toggleHudEffect(consequence, each, replaced, false);
    toggleHudEffect(consequence, each, id, true);
  }
  return true;
}

/** Ends the dying state "dead" or "stable". Returns false if the creature was not in that state. */
function leaveState(consequence: Consequence, actor: Target, id: string): boolean {
  if (!usesDyingRules(actor) || plannedFallOf(consequence, actor).phase !== id) return false;
  return !!planFallStep(consequence, actor, { type: actor.system.attributes.hp.value > 0 ? "rise" : "reopen" });
}

/**
 * Deletes the effects that give the status, and returns true if the actor loses it. An effect that also gives unrelated
 * statuses is kept.
 */
export function removeStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const current = currentFormOf(actor);
  if (id === "exhaustion") return addExhaustion(consequence, actor, -DEADLY_EXHAUSTION) < 0;
  if (leaveState(consequence, current, id)) return true;
  const had = willHaveStatus(consequence, current, id);
  const givesOnlyIt = (statuses: string[]): boolean =>
    statuses.includes(id) && statuses.every((each) => withIncludedStatuses(id).includes(each));
  for (const form of formsOf(actor)) {
    const planned = plannedEffects(consequence, form);
    for (const { write, exists, statuses } of planned) if (exists && givesOnlyIt(statuses)) consequence.cancel(write);
    for (const effect of form.effects) {
      const isDeleted = planned.some((each) => each.id === effect.id);
      if (!isDeleted && givesOnlyIt([...effect.statuses]))
        consequence.delete(effect, { isMinor: form !== originalOf(actor) });
    }
  }
  return had && !willHaveStatus(consequence, current, id);
}

export const setStatus = (consequence: Consequence, actor: Target, id: string, active: boolean): boolean =>
  (active ? addStatus : removeStatus)(consequence, actor, id);

/** Sets a status that only reflects data stored elsewhere, and so needs no card and no Undo. */
export async function showStatus(actor: Actor5e, id: string, active: boolean): Promise<void> {
  const consequence = new Consequence(undefined);
  if (isTarget(actor)) setStatus(consequence, actor, id, active);
  await consequence.commit();
}
