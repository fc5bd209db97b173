// Giving and ending statuses. A status is given to every shape of a transformed creature, so that it outlasts the shape.
import { Consequence } from "../../core/consequences/consequence";
import { isTarget, type Actor5e, type Target } from "../../dnd5e/documents";
import { isImmuneTo, ridersOf, statusesIn, statusesReplacedBy, statusesWith } from "../../dnd5e/statuses";
import { currentFormOf, formsOf, originalOf } from "../../dnd5e/transformation";
import { DEADLY_EXHAUSTION } from "../creatures/exhaustion";
import { fallAfter, isFollowed, planEndOfConcentration, planFallStep } from "../dying";
import { addExhaustion } from "./exhaustion";
import { plannedEffects, toggleHudEffect, willHaveHudEffect, willHaveStatus } from "./planned-statuses";

/** These statuses show a state that the module keeps elsewhere, so they cannot be timed. */
export const STATE_STATUSES = ["dead", "stable"];

export const resistsStatus = (actor: Target, id: string): boolean => isImmuneTo(currentFormOf(actor), id);

/** Plans what the system and the dying rules would add to a new effect, so that Undo covers that too. */
export function addSideEffects(consequence: Consequence, actor: Target, effectData: object): void {
  const shape = currentFormOf(actor);
  const knocksOut = statusesIn(effectData).some((id) => ["unconscious", "dead"].includes(id));
  if (knocksOut && isFollowed(shape)) planEndOfConcentration(consequence, shape);
  for (const each of formsOf(actor))
    for (const rider of ridersOf(effectData)) toggleHudEffect(consequence, each, rider, true);
}

/** Returns whether the actor gains it. It does not if it is immune, or has it from the token's HUD already. */
export function addStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const shape = currentFormOf(actor);
  if (resistsStatus(actor, id) || willHaveHudEffect(consequence, shape, id)) return false;
  if (id === "exhaustion") return addExhaustion(consequence, actor, 1) > 0;
  if (STATE_STATUSES.includes(id)) {
    const step = isFollowed(shape) && planFallStep(consequence, shape, { type: id === "dead" ? "die" : "stabilise" });
    if (!step) toggleHudEffect(consequence, shape, id, true);
    return true;
  }
  addSideEffects(consequence, actor, { statuses: statusesWith(id) });
  for (const each of formsOf(actor)) {
    for (const replaced of statusesReplacedBy(id)) toggleHudEffect(consequence, each, replaced, false);
    toggleHudEffect(consequence, each, id, true);
  }
  return true;
}

/** Ends the dying code's own state behind "dead" or "stable". Returns whether the creature was in it. */
function leaveState(consequence: Consequence, actor: Target, id: string): boolean {
  if (!isFollowed(actor) || fallAfter(consequence, actor).phase !== id) return false;
  return !!planFallStep(consequence, actor, { type: actor.system.attributes.hp.value > 0 ? "rise" : "reopen" });
}

/**
 * Deletes the effects that give the status, and returns whether there were any. An effect that gives other statuses too,
 * beyond those that this one includes, is left.
 */
export function removeStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const current = currentFormOf(actor);
  if (id === "exhaustion") return addExhaustion(consequence, actor, -DEADLY_EXHAUSTION) < 0;
  if (leaveState(consequence, current, id)) return true;
  const had = willHaveStatus(consequence, current, id);
  const givesOnlyIt = (statuses: string[]): boolean =>
    statuses.includes(id) && statuses.every((each) => statusesWith(id).includes(each));
  for (const shape of formsOf(actor)) {
    const planned = plannedEffects(consequence, shape);
    for (const { write, exists, statuses } of planned) if (exists && givesOnlyIt(statuses)) consequence.cancel(write);
    for (const effect of shape.effects) {
      const isDeleted = planned.some((each) => each.id === effect.id);
      if (!isDeleted && givesOnlyIt([...effect.statuses]))
        consequence.delete(effect, { isMinor: shape !== originalOf(actor) });
    }
  }
  return had && !willHaveStatus(consequence, current, id);
}

export const setStatus = (consequence: Consequence, actor: Target, id: string, active: boolean): boolean =>
  (active ? addStatus : removeStatus)(consequence, actor, id);

/** For a status that only shows what a rule has stored elsewhere, and so needs no card and no Undo. */
export async function showStatus(actor: Actor5e, id: string, active: boolean): Promise<void> {
  const consequence = new Consequence(undefined);
  if (isTarget(actor)) setStatus(consequence, actor, id, active);
  await consequence.commit();
}
