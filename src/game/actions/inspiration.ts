import type { Consequence } from "../../core/consequences/consequence";
import { isCharacter, type Creature } from "../../dnd5e/documents";
import { formsOf } from "../../dnd5e/transformation";
import { refuse } from "../../foundry/notify";
import { pointOwnerOf, changePoints, INSPIRATION_PATH, maxInspirationOf, pointsFlag } from "../creatures/inspiration";
import { nameAndAudienceOf } from "../creatures/names";

/** Changes a character's inspiration up to its limit, and returns the actual change. Refuses to spend more than it has. */
export function changeInspiration(consequence: Consequence, actor: Creature, amount: number): number {
  const player = pointOwnerOf(actor);
  const held =
    Number(player ? consequence.valueAt(player, pointsFlag.path) : consequence.valueAt(actor, INSPIRATION_PATH)) || 0;
  if (held + amount < 0) refuse("own.done.uninspired", { name: nameAndAudienceOf(actor).name });
  const change = Math.min(amount, Math.max(0, maxInspirationOf(actor) - held));
  if (player) changePoints(consequence, player, change);
  // Each form has its own inspiration, and dnd5e does not copy it back when the creature reverts.
  for (const form of change && !player ? formsOf(actor).filter(isCharacter) : [])
    consequence.update(form, { [INSPIRATION_PATH]: change > 0 }, { isMinor: true });
  return change;
}
