// Levels of exhaustion, and those that a creature has earned but not yet gained. Writing is for an owner.
import type { Creature } from "../../dnd5e/documents";
import { writeExhaustion } from "../../dnd5e/exhaustion";
import { Flag } from "../../foundry/flags";
import { Queue } from "../../foundry/queue";
import { isOn } from "../../rulebook/rule";
import * as s from "../../foundry/schema";

export const DEADLY_EXHAUSTION = 6;

export const owedFlag = new Flag("exhaustionOwed", s.number());

const writes = new Queue();

export const exhaustionOf = (actor: Creature): number => actor.system.attributes.exhaustion || 0;

export const exhaustionOwed = (actor: Creature): number => (isOn("deaths-door") && Number(owedFlag.get(actor))) || 0;

/** Whether so many more levels would kill, now or once those still owed have landed. */
export const exhaustionWouldKill = (actor: Creature, levels: number): boolean =>
  exhaustionOf(actor) + exhaustionOwed(actor) + levels >= DEADLY_EXHAUSTION;

/** Adds levels, or with a negative number removes them, within 0 and 6. Resolves to the new level once it shows. */
export function addExhaustion(actor: Creature, levels: number): Promise<number> {
  return writes.add(async () => {
    await writeExhaustion(actor, Math.clamp(exhaustionOf(actor) + levels, 0, DEADLY_EXHAUSTION));
    return exhaustionOf(actor);
  });
}

export const setExhaustionOwed = (actor: Creature, levels: number): Promise<void> =>
  owedFlag.set(actor, levels || undefined);
