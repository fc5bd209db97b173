// Keeps the module's flags and effects in step between a creature's forms, and removes some flags from duplicates.
import { GameEvent } from "../../core/events";
import { enqueue } from "../../core/requests";
import { running } from "../../core/rules/rule";
import { type Actor5e, type Creature, isCreature } from "../../dnd5e/documents";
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
import { definedFlags, type Flagged, storedFlags, update } from "../../foundry/flags";
import { listen } from "../../foundry/hooks";
import { read } from "../../foundry/lookup";
import { BY_MODULE, type Changes, isByModule } from "../../foundry/module";
import { logError } from "../../foundry/notify";
import { changeTo, deleting } from "../../foundry/updates";

/** This option marks the updates that copy flags from one form to another. */
const MIRRORED = "houseRulesFollowsShape";

/** Emitted on the client that reverts a creature, before dnd5e does. `carry` adds changes to the original actor. */
export const formReverting = new GameEvent<[form: Creature, carry: (changes: Changes) => void]>();

/** The ids of the creatures that dnd5e is transforming on this client. */
const transforming = new Set<string | null>();

async function mirrorFlags(actor: Actor5e, changes: object, options: Changes, userId: string): Promise<void> {
  if (userId !== game.user.id || options[MIRRORED] || !("flags" in changes)) return;
  const forms = formsOf(actor);
  if (forms.length < 2 || !forms.includes(actor)) return;
  const changed = definedFlags.filter((flag) => !flag.options.staysOnForm && flag.isIn(changes));
  for (const other of changed.length ? forms.filter((form) => form !== actor && form.isOwner) : []) {
    const copies = changed.map(({ key, path }) => changeTo(path, storedFlags(other)?.[key], storedFlags(actor)?.[key]));
    await update(other, Object.assign({}, ...copies), { [MIRRORED]: true });
  }
}

const followsForms = (effect: Flagged): boolean =>
  definedFlags.some((flag) => flag.options.followsForms && flag.get(effect));

/** When a condition or a timed effect ends on one form, it ends on all of them. */
async function mirrorDeletion(effect: ActiveEffect.Implementation, userId: string): Promise<void> {
  const { parent: actor, id } = effect;
  const forms = userId === game.user.id && running.size && isCreature(actor) ? formsOf(actor) : [];
  if (forms.length < 2 || !forms.some((form) => form === actor)) return;
  if (!followsForms(effect) && !isConditionEffect(effect)) return;
  // This is queued, because a consequence may be about to delete the other copies itself.
  await enqueue(async () => {
    if (actor?.effects.has(id ?? "")) return;
    for (const form of forms) if (form.isOwner) await form.effects.get(id ?? "")?.delete({ ...BY_MODULE });
  });
}

/** Replaces the transferable effects in an actor's data with the creature's current ones. */
function carryEffects(from: Actor5e, data: { effects?: Flagged[] }): void {
  const carried = from.effects.filter(followsForms).map((effect) => effect.toObject());
  if (carried.length || data.effects)
    data.effects = [...(data.effects ?? []).filter((each) => !followsForms(each)), ...carried];
}

async function carryBack(form: Actor5e): Promise<void> {
  if (!isCreature(form) || !running.size) return;
  const changes: Changes = {};
  formReverting.emit(form, (more) => Object.assign(changes, more));
  // dnd5e copies exhaustion to a new form, but does not copy it back.
  const { exhaustion } = form.system.attributes;
  const delta = dataToRevertTo(form);
  if (delta) {
    carryEffects(form, delta);
    changes["system.currency"] = { ...form.system.currency };
    const kept = definedFlags.filter(({ options }) => !options.staysOnForm);
    const flags = Object.fromEntries(kept.map(({ key, path }) => [path, storedFlags(form)?.[key]]));
    for (const [path, value] of Object.entries({ ...flags, [EXHAUSTION_PATH]: exhaustion, ...changes }))
      if (value !== undefined || foundry.utils.hasProperty(delta, path))
        foundry.utils.setProperty(delta, path, value ?? null);
    return;
  }
  const original = originalOf(form);
  if (original === form || !original.isOwner) return;
  if (Object.keys(changes).length) await update(original, changes, { ...BY_MODULE });
  await writeExhaustion(original, exhaustion);
}

/** A group's rest applies to a member's original actor, whose exhaustion the current form will later overwrite. */
async function shareRest(actor: Actor5e, { clone }: RestResult): Promise<void> {
  const form = currentFormOf(actor);
  if (!running.size || form === actor || !form.isOwner || !isCreature(form) || !isCreature(clone)) return;
  const removed = clone.system.attributes.exhaustion - Number(read(actor._source, EXHAUSTION_PATH));
  if (removed > 0) await writeExhaustion(form, Math.max(0, form.system.attributes.exhaustion - removed));
}

function cleanDuplicate(actor: Actor5e): void {
  if (isTransformed(actor) && transforming.delete(originalOf(actor).id)) return;
  const copied = definedFlags.filter(
    ({ key, options }) => options.removedFromDuplicates && storedFlags(actor)?.[key] !== undefined,
  );
  if (copied.length) actor.updateSource(Object.assign({}, ...copied.map(({ path }) => deleting(path))));
}

export function syncTransformedActors(): void {
  listen("updateActor", (...args: Parameters<typeof mirrorFlags>) => void mirrorFlags(...args).catch(logError));
  listen("deleteActiveEffect", (effect, _options, userId) => void mirrorDeletion(effect, userId).catch(logError));
  listen("dnd5e.transformActorV2", (actor, _source, data) => {
    transforming.add(originalOf(actor).id);
    carryEffects(actor, data);
  });
  listen("dnd5e.revertOriginalForm", (form: Actor5e) => void carryBack(form).catch(logError));
  listen("dnd5e.restCompleted", (actor, result) => void shareRest(actor, result).catch(logError));
  listen("preUpdateToken", ({ actor }, changes) => {
    const data = formDataIn(changes);
    if (actor && data) carryEffects(actor, data);
  });
  listen("preCreateActor", (actor, _data, options) => void (isByModule(options) || cleanDuplicate(actor)));
}
