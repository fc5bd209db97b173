// A rule that always raises the hit point maximum keeps unhurt creatures at full hit points, as a GM would.
import { Subscription } from "../core/events";
import { enqueue } from "../core/requests";
import { runGuarded } from "../core/rules/errors";
import type { On } from "../core/rules/rule";
import { hasTemporaryRules } from "../core/rules/runner";
import { creaturesWhere } from "../dnd5e/creatures";
import { HP_PATH } from "../dnd5e/death";
import { type Creature, isCreature } from "../dnd5e/documents";
import { storedHitPoints, whenReset } from "../dnd5e/preparation";
import { ownMaximumOf } from "../dnd5e/stats";
import { keepsHitPoints } from "../dnd5e/transformation";
import { read } from "../foundry/lookup";
import { BY_MODULE, type Changes } from "../foundry/module";
import { beforeCreate, created } from "../game/events/documents";

const storedValueOf = (actor: Creature): number => storedHitPoints(actor).value;

const maximumOf = (actor: Creature): number => actor.system.attributes.hp.effectiveMax;

const toFull = (actor: Creature): Changes => ({ [HP_PATH]: maximumOf(actor) });

/** A new creature has the full hit points of its stat block. A form may have taken over the original's instead. */
const isNewAndUnhurt = (actor: unknown): actor is Creature =>
  isCreature(actor) &&
  storedValueOf(actor) === ownMaximumOf(actor) &&
  storedValueOf(actor) < maximumOf(actor) &&
  !keepsHitPoints(actor);

async function fill(creatures: Creature[]): Promise<void> {
  const raised = creatures.filter((actor) => storedValueOf(actor) < maximumOf(actor));
  const updates = raised.filter(({ isToken }) => !isToken).map((actor) => ({ _id: actor.id, ...toFull(actor) }));
  if (updates.length) await Actor.updateDocuments(updates, { ...BY_MODULE });
  // A token may already have been updated through its base actor.
  for (const actor of raised)
    if (actor.isToken && storedValueOf(actor) < maximumOf(actor)) await actor.update(toFull(actor), { ...BY_MODULE });
}

const newCreatures = new Subscription((on) => {
  on(beforeCreate("Actor"), (actor) => {
    if (isNewAndUnhurt(actor) && !actor.pack) actor.updateSource(toFull(actor));
  });
  on(created("Token"), async (token, { isMine }) => {
    if (isMine && !token.actorLink && isNewAndUnhurt(token.actor)) await fill([token.actor]);
  });
});

/** Call this from a rule's `start`, while the actors are still prepared without the rule. */
export function keepUnhurtCreaturesFull(on: On, rule: string): void {
  on.retain(newCreatures);
  if (!game.ready || !game.user.isActiveGM || hasTemporaryRules()) return;
  const withHitPoints = creaturesWhere((source) => read(source, HP_PATH));
  const unhurt = withHitPoints.filter((actor) => storedValueOf(actor) === maximumOf(actor));
  runGuarded(rule, () => whenReset().then(() => enqueue(() => fill(unhurt))));
}
