// The card of a roll that has been rolled again.
import type { Message5e } from "../../dnd5e/documents";
import { strikeDamage } from "../../dnd5e/merging";
import { bodyOf, kindOf } from "../../dnd5e/messages";
import { drawNotes, type Note } from "./notes";

/** Strikes out its result, and says why. */
export function drawReplaced(message: Message5e, card: HTMLElement, note: Note): void {
  card.classList.add("hr-replaced");
  if (kindOf(message) === "usage") strikeDamage(card);
  bodyOf(card).append(drawNotes([note]));
}
