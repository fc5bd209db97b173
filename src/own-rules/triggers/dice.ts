// Before and after damage, healing and a hit die.
import { isCreature, type Activity, type Creature } from "../../dnd5e/documents";
import type { DamageRoll, ProcessConfig } from "../../dnd5e/rolls";
import { beforeDamage, damageRolled, damageSteps, type DamageAsked } from "../../game/events/damage-roll";
import { beforeHitDie, hitDieSpent } from "../../game/events/hit-points";
import { targetedTokens } from "../../game/grid/tokens";
import type { Given, Occasion, Trigger } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { Callbacks } from "./callbacks";
import { damageChanges, hitDieChanges, pendingDice, type DiceKind } from "./pending-dice";
import { postings, whenPosting } from "./posting";

const GIVEN_AFTER: Given[] = ["event", "card", "target", "item", "attack", "damage"];
const GIVEN_BEFORE: Given[] = [...GIVEN_AFTER, "roll", "dice", "stoppable"];

const typesOf = (kind: DiceKind, rolls: { options?: { type?: string; types?: string[] } }[]): string[] =>
  rolls
    .map(({ options }) => options?.type ?? options?.types?.[0] ?? "")
    .filter((type) => type in CONFIG.DND5E.healingTypes === (kind === "healing"));

const about = (
  actor: Creature,
  kind: DiceKind,
  { activity, config }: Pick<DamageAsked, "activity"> & { config: Partial<ProcessConfig> },
): Occasion => ({
  actor,
  activity,
  item: activity?.item,
  targets: targetedTokens(),
  test: { kind, config },
});

/** Damage waits for the dialog, which says whether it is critical. Healing is settled before it. */
const before = (kind: DiceKind): Trigger => ({
  id: `before-${kind}`,
  gives: GIVEN_BEFORE,
  listen(on, { fire }) {
    const callbacks = new Callbacks();
    const configs = new WeakMap<object, ProcessConfig>();
    const tell = (
      asked: DamageAsked,
      rolls: Parameters<typeof typesOf>[1],
      isCritical: boolean,
    ): Promise<void> | undefined => {
      const { actor, config, note, refuse } = asked;
      const damage = { types: typesOf(kind, rolls), isCritical };
      if (!isCreature(actor) || !damage.types.length) return undefined;
      const roll = pendingDice(asked, kind);
      return fire({
        ...about(actor, kind, asked),
        damage,
        note,
        refuse,
        roll,
        costKey: config,
        whenDone: callbacks.for(config),
      });
    };
    on.retain(damageChanges);
    on.retain(postings);
    if (kind === "healing") on(beforeDamage, (asked) => tell(asked, asked.config.rolls, false));
    else
      on(damageSteps.replace, (pending) =>
        tell(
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
  listen(on, listening) {
    const afterRoll = new AfterRoll(listening);
    // Only the configuration says how a weapon was wielded.
    const configs = new WeakMap<object, ProcessConfig>();
    const occasionOf = (actor: Creature, activity: Activity | undefined, rolls: DamageRoll[]): Occasion => ({
      ...about(actor, kind, { activity, config: configs.get(rolls[0] ?? {}) ?? {} }),
      damage: { types: typesOf(kind, rolls), isCritical: rolls.some((roll) => roll.isCritical) },
      isSecret: !!rolls[0]?.parent?.whisper.length,
    });
    on.retain(postings);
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

const beforeHitDice: Trigger = {
  id: "before-hit-die",
  gives: ["event", "card", "roll", "stoppable", "dice"],
  listen(on, { fire }) {
    const callbacks = new Callbacks();
    on.retain(hitDieChanges);
    on(beforeHitDie, (asked) => {
      const { actor, config, note, refuse } = asked;
      if (!isCreature(actor)) return undefined;
      callbacks.forget(actor);
      return fire({
        actor,
        note,
        refuse,
        roll: pendingDice(asked, "healing"),
        costKey: config,
        whenDone: callbacks.for(actor),
      });
    });
    on(hitDieSpent, ({ actor }) => callbacks.run(actor));
  },
};

const afterHitDice: Trigger = {
  id: "after-hit-die",
  gives: ["event"],
  listen: (on, { fire }) => on(hitDieSpent, ({ actor }) => (isCreature(actor) ? fire({ actor }) : undefined)),
};

export const DICE_TRIGGERS = [
  before("damage"),
  after("damage"),
  before("healing"),
  after("healing"),
  beforeHitDice,
  afterHitDice,
];
