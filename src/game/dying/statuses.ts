// Applies a fall to the creature's statuses, its combatants and its concentration.
import type { Consequence } from "../../core/consequences/consequence";
import { writesOn } from "../../core/consequences/record";
import { writeKindOf, type Write } from "../../core/consequences/writes/kind";
import { isStabilising, keptByConcentration, otherModuleAppliesUnconscious } from "../../dnd5e/death";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { Flag } from "../../foundry/flags";
import { documentAt, read } from "../../foundry/lookup";
import * as s from "../../foundry/schema";
import { toggleHudEffect, willHaveHudEffect, willHaveStatus } from "../actions/planned-statuses";
import { dyingOptionsOf } from "./options";
import { DEATHS_DOOR_STATUS, DOWNED_STATUS, isUnconscious, type Fall } from "./state-machine";

/** Set on a combatant that is only marked as defeated because it was knocked out. */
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
  const isDowned = isUnconscious(fall) && !fall.knockedOut && !!dyingOptionsOf(actor).staysConscious;
  const wanted = {
    stable: fall.phase === "stable",
    [DEATHS_DOOR_STATUS]: fall.atDoor,
    [DOWNED_STATUS]: isDowned,
    unconscious: isUnconscious(fall) && !isDowned,
  };
  // This comes first, or dnd5e 6 would post a button to end concentration.
  if (isDead || wanted.unconscious) planEndOfConcentration(consequence, actor);
  if (willHaveStatus(consequence, actor, "dead") !== isDead) toggleHudEffect(consequence, actor, "dead", isDead);
  // dnd5e would add Prone itself, but then Undo would leave it. If another module sets Unconscious, the two collide.
  const drops = wanted.unconscious && !willHaveHudEffect(consequence, actor, "unconscious");
  if (isDowned || (drops && !otherModuleAppliesUnconscious())) toggleHudEffect(consequence, actor, "prone", true);
  // This is done even if a spell gives the same status, because the spell may end first.
  for (const [id, active] of Object.entries(wanted)) toggleHudEffect(consequence, actor, id, active);
  // Nothing else would ever end the effect of Spare the Dying.
  for (const effect of wanted.stable ? [] : actor.effects.filter(isStabilising)) consequence.delete(effect);
  if (game.user.isGM) markCombatants(consequence, actor, fall.knockedOut);
}

export const isDeletion = (write: Write): boolean =>
  read(write, "exists") === false && !!documentAt(read(write, "parent") ?? "");

/** Restores the concentration that a fall's card ended, for a creature that turns out not to have gone down. */
export function planResumedConcentration(consequence: Consequence, card: Message5e | undefined): void {
  const deletions = card ? writesOn(card).filter(isDeletion) : [];
  for (const write of deletions.toReversed().flatMap((each) => writeKindOf(each).inverse(each, false)))
    consequence.write(write);
}
