// Rerolls a posted d20 test. A new card replaces the old one, which is marked as replaced.
import { withNotes } from "../../core/cards/notes";
import type { Consequence } from "../../core/consequences/consequence";
import { consequenceFlag } from "../../core/consequences/record";
import { replacedByFlag } from "../../dnd5e/attack-cards";
import type { Message5e } from "../../dnd5e/documents";
import { d20Of, replacementData, rollAgain } from "../../dnd5e/rerolls";
import { RESULT_STAGES, resultChangesOf, setResultChanges } from "../../dnd5e/roll-results";
import type { D20Roll } from "../../dnd5e/rolls";
import type { Changes } from "../../foundry/module";
import { d20Rerolled } from "../events/d20";
import { decideResult } from "./results";

/** Plans the new card and returns its id. `roll` is JSON, `text` is the rule's note, and `changes` is message data. */
export function planReroll(
  consequence: Consequence,
  old: Message5e,
  roll: string,
  text: string,
  changes: Changes = {},
): string {
  const rule = consequence.rule ?? "";
  // The old card keeps its own Undo record.
  const data = replacementData(old, roll, { ...withNotes(old, [{ rule, text }]), ...changes });
  foundry.utils.deleteProperty(data, consequenceFlag.path);
  consequence.afterCommit(() => old.isOwner && replacedByFlag.set(old, rule));
  return consequence.postMessage(data);
}

/** Rolls a card's test again, and returns the roll as JSON. What a button added to its total or its DC is kept. */
async function rollAgainFor(old: Message5e, first: D20Roll): Promise<string> {
  const roll = await rollAgain(first);
  const kept = resultChangesOf(first).filter(({ stage, outcome }) => stage === RESULT_STAGES.posted && !outcome);
  await decideResult(roll, old);
  if (kept.length) setResultChanges(roll, [...resultChangesOf(roll), ...kept]);
  return JSON.stringify(roll);
}

/** Rolls on this client, calls `post` to post the new card and return its id, and then emits `d20Rerolled`. */
export async function rerollCard(
  old: Message5e,
  post: (roll: string, first: D20Roll) => Promise<string>,
): Promise<void> {
  const first = d20Of(old);
  const replacement = first && game.messages.get(await post(await rollAgainFor(old, first), first));
  if (replacement) d20Rerolled.emit(old, replacement);
}
