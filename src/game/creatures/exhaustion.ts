import { Query } from "../../core/events";
import type { Creature } from "../../dnd5e/documents";

export const DEADLY_EXHAUSTION = 6;

/** A rule answers with the levels that a creature has earned but not yet been given. */
export const pendingExhaustion = new Query<[actor: Creature], number>();

export const exhaustionOf = (actor: Creature): number => actor.system.attributes.exhaustion || 0;

export const exhaustionOwed = (actor: Creature): number => pendingExhaustion.ask(actor) ?? 0;

export const exhaustionWouldKill = (actor: Creature, levels: number): boolean =>
  exhaustionOf(actor) + exhaustionOwed(actor) + levels >= DEADLY_EXHAUSTION;
