// Watches damage, death saves and edits on the client that makes them, and adds the step to the same update.
import type { GameEvent, SharedListener } from "../../core/events";
import { drainsMaximum, HP_PATH, isAutoDowned, isCriticalDamage, TALLY_PATHS } from "../../dnd5e/death";
import type { Creature, Message5e } from "../../dnd5e/documents";
import { forcedOutcomeOf } from "../../dnd5e/roll-results";
import { type D20Roll, naturalOf } from "../../dnd5e/rolls";
import { read } from "../../foundry/lookup";
import type { Changes } from "../../foundry/module";
import { hitLinkFlag } from "../combat/hits";
import { deathSaveCounting } from "../events/d20";
import { beforeCreate, beforeUpdate } from "../events/documents";
import { beforeDamageApplied } from "../events/hit-points";
import { typedChangeOf, typedHitPoints } from "../events/typed-hit-points";
import { changesForDamage, type DamageTaken } from "./damage";
import { dyingOptionsOf, usesDyingRules } from "./options";
import { changesForStep } from "./pending-steps";
import { fallFlag, fallOf, recordAfter, sheetTally } from "./record";
import { type FallEvent, saveResult, type SaveResult, type Tally } from "./state-machine";

/** Damage that is about to reduce a creature to 0 hit points, or whose riders still might. */
export interface IncomingDamage {
  actor: Creature;
  message: Message5e | undefined;
  /** If the hit reduces the creature to 0, it is left unconscious and stable, no matter how large the damage is. */
  knockOut(): void;
}

export const deathSaveResultOf = (roll: D20Roll): SaveResult =>
  roll.isCritical && roll.isSuccess
    ? "critical"
    : saveResult(roll.total, naturalOf(roll), roll.options.target, forcedOutcomeOf(roll));

function eventOfHitPoints(actor: Creature, after: number): FallEvent | undefined {
  const before = actor.system.attributes.hp.value;
  const typed = typedChangeOf(actor);
  if (after > 0) return before > 0 ? undefined : { type: "rise" };
  const known = typed && typed < 0 ? -typed : after < 0 && before - after;
  const amount = Math.max(known || 0, before);
  return amount ? { type: "damage", amount, excess: amount - before, isGuess: !known } : undefined;
}

function eventOfTally(actor: Creature, changes: Changes): FallEvent | undefined {
  const isSecret = dyingOptionsOf(actor).seenBy !== "everyone";
  const tally: Partial<Tally> = {};
  for (const key of ["successes", "failures"] as const) {
    const count = read(changes, TALLY_PATHS[key]);
    if (typeof count !== "number" || count === sheetTally(actor)[key]) continue;
    if (isSecret) foundry.utils.setProperty(changes, TALLY_PATHS[key], 0);
    if (game.user.isGM || !isSecret) tally[key] = count;
  }
  return Object.keys(tally).length ? { type: "tally", tally } : undefined;
}

/** Returns the event for an update that sets hit points or death saves directly. */
function eventOfEdit(actor: Creature, changes: Changes): FallEvent | undefined {
  if (drainsMaximum(actor, changes)) return { type: "die" };
  const after = Number(read(changes, HP_PATH));
  return (Number.isNaN(after) ? undefined : eventOfHitPoints(actor, after)) ?? eventOfTally(actor, changes);
}

export function recordFallSteps(on: SharedListener, incomingDamage: GameEvent<[IncomingDamage]>): void {
  on(beforeDamageApplied, ({ actor, amount, updates, card }) => {
    const link = hitLinkFlag.get(card);
    if (!usesDyingRules(actor) || amount <= 0 || (!link && Number(updates[HP_PATH]) > 0)) return;
    if (!actor.system.attributes.hp.effectiveMax || fallOf(actor).phase === "dead") return;
    const damage: DamageTaken = { amount, link, critical: isCriticalDamage(card), card: card?.id ?? undefined };
    incomingDamage.emit({ actor, message: card, knockOut: () => (damage.knockOut = true) });
    Object.assign(updates, changesForDamage(actor, damage, updates));
  });
  on(deathSaveCounting, ({ roll, details }) => {
    const actor = details.subject;
    if (!usesDyingRules(actor)) return;
    const record = recordAfter(actor, { type: "save", result: deathSaveResultOf(roll) });
    // An upright creature's roll is private, so the table does not see dnd5e's report of the outcome.
    if (record && !fallOf(actor).atDoor) record.roll = roll.parent?.id ?? undefined;
    details.updates = { ...details.updates, ...changesForStep(actor, record) };
  });
  on(beforeUpdate("Actor"), (actor, { changes }) => {
    const event = usesDyingRules(actor) && !fallFlag.isIn(changes) && eventOfEdit(actor, changes);
    if (!event) return;
    for (const [path, value] of Object.entries(changesForStep(actor, recordAfter(actor, event), changes)))
      foundry.utils.setProperty(changes, path, value);
  });
  on.retain(typedHitPoints);
  on(beforeCreate("ActiveEffect"), (effect, { cancel }) => {
    if (usesDyingRules(effect.parent) && isAutoDowned(effect)) cancel();
  });
}
