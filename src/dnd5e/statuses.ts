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

/** Puts a status on or takes it off, with no write if it is so already. */
export async function setStatus(actor: Actor5e, id: string, active: boolean): Promise<void> {
  if (actor.statuses.has(id) !== active) await actor.toggleStatusEffect(id, { active });
}

/** For a status that belongs to the creature, whatever shape it takes or returns to. */
export async function setStatusOfShapes(actor: Actor5e, id: string, active: boolean): Promise<void> {
  for (const shape of shapesOf(actor)) await setStatus(shape, id, active);
}

/** The dead are not `incapacitated` in the system's eyes. */
export const canAct = (actor: Actor5e): boolean => !actor.statuses.has("incapacitated") && !actor.statuses.has("dead");
