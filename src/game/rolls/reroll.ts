// Rolling a posted d20 test again. A new card takes the place of the old one, which is marked as replaced.
import { withNotes } from "../../core/cards/notes";
import { Consequence } from "../../core/consequences/consequence";
import { consequenceFlag } from "../../core/consequences/record";
import { replacedByFlag } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { d20Of, dataInPlaceOf, rollAgain } from "../../dnd5e/rerolls";
import type { D20Roll } from "../../dnd5e/rolls";
import type { Changes } from "../../foundry/module";
import { d20Rerolled } from "../events/d20";

/**
 * Makes the new card the consequence's own, and returns the id that it will have. `roll` is JSON, `text` is the rule's
 * note on the card, and `changes` is further message data.
 */
export function planReroll(
  consequence: Consequence,
  old: Message5e,
  roll: string,
  text: string,
  changes: Changes = {},
): string {
  const rule = consequence.rule ?? "";
  // An Undo that the old card carries stays with the old card.
  const data = dataInPlaceOf(old, roll, { ...withNotes(old, [{ rule, text }]), ...changes });
  foundry.utils.deleteProperty(data, consequenceFlag.path);
  consequence.afterCommit(() => old.isOwner && replacedByFlag.set(old, rule));
  return consequence.postMessage(data);
}

/** Rolls on this client, has `post` post the new card and return its id, and then tells the rules. */
export async function rerollCard(
  old: Message5e,
  post: (roll: string, first: D20Roll) => Promise<string>,
): Promise<void> {
  const first = d20Of(old);
  const replacement = first && game.messages.get(await post(await rollAgain(first), first));
  if (replacement) d20Rerolled.emit(old, replacement);
}
