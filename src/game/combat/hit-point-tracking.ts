// Finds the damage and healing that dnd5e or a user applies, and handles the stored changes on the GM's client.
import { Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import { creaturesWith } from "../../dnd5e/creatures";
import { amountTaken, type CalculatedDamage, netDamageOf, setNetDamage } from "../../dnd5e/damage";
import { HP_PATH, TEMP_MAX_PATH } from "../../dnd5e/death";
import { type Actor5e, type Creature, isCreature } from "../../dnd5e/documents";
import type { DamageOptions } from "../../dnd5e/hooks";
import { restoreHitPoints, type RestResult } from "../../dnd5e/rests";
import { damageCardOf } from "../../dnd5e/roll-cards";
import { isMagicalRoll } from "../../dnd5e/spell-use";
import { currentFormOf } from "../../dnd5e/transformation";
import { update } from "../../foundry/flags";
import { documentAt, read } from "../../foundry/lookup";
import { type Changes, isByModule } from "../../foundry/module";
import { deleting } from "../../foundry/updates";
import { formReverting } from "../creatures/transformation";
import { fallRecordOf } from "../dying/record";
import { deathSaveCounting } from "../events/d20";
import { created, type DocumentEvent, updated } from "../events/documents";
import { beforeDamageApplied, hitDieRolled } from "../events/hit-points";
import { isLongRest, type Rest, restSteps } from "../events/rests";
import { setTypedChange, typedChangeOf, typedHitPoints } from "../events/typed-hit-points";
import { gmTookOver } from "../events/world";
import {
  hitPointsChanged,
  pendingChangesFlag,
  pendingChangesOf,
  prepareChange,
  type PreparedChange,
} from "./hit-point-changes";
import { hitLinks } from "./hits";

/** The latest calculation for each set of options. Applying damage uses the same object for both of its hooks. */
const calculated = new WeakMap<DamageOptions, PreparedChange>();
/** The creatures that a death save is about to give 1 hit point, which is not healing. */
const waking = new WeakSet<Actor5e>();
const handling = new foundry.utils.Semaphore(1);

function changeCalculated(actor: Actor5e, damages: CalculatedDamage, options: DamageOptions): void {
  const { amount, types } = netDamageOf(damages);
  if (!isCreature(actor) || options.invertHealing === false) return;
  const card = damageCardOf(options);
  const source = amount > 0 ? undefined : isMagicalRoll(card) ? "magic" : "other";
  const origin = { card, types, source, isExact: options.isDelta === false } as const;
  const change = prepareChange(actor, source ? "healing" : "damage", Math.abs(amount), origin);
  calculated.set(options, change);
  if (change.amount !== Math.abs(amount)) setNetDamage(damages, Math.sign(amount) * change.amount);
}

function changeHitDie({ actor, rolls, updates }: { actor: Actor5e; rolls: Roll[]; updates: Changes }): void {
  if (!isCreature(actor) || !(HP_PATH in updates)) return;
  const { value, effectiveMax } = actor.system.attributes.hp;
  const rolled = amountTaken(
    actor,
    rolls.reduce((sum, { total = 0 }) => sum + total, 0),
    "healing",
  );
  const { amount, make } = prepareChange(actor, "healing", rolled, { source: "hit-die" });
  Object.assign(updates, make(), amount !== rolled && { [HP_PATH]: Math.min(effectiveMax, value + amount) });
}

function changeRest({ actor, config }: Rest, result: RestResult): void {
  if (!isCreature(actor)) return;
  const { value } = actor.system.attributes.hp;
  const regained = Number(result.updateData[HP_PATH] ?? read(result.updateData, HP_PATH) ?? value) - value;
  const source = isLongRest(config) ? "long-rest" : "short-rest";
  const { amount, make } = prepareChange(actor, "healing", regained, { source });
  if (amount !== regained)
    restoreHitPoints(
      actor,
      result,
      Math.min(amount, Math.max(regained, actor.system.attributes.hp.effectiveMax - value)),
    );
  Object.assign(result.updateData, make());
}

/** Any other update of the hit points counts too. Only a typed difference, such as "-7", can be changed by a rule. */
function changeEdited(actor: Actor5e, changes: Changes, options: Changes): void {
  const after = read(changes, HP_PATH);
  if (typeof after !== "number" || !isCreature(actor) || pendingChangesFlag.isIn(changes) || waking.delete(actor))
    return;
  if (isByModule(options) || options.isRest || options.isAdvancement || currentFormOf(actor) !== actor) return;
  const { value, effectiveMax } = actor.system.attributes.hp;
  // Hit points that only follow a new maximum are neither damage nor healing.
  const isNew = (path: string): boolean =>
    (read(changes, path) ?? read(actor._source, path)) !== read(actor._source, path);
  if (isNew("system.attributes.hp.max") || isNew(TEMP_MAX_PATH)) return;
  const typed = typedChangeOf(actor);
  const difference = typed ?? Math.min(after, effectiveMax) - value;
  const source = difference > 0 ? "other" : undefined;
  const change = prepareChange(actor, source ? "healing" : "damage", Math.abs(difference), { source, isExact: !typed });
  const stored = change.make();
  if (change.amount !== Math.abs(difference)) {
    setTypedChange(actor, Math.sign(difference) * change.amount);
    stored[HP_PATH] = Math.clamp(value + Math.sign(difference) * change.amount, 0, effectiveMax);
  }
  for (const [path, part] of Object.entries(stored)) foundry.utils.setProperty(changes, path, part);
}

/** `isByGM` says who stored the changes. A player could name any creature as the cause, so theirs name none. */
function handleChanges(actor: Creature, isByGM: boolean): Promise<unknown> {
  return handling.add(async () => {
    // The dying rules queue their work during the same hook, and go first.
    await new Promise((resolve) => setTimeout(resolve));
    await enqueue(() => undefined);
    for (const change of documentAt(actor.uuid) ? pendingChangesOf(actor) : []) {
      const latest = fallRecordOf(actor)?.id;
      const step = change.chain ? change.id : latest === change.lastStep ? undefined : latest;
      await hitPointsChanged.run(actor, isByGM ? change : { ...change, by: undefined }, step);
      if (documentAt(actor.uuid)) await update(actor, deleting(`${pendingChangesFlag.path}.${change.id}`));
    }
  });
}

/** A rule that listens to `hitPointsChanging` retains this. */
export const hitPointTracking = new Subscription((on) => {
  const onStored = (actor: unknown, { userId }: DocumentEvent): unknown =>
    isCreature(actor) &&
    (game.users.activeGM?.id ?? userId) === game.user.id &&
    pendingChangesOf(actor).length > 0 &&
    handleChanges(actor, !!game.users.get(userId)?.isGM);
  on.retain(hitLinks);
  on.retain(typedHitPoints);
  on.hook("dnd5e.calculateDamage", changeCalculated);
  on(beforeDamageApplied, ({ options, updates }) => Object.assign(updates, calculated.get(options)?.make()));
  on(hitDieRolled, changeHitDie);
  on(restSteps.worked, changeRest);
  on(deathSaveCounting, ({ roll, details }) => roll.isCritical && waking.add(details.subject));
  // This goes before the dying rules, which read the new hit points.
  on.hook("preUpdateActor", changeEdited, { first: true });
  on(updated("Actor"), (actor, event) => pendingChangesFlag.isIn(event.changes) && onStored(actor, event));
  // A form that drops to 0 hit points reverts before its damage is handled. An unlinked one becomes a new token.
  on(formReverting, (form, carry) => {
    for (const change of pendingChangesOf(form))
      carry({ [`${pendingChangesFlag.path}.${change.id}`]: JSON.stringify(change) });
  });
  on(
    created("Token"),
    (token, event) =>
      pendingChangesFlag.get({ flags: read(token._source, "delta.flags") }) && onStored(token.actor, event),
  );
  on(gmTookOver, async () => {
    for (const actor of creaturesWith(pendingChangesFlag))
      if (currentFormOf(actor) === actor) await handleChanges(actor, false);
  });
});
