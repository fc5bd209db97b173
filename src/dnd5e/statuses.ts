import { read } from "../foundry/lookup";
import { stringKey } from "../foundry/text";
import type { Actor5e } from "./documents";
import { shapesOf } from "./shapes";

/**
 * Adds a status. Call from a rule's `init`: the system reads its list once, at start-up. The id is letters and digits,
 * and unique in its first 11. With `hud: false` only the rule can put it on a token.
 */
export function registerStatus(
  id: string,
  status: { name: string; img: string; statuses?: string[]; hud?: false },
): void {
  CONFIG.DND5E.statusEffects[id] = { ...status, name: stringKey(status.name) };
}

/**
 * Adds or deletes the effect that a token's HUD toggles. For a condition with levels, such as exhaustion, dnd5e 6's
 * `toggleStatusEffect` ignores `active` and adds a level.
 */
export async function setStatusEffect(actor: Actor5e, id: string, active: boolean, overlay = false): Promise<void> {
  const hasLevels = !!read(CONFIG.DND5E, `conditionTypes.${id}.levels`);
  const effectId = Object.values(CONFIG.statusEffects).find((status) => status.id === id)?._id;
  const effect = actor.effects.find((each) => each.id === effectId);
  if (!hasLevels || (active && !effect)) await actor.toggleStatusEffect(id, { active, overlay });
  else if (!active) await effect?.delete();
}

/** Puts a status on or takes it off, with no write if it is so already. */
export async function setStatus(actor: Actor5e, id: string, active: boolean): Promise<void> {
  if (actor.statuses.has(id) !== active) await setStatusEffect(actor, id, active);
}

/** For a status that belongs to the creature, whatever shape it takes or returns to. */
export async function setStatusOfShapes(actor: Actor5e, id: string, active: boolean): Promise<void> {
  for (const shape of shapesOf(actor)) await setStatus(shape, id, active);
}

/** The dead are not `incapacitated` in the system's eyes. */
export const canAct = (actor: Actor5e): boolean => !actor.statuses.has("incapacitated") && !actor.statuses.has("dead");

/** The system's own picture for a condition, which is still there when this module is not. */
export const conditionIcon = (id: string): unknown => read(CONFIG.DND5E, `conditionTypes.${id}.img`);
