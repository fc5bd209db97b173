// How a fall shows on a creature: its statuses, the tracker, and the end of its concentration.
import type { Consequence } from "../../core/consequences/consequence";
import { writesOn } from "../../core/consequences/record";
import { writeKindOf, type Write } from "../../core/consequences/writes/kind";
import { isStabilising, keptByConcentration, neighbourMarksTheFallen } from "../../dnd5e/death";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { documentAt, read } from "../../foundry/lookup";
import * as s from "../../foundry/schema";
import { toggleHudEffect, willHaveHudEffect, willHaveStatus } from "../actions/planned-statuses";
import { AT_DEATHS_DOOR, isUnconscious, type Fall } from "./state-machine";

/** On a combatant that counts as defeated only because it was knocked out. */
const knockedOutFlag = new Flag("knockedOut", s.boolean());

function markCombatants(consequence: Consequence, actor: Creature, knockedOut: boolean): void {
  for (const combatant of game.combats.contents.flatMap((combat) => combat.combatants.contents)) {
    if (!!knockedOutFlag.get(combatant) === knockedOut || combatant.actor !== actor) continue;
    consequence.update(combatant, { defeated: knockedOut, [knockedOutFlag.path]: knockedOut }, { isMinor: true });
  }
}

export function planEndOfConcentration(consequence: Consequence, actor: Creature): void {
  for (const document of keptByConcentration(actor)) if (document.isOwner) consequence.delete(document);
}

export function planStatuses(consequence: Consequence, actor: Creature, fall: Fall): void {
  const isDead = fall.phase === "dead";
  const wanted = { stable: fall.phase === "stable", [AT_DEATHS_DOOR]: fall.atDoor, unconscious: isUnconscious(fall) };
  // First, or dnd5e 6 would post a button to end it.
  if (isDead || wanted.unconscious) planEndOfConcentration(consequence, actor);
  if (willHaveStatus(consequence, actor, "dead") !== isDead) toggleHudEffect(consequence, actor, "dead", isDead);
  // The system would add it too, but then Undo would leave it. After a neighbour's mark, the two would collide.
  const drops = wanted.unconscious && !willHaveHudEffect(consequence, actor, "unconscious");
  if (drops && !neighbourMarksTheFallen()) toggleHudEffect(consequence, actor, "prone", true);
  // Even where a spell gives the same status, as the spell may end first.
  for (const [id, active] of Object.entries(wanted)) toggleHudEffect(consequence, actor, id, active);
  // Spare the Dying's own effect, which nothing else would end.
  for (const effect of wanted.stable ? [] : actor.effects.filter(isStabilising)) consequence.delete(effect);
  if (game.user.isGM) markCombatants(consequence, actor, fall.knockedOut);
}

/** Whether a write deletes an effect or an item. */
export const isDeletion = (write: Write): boolean =>
  read(write, "exists") === false && !!documentAt(read(write, "parent") ?? "");

/** For a creature that turns out not to have gone down: gives back the concentration that the card of its fall ended. */
export function planResumedConcentration(consequence: Consequence, card: Message5e | undefined): void {
  const deletions = card ? writesOn(card).filter(isDeletion) : [];
  for (const write of deletions.toReversed().flatMap((each) => writeKindOf(each).inverse(each, false)))
    consequence.write(write);
}
