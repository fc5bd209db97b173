// What the module keeps about a creature follows it from shape to shape, and stays off its duplicates.
import { GameEvent } from "../../core/events";
import { enqueue } from "../../core/requests";
import { running } from "../../core/rules/rule";
import { isCreature, type Actor5e, type Creature } from "../../dnd5e/documents";
import { EXHAUSTION_PATH, writeExhaustion } from "../../dnd5e/exhaustion";
import type { RestResult } from "../../dnd5e/rests";
import { isConditionEffect } from "../../dnd5e/statuses";
import {
  currentFormOf,
  dataToRevertTo,
  formDataIn,
  formsOf,
  isTransformed,
  originalOf,
} from "../../dnd5e/transformation";
import { definedFlags, storedFlags, update, type Flagged } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { BY_MODULE, type Changes } from "../../foundry/module";
import { logError } from "../../foundry/notify";
import { changeTo, deleting } from "../../foundry/updates";

/** An option of the updates with which one shape follows another. */
const FOLLOWS_SHAPE = "houseRulesFollowsShape";

/**
 * On the client that reverts a creature, before the system does. `carry` adds changes, by dotted keys, to those that
 * its own shape gets.
 */
export const formReverting = new GameEvent<[shape: Creature, carry: (changes: Changes) => void]>();

/** The creatures for which this client's system is making a new shape. */
const transforming = new Set<string | null>();

async function mirrorFlags(actor: Actor5e, changes: object, options: Changes, userId: string): Promise<void> {
  if (userId !== game.user.id || options[FOLLOWS_SHAPE] || !("flags" in changes)) return;
  const shapes = formsOf(actor);
  if (shapes.length < 2 || !shapes.includes(actor)) return;
  const changed = definedFlags.filter((flag) => !flag.options.ofBody && flag.isIn(changes));
  for (const other of changed.length ? shapes.filter((shape) => shape !== actor && shape.isOwner) : []) {
    const copies = changed.map(({ key, path }) => changeTo(path, storedFlags(other)?.[key], storedFlags(actor)?.[key]));
    await update(other, Object.assign({}, ...copies), { [FOLLOWS_SHAPE]: true });
  }
}

const followsShapes = (effect: Flagged): boolean =>
  definedFlags.some((flag) => flag.options.followsShapes && flag.get(effect));

/** A condition or a timed effect that ends in one shape has ended in all of them. */
async function mirrorDeletion(effect: ActiveEffect.Implementation, userId: string): Promise<void> {
  const { parent: actor, id } = effect;
  const shapes = userId === game.user.id && running.size && isCreature(actor) ? formsOf(actor) : [];
  if (shapes.length < 2 || !shapes.some((shape) => shape === actor)) return;
  if (!followsShapes(effect) && !isConditionEffect(effect)) return;
  // In line with the requests, as a consequence may be about to delete the other copies itself.
  await enqueue(async () => {
    if (actor?.effects.has(id ?? "")) return;
    for (const shape of shapes) if (shape.isOwner) await shape.effects.get(id ?? "")?.delete({ ...BY_MODULE });
  });
}

/** Gives an actor's data the creature's current effects that follow its shapes, in place of any that it has. */
function carryEffects(from: Actor5e, data: { effects?: Flagged[] }): void {
  const carried = from.effects.filter(followsShapes).map((effect) => effect.toObject());
  if (carried.length || data.effects)
    data.effects = [...(data.effects ?? []).filter((each) => !followsShapes(each)), ...carried];
}

async function carryBack(shape: Actor5e): Promise<void> {
  if (!isCreature(shape) || !running.size) return;
  const changes: Changes = {};
  formReverting.emit(shape, (more) => Object.assign(changes, more));
  // The system gives a shape the creature's exhaustion, and forgets what it gains there.
  const { exhaustion } = shape.system.attributes;
  const delta = dataToRevertTo(shape);
  if (delta) {
    carryEffects(shape, delta);
    changes["system.currency"] = { ...shape.system.currency };
    const kept = definedFlags.filter(({ options }) => !options.ofBody);
    const flags = Object.fromEntries(kept.map(({ key, path }) => [path, storedFlags(shape)?.[key]]));
    for (const [path, value] of Object.entries({ ...flags, [EXHAUSTION_PATH]: exhaustion, ...changes }))
      if (value !== undefined || foundry.utils.hasProperty(delta, path))
        foundry.utils.setProperty(delta, path, value ?? null);
    return;
  }
  const original = originalOf(shape);
  if (original === shape || !original.isOwner) return;
  if (Object.keys(changes).length) await update(original, changes);
  await writeExhaustion(original, exhaustion);
}

/** A group's rest goes to a member's own shape, whose exhaustion the shape that it has now will overwrite. */
async function shareRest(actor: Actor5e, { clone }: RestResult): Promise<void> {
  const shape = currentFormOf(actor);
  if (!running.size || shape === actor || !shape.isOwner || !isCreature(shape) || !isCreature(clone)) return;
  const eased = clone.system.attributes.exhaustion - Number(read(actor._source, EXHAUSTION_PATH));
  if (eased > 0) await writeExhaustion(shape, Math.max(0, shape.system.attributes.exhaustion - eased));
}

function cleanDuplicate(actor: Actor5e): void {
  if (isTransformed(actor) && transforming.delete(originalOf(actor).id)) return;
  const copied = definedFlags.filter(({ key, options }) => options.uncopied && storedFlags(actor)?.[key] !== undefined);
  if (copied.length) actor.updateSource(Object.assign({}, ...copied.map(({ path }) => deleting(path))));
}

export function syncTransformedActors(): void {
  listen("updateActor", (...args: Parameters<typeof mirrorFlags>) => void mirrorFlags(...args).catch(logError));
  listen("deleteActiveEffect", (effect, _options, userId) => void mirrorDeletion(effect, userId).catch(logError));
  listen("dnd5e.transformActorV2", (actor, _source, data) => {
    transforming.add(originalOf(actor).id);
    carryEffects(actor, data);
  });
  listen("dnd5e.revertOriginalForm", (shape: Actor5e) => void carryBack(shape).catch(logError));
  listen("dnd5e.restCompleted", (actor, result) => void shareRest(actor, result).catch(logError));
  listen("preUpdateToken", ({ actor }, changes) => {
    const data = formDataIn(changes);
    if (actor && data) carryEffects(actor, data);
  });
  listen("preCreateActor", cleanDuplicate);
}
