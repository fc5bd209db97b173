// Levels of exhaustion, and those that a creature has earned but not yet gained.
import { Query } from "../../core/events";
import type { Creature } from "../../dnd5e/documents";

export const DEADLY_EXHAUSTION = 6;

/** The levels that a rule has yet to give a creature. */
export const exhaustionToCome = new Query<[actor: Creature], number>();

export const exhaustionOf = (actor: Creature): number => actor.system.attributes.exhaustion || 0;

export const exhaustionOwed = (actor: Creature): number => exhaustionToCome.ask(actor) ?? 0;

/** Whether so many more levels would kill, now or once those still owed have landed. */
export const exhaustionWouldKill = (actor: Creature, levels: number): boolean =>
  exhaustionOf(actor) + exhaustionOwed(actor) + levels >= DEADLY_EXHAUSTION;
