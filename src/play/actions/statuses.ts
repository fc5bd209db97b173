// Giving and ending statuses. A status is given to every shape of a transformed creature, so that it outlasts the shape.
import { isTarget, type Actor5e, type Target } from "../../dnd5e/documents";
import { currentShapeOf, originalOf, shapesOf } from "../../dnd5e/shapes";
import { isImmuneTo, ridersOf, statusesIn, statusesReplacedBy, statusesWith } from "../../dnd5e/statuses";
import { Consequence } from "../consequences/consequence";
import { plannedEffects, toggleHudEffect, willHaveHudEffect, willHaveStatus } from "../consequences/planned-statuses";
import { DEADLY_EXHAUSTION } from "../creatures/exhaustion";
import { endConcentrationIn, fallAfter, isFollowed, stepIn } from "../falling";
import { addExhaustion } from "./exhaustion";

/** These statuses show a state that the module keeps elsewhere, so they cannot be timed. */
export const STATE_STATUSES = ["dead", "stable"];

export const resistsStatus = (actor: Target, id: string): boolean => isImmuneTo(currentShapeOf(actor), id);

/** Plans what the system and the dying rules would add to a new effect, so that Undo covers that too. */
export function addSideEffects(consequence: Consequence, actor: Target, effectData: object): void {
  const shape = currentShapeOf(actor);
  const knocksOut = statusesIn(effectData).some((id) => ["unconscious", "dead"].includes(id));
  if (knocksOut && isFollowed(shape)) endConcentrationIn(consequence, shape);
  for (const each of shapesOf(actor))
    for (const rider of ridersOf(effectData)) toggleHudEffect(consequence, each, rider, true);
}

/** Returns whether the actor gains it. It does not if it is immune, or has it from the token's HUD already. */
export function addStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const shape = currentShapeOf(actor);
  if (resistsStatus(actor, id) || willHaveHudEffect(consequence, shape, id)) return false;
  if (id === "exhaustion") return addExhaustion(consequence, actor, 1) > 0;
  if (STATE_STATUSES.includes(id)) {
    const step = isFollowed(shape) && stepIn(consequence, shape, { type: id === "dead" ? "die" : "stabilise" });
    if (!step) toggleHudEffect(consequence, shape, id, true);
    return true;
  }
  addSideEffects(consequence, actor, { statuses: statusesWith(id) });
  for (const each of shapesOf(actor)) {
    for (const replaced of statusesReplacedBy(id)) toggleHudEffect(consequence, each, replaced, false);
    toggleHudEffect(consequence, each, id, true);
  }
  return true;
}

/** Ends the dying code's own state behind "dead" or "stable". Returns whether the creature was in it. */
function leaveState(consequence: Consequence, actor: Target, id: string): boolean {
  if (!isFollowed(actor) || fallAfter(consequence, actor).phase !== id) return false;
  return !!stepIn(consequence, actor, { type: actor.system.attributes.hp.value > 0 ? "rise" : "reopen" });
}

/**
 * Deletes the effects that give the status, and returns whether there were any. An effect that gives other statuses too,
 * beyond those that this one includes, is left.
 */
export function removeStatus(consequence: Consequence, actor: Target, id: string): boolean {
  const current = currentShapeOf(actor);
  if (id === "exhaustion") return addExhaustion(consequence, actor, -DEADLY_EXHAUSTION) < 0;
  if (leaveState(consequence, current, id)) return true;
  const had = willHaveStatus(consequence, current, id);
  const givesOnlyIt = (statuses: string[]): boolean =>
    statuses.includes(id) && statuses.every((each) => statusesWith(id).includes(each));
  for (const shape of shapesOf(actor)) {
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
  await consequence.enactUntold();
}
