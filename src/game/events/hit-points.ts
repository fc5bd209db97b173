// Damage and healing being applied, and hit dice being spent, on the client that does it.
import { addNote } from "../../core/cards/notes";
import { GameEvent, Subscription } from "../../core/events";
import type { Actor5e, Damage, Message5e } from "../../dnd5e/documents";
import type { DamageOptions } from "../../dnd5e/hooks";
import { cardBehind } from "../../dnd5e/roll-cards";
import { rollerOf, type MessageConfig, type ProcessConfig } from "../../dnd5e/rolls";
import type { Changes } from "../../foundry/module";
import type { Noted } from "./activities";
import { emitStoppable, type Stoppable } from "./refusals";

export interface Applying {
  actor: Actor5e;
  options: DamageOptions;
  /** The card with the roll, if it is applied from one. */
  card: Message5e | undefined;
}

/** After resistances, before temporary hit points. Healing is negative. */
export type Applied = Applying & { amount: number };

const actorOf = ({ actor }: { actor: Actor5e }): Actor5e => actor;

/** Before resistances. It also comes for every preview of the damage tray, so change only `damages`. */
export const damageCalculating: GameEvent<[damage: Applying & { damages: Damage[] }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preCalculateDamage", (actor, damages, options) => {
      damageCalculating.emit({ actor, damages, options, card: cardBehind(options) });
    }),
  ),
  actorOf,
);

/** `updates` is what the system is about to store, by dotted keys. */
export const beforeDamageApplied: GameEvent<[damage: Applied & Stoppable & { updates: Changes }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.preApplyDamage", (actor, amount, updates, options) =>
      emitStoppable(beforeDamageApplied, { actor }, (_rule, stoppable) => [
        { ...stoppable, actor, amount, updates, options, card: cardBehind(options) },
      ]),
    ),
  ),
  actorOf,
);

export const damageApplied: GameEvent<[damage: Applied]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.applyDamage", (actor, amount, options) => {
      damageApplied.emit({ actor, amount, options, card: cardBehind(options) });
    }),
  ),
  actorOf,
);

/** By any route, typing included. Not at 0 hit points, where there are none to lose. */
export const hitPointsLost: GameEvent<[actor: Actor5e]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.damageActor", (actor, _lost, _changes, userId) => {
      if (userId === game.user.id) hitPointsLost.emit(actor);
    }),
  ),
  (actor) => actor,
);

export const beforeHitDie: GameEvent<[roll: Noted & Stoppable & { actor: Actor5e; config: ProcessConfig }]> =
  new GameEvent(
    new Subscription((on) =>
      on.hook("dnd5e.preRollHitDie", (config, dialog, message: MessageConfig) => {
        const actor = rollerOf(config);
        if (!actor) return true;
        // The system adds the first roll and its own hook names to the caller's configuration, and will add them again.
        const hookNames = config.hookNames.filter((name) => name && name !== "hitDie");
        const asked = foundry.utils.deepClone({
          config: { ...config, hookNames, rolls: config.rolls.slice(1) },
          dialog,
          message,
        });
        const again = (): unknown => actor.rollHitDie(asked.config, asked.dialog, asked.message);
        return emitStoppable(beforeHitDie, { actor, again, action: () => ["hitDie"] }, (rule, stoppable) => [
          { ...stoppable, actor, config, message, note: (text) => addNote(message, { rule, text }) },
        ]);
      }),
    ),
    actorOf,
  );

/** The die has fallen. `updates` is what the system is about to store on the actor. */
export const hitDieRolled: GameEvent<[roll: { actor: Actor5e; rolls: Roll[]; updates: Changes }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.rollHitDie", (rolls, { subject, updates }) => {
      hitDieRolled.emit({ actor: subject, rolls, updates: updates.actor });
    }),
  ),
  actorOf,
);

export const hitDieSpent: GameEvent<[roll: { actor: Actor5e; rolls: Roll[] }]> = new GameEvent(
  new Subscription((on) =>
    on.hook("dnd5e.postRollHitDie", (rolls, { subject }) => hitDieSpent.emit({ actor: subject, rolls })),
  ),
  actorOf,
);
