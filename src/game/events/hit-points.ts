// These events are emitted on the client that applies damage or healing, or spends a hit die.
import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { Actor5e, Message5e } from "../../dnd5e/documents";
import type { DamageOptions } from "../../dnd5e/hooks";
import { damageCardOf } from "../../dnd5e/roll-cards";
import { rollerOf, type DamageRoll, type MessageConfig, type ProcessConfig, type RollMethod } from "../../dnd5e/rolls";
import { wrap } from "../../dnd5e/wrap";
import type { Changes } from "../../foundry/module";
import type { WithNotes } from "./activities";
import { actorEvent } from "./hooks";
import { emitStoppable, type Stoppable } from "./refusals";

export interface DamageApplication {
  actor: Actor5e;
  options: DamageOptions;
  card: Message5e | undefined;
}

/** The amount is after resistances and before temporary hit points. Healing is negative. */
export type AppliedDamage = DamageApplication & { amount: number };

const actorOf = ({ actor }: { actor: Actor5e }): Actor5e => actor;

/** Emitted before resistances, and also for every preview in the damage tray. Only change `damages` here. */
export const damageCalculating = actorEvent("dnd5e.preCalculateDamage", (actor, damages, options) => ({
  actor,
  damages,
  options,
  card: damageCardOf(options),
}));

/** `updates` is what dnd5e is about to store, by dotted keys. */
export const beforeDamageApplied: GameEvent<[damage: AppliedDamage & Stoppable & { updates: Changes }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preApplyDamage", (actor, amount, updates, options) =>
      emitStoppable(beforeDamageApplied, { actor }, (_rule, stoppable) => [
        { ...stoppable, actor, amount, updates, options, card: damageCardOf(options) },
      ]),
    ),
  ),
  actorOf,
);

export const damageApplied = actorEvent("dnd5e.applyDamage", (actor, amount, options) => ({
  actor,
  amount,
  options,
  card: damageCardOf(options),
}));

/** Emitted for any loss of hit points, including a typed one. A creature at 0 has none to lose. */
export const hitPointsLost: GameEvent<[actor: Actor5e]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.damageActor", (actor, _lost, _changes, userId) => {
      if (userId === game.user.id) hitPointsLost.emit(actor);
    }),
  ),
  (actor) => actor,
);

/** A listener can change the roll, or refuse it. */
export const beforeHitDie: GameEvent<[roll: WithNotes & Stoppable & { actor: Actor5e; config: ProcessConfig }]> =
  new GameEvent(
    new Subscription((on) =>
      on.hook("dnd5e.preRollHitDie", (config, dialog, message: MessageConfig) => {
        const actor = rollerOf(config);
        if (!actor) return true;
        // dnd5e has added the first roll and its own hook names to the configuration, and a retry would add them again.
        const hookNames = config.hookNames.filter((name) => name && name !== "hitDie");
        const original = foundry.utils.deepClone({
          config: { ...config, hookNames, rolls: config.rolls.slice(1) },
          dialog,
          message,
        });
        const retry = (): unknown => actor.rollHitDie(original.config, original.dialog, original.message);
        return emitStoppable(beforeHitDie, { actor, retry, action: () => ["hitDie"] }, (rule, stoppable) => [
          { ...stoppable, actor, config, message, note: (text) => addNote(message, { rule, text }) },
        ]);
      }),
    ),
    actorOf,
  );

/** Emitted after the die is rolled. `updates` is what dnd5e is about to store on the actor. */
export const hitDieRolled = actorEvent("dnd5e.rollHitDie", (rolls, { subject, updates }) => ({
  actor: subject,
  rolls,
  updates: updates.actor,
}));

/** The rules' work after each creature's latest hit die. */
const afterHitDie = new WeakMap<Actor5e, Promise<void>>();

/** Runs once the die is spent and the hit points are stored. The creature's next die waits for its listeners. */
export const hitDieSpent: GameEvent<[spent: { actor: Actor5e; rolls: Roll[]; card: Message5e | undefined }]> =
  new GameEvent(
    new Subscription((on) =>
      on.hook("dnd5e.postRollHitDie", (rolls, { subject: actor }) => {
        afterHitDie.set(actor, hitDieSpent.run({ actor, rolls, card: (rolls[0] as DamageRoll | undefined)?.parent }));
      }),
    ),
    actorOf,
  );

/** A rest can spend hit dice one after another, and each must see what the rules made of the last. Call this at `init`. */
export function waitAfterHitDice(): void {
  wrap<Actor5e, RollMethod<Roll>>("CONFIG.Actor.documentClass.prototype.rollHitDie", async function (wrapped, ...args) {
    const rolls = await wrapped(...args);
    await afterHitDie.get(this);
    return rolls;
  });
}
