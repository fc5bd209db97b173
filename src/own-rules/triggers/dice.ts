import { type Activity, type Creature, isCreature } from "../../dnd5e/documents";
import type { DamageRoll, ProcessConfig } from "../../dnd5e/rolls";
import { beforeDamage, damageRolled, damageSteps, type PendingDamage } from "../../game/events/damage-roll";
import { targetedTokens } from "../../game/grid/tokens";
import type { Given, Occasion, Trigger } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { Callbacks } from "./callbacks";
import { damageChanges, type DiceKind, pendingDice } from "./dice-changes";
import { postingCallbacks, whenPosting } from "./posting";

const GIVEN_AFTER: Given[] = ["event", "card", "target", "item", "attack", "damage"];
const GIVEN_BEFORE: Given[] = [...GIVEN_AFTER, "roll", "dice", "stoppable"];

const typesOf = (kind: DiceKind, rolls: { options?: { type?: string; types?: string[] } }[]): string[] =>
  rolls
    .map(({ options }) => options?.type ?? options?.types?.[0] ?? "")
    .filter((type) => type in CONFIG.DND5E.healingTypes === (kind === "healing"));

const occasionFor = (
  actor: Creature,
  kind: DiceKind,
  { activity, config }: Pick<PendingDamage, "activity"> & { config: Partial<ProcessConfig> },
): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  targets: targetedTokens(),
  test: { kind, config },
});

/** Damage fires after the dialog, which decides whether it is critical. Healing fires before the dialog. */
const before = (kind: DiceKind): Trigger => ({
  id: `before-${kind}`,
  gives: GIVEN_BEFORE,
  listen(on, { fire }) {
    const callbacks = new Callbacks();
    const configs = new WeakMap<object, ProcessConfig>();
    const fireFor = (
      pending: PendingDamage,
      rolls: Parameters<typeof typesOf>[1],
      isCritical: boolean,
    ): Promise<void> | undefined => {
      const { actor, config, note, refuse } = pending;
      const damage = { types: typesOf(kind, rolls), isCritical };
      if (!isCreature(actor) || !damage.types.length) return undefined;
      const roll = pendingDice(pending, kind);
      return fire({
        ...occasionFor(actor, kind, pending),
        damage,
        note,
        refuse,
        roll,
        costKey: config,
        whenDone: callbacks.for(config),
      });
    };
    on.retain(damageChanges);
    on.retain(postingCallbacks);
    if (kind === "healing") on(beforeDamage, (pending) => fireFor(pending, pending.config.rolls, false));
    else
      on(damageSteps.replace, (pending) =>
        fireFor(
          pending,
          pending.parts.map(({ roll }) => roll),
          pending.critical,
        ),
      );
    on(damageSteps.adjust, ({ parts: [first], config, message }) => {
      if (first) configs.set(first.roll, config);
      callbacks.storeOn(config, message);
    });
    on(damageRolled, ({ rolls: [first], card }) => first && callbacks.run(configs.get(first) ?? {}, card));
  },
});

const after = (kind: DiceKind): Trigger => ({
  id: `after-${kind}`,
  gives: GIVEN_AFTER,
  listen(on, context) {
    const afterRoll = new AfterRoll(context);
    // Only the roll's configuration has the attack mode.
    const configs = new WeakMap<object, ProcessConfig>();
    const occasionOf = (actor: Creature, activity: Activity | undefined, rolls: DamageRoll[]): Occasion => ({
      ...occasionFor(actor, kind, { activity, config: configs.get(rolls[0] ?? {}) ?? {} }),
      damage: { types: typesOf(kind, rolls), isCritical: rolls.some((roll) => roll.isCritical) },
      isSecret: !!rolls[0]?.parent?.whisper.length,
    });
    on.retain(postingCallbacks);
    on(damageSteps.adjust, ({ actor, activity, parts, config, message }) => {
      const rolls = parts.map(({ roll }) => roll);
      const [first] = rolls;
      if (!isCreature(actor) || !first || !typesOf(kind, rolls).length) return;
      configs.set(first, config);
      whenPosting(message, (card) => afterRoll.posting(first, card, occasionOf(actor, activity, rolls)));
    });
    on(damageRolled, async ({ actor, activity, rolls, card }) => {
      const [first] = rolls;
      if (isCreature(actor) && first && typesOf(kind, rolls).length)
        await afterRoll.rolled(first, card, () => occasionOf(actor, activity, rolls));
    });
  },
});

export const DICE_TRIGGERS = [before("damage"), after("damage"), before("healing"), after("healing")];
