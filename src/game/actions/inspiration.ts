import type { Consequence } from "../../core/consequences/consequence";
import { isCharacter, type Creature } from "../../dnd5e/documents";
import { formsOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { bankOf, changePoints, MARK_PATH, mostInspirationOf, pointsFlag } from "../creatures/inspiration";
import { nameAndAudienceOf } from "../creatures/names";

/**
 * Changes a character's inspiration: its player's points, or else the system's own mark. Returns the real change, which
 * stops at the most that it can hold. Refuses to spend more than it has.
 */
export function changeInspiration(consequence: Consequence, actor: Creature, amount: number): number {
  const player = bankOf(actor);
  const held =
    Number(player ? consequence.valueAt(player, pointsFlag.path) : consequence.valueAt(actor, MARK_PATH)) || 0;
  if (held + amount < 0) refuse("own.done.uninspired", { name: nameAndAudienceOf(actor).name });
  const change = Math.min(amount, Math.max(0, mostInspirationOf(actor) - held));
  if (player) changePoints(consequence, player, change);
  // Each shape has a mark, and the system does not carry it back.
  for (const shape of change && !player ? formsOf(actor).filter(isCharacter) : [])
    consequence.update(shape, { [MARK_PATH]: change > 0 }, { isMinor: true });
  return change;
}
