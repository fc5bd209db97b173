import type { Consequence } from "../../core/consequences/consequence";
import { isCreature, type Target } from "../../dnd5e/documents";
import { isExhaustionDisabled } from "../../dnd5e/exhaustion";
import { isImmuneTo } from "../../dnd5e/statuses";
import { currentFormOf, originalOf } from "../../dnd5e/transformation";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../creatures/exhaustion";
import { exhaustionWrite, isExhaustionWrite } from "./writes";

export const canBeExhausted = (actor: Target): boolean =>
  isCreature(actor) && !isImmuneTo(currentFormOf(actor), "exhaustion") && !isExhaustionDisabled();

/** Returns the level that the actor will have once the writes planned so far are applied. */
export function exhaustionAfter(consequence: Consequence, actor: Target): number {
  if (!isCreature(actor)) return 0;
  const planned = consequence.writes
    .filter(isExhaustionWrite)
    .findLast((write) => write.actor === originalOf(actor).uuid);
  return planned?.to ?? exhaustionOf(currentFormOf(actor));
}

/** A negative number removes levels. Returns the actual change. */
export function addExhaustion(consequence: Consequence, actor: Target, levels: number): number {
  if (!isCreature(actor) || (levels > 0 && !canBeExhausted(actor))) return 0;
  const from = exhaustionAfter(consequence, actor);
  const to = Math.clamp(from + levels, 0, DEADLY_EXHAUSTION);
  if (from !== to) consequence.write(exhaustionWrite({ actor: originalOf(actor).uuid, from, to }));
  return to - from;
}
