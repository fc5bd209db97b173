import type { On } from "../../core/rules/rule";
import { attackForDamage, attackWithId } from "../../dnd5e/attack-cards";
import { isCreature, type Activity, type Creature } from "../../dnd5e/documents";
import { attackOn } from "../../dnd5e/roll-cards";
import type { DamageRoll, ProcessConfig } from "../../dnd5e/rolls";
import { hitLinkFlag, hitLinks } from "../../game/combat/hits";
import { beforeDamage, damageRolled, damageSteps, type PendingDamage } from "../../game/events/damage-roll";
import { targetedTokens } from "../../game/grid/tokens";
import { addDialogOption, dialogOptions, isTicked } from "../../game/rolls/dialog-options";
import type { Given, Occasion, Trigger, TriggerContext } from "../vocabulary";
import { AfterRoll } from "./after-roll";
import { optionFor } from "./before-test";
import { Callbacks } from "./callbacks";
import { damageChanges, pendingDice, type DiceKind } from "./dice-changes";
import { postingCallbacks, whenPosting } from "./posting";

const givenFor = (kind: DiceKind): Given[] => [
  "event",
  "card",
  "target",
  "item",
  "attack",
  "damage",
  ...(kind === "damage" ? ["margin" as const] : []),
];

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

/** Finding the attack is only worth it for a rule that reads it. */
const readsAttack = ({ dependsOn }: TriggerContext): boolean => dependsOn("roll.margin") || dependsOn("attack.rules");

function attackFor({ actor, config, message }: PendingDamage, context: TriggerContext): Partial<Occasion> {
  if (!readsAttack(context)) return {};
  const attackCard = attackWithId(actor, hitLinkFlag.get(message.data)?.id) ?? attackForDamage(config);
  return { attackCard, attack: attackCard && attackOn(attackCard) };
}

/** Damage fires after the dialog, which decides whether it is critical. So does healing if the dialog has its checkbox. */
function listenBeforeDice(on: On, context: TriggerContext, kind: DiceKind, hasCheckbox = false): void {
  const { rule, fire, isMet, blockReasonFor } = context;
  const callbacks = new Callbacks();
  const configs = new WeakMap<object, ProcessConfig>();
  const occasionOf = (
    pending: PendingDamage,
    rolls: Parameters<typeof typesOf>[1],
    isCritical: boolean,
  ): Occasion | undefined => {
    const damage = { types: typesOf(kind, rolls), isCritical };
    if (!isCreature(pending.actor) || !damage.types.length) return undefined;
    return { ...occasionFor(pending.actor, kind, pending), damage, ...attackFor(pending, context) };
  };
  const fireFor: (...args: Parameters<typeof occasionOf>) => unknown = (pending, ...more) => {
    const { config, note, refuse } = pending;
    const occasion = (!hasCheckbox || isTicked(config, rule.id)) && occasionOf(pending, ...more);
    const roll = pendingDice(pending, kind);
    return occasion && fire({ ...occasion, note, refuse, roll, costKey: config, whenDone: callbacks.for(config) });
  };
  const offer = (pending: PendingDamage): void => {
    const occasions = [false, true].flatMap(
      (isCritical) => occasionOf(pending, pending.config.rolls, isCritical) ?? [],
    );
    if (occasions.some((occasion) => isMet(occasion) && !blockReasonFor(occasion)))
      addDialogOption(pending.config, optionFor(context));
  };
  on.retain(damageChanges);
  on.retain(postingCallbacks);
  if (readsAttack(context)) on.retain(hitLinks);
  if (hasCheckbox) {
    on.retain(dialogOptions);
    on(beforeDamage, offer);
  }
  if (kind === "healing" && !hasCheckbox) on(beforeDamage, (pending) => fireFor(pending, pending.config.rolls, false));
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
}

function before(kind: DiceKind): Trigger {
  const gives: Given[] = [...givenFor(kind), "roll", "dice", "stoppable"];
  return {
    id: `before-${kind}`,
    gives,
    listen: (on, context) => listenBeforeDice(on, context, kind),
    optional: { gives, listen: (on, context) => listenBeforeDice(on, context, kind, true) },
  };
}

const after = (kind: DiceKind): Trigger => ({
  id: `after-${kind}`,
  gives: [...givenFor(kind), kind === "damage" ? "amount" : "healing"],
  listen(on, context) {
    const afterRoll = new AfterRoll(context);
    // Only the roll's configuration has the attack mode.
    const pendings = new WeakMap<object, PendingDamage>();
    const occasionOf = (actor: Creature, activity: Activity | undefined, rolls: DamageRoll[]): Occasion => {
      const pending = pendings.get(rolls[0] ?? {});
      const amount = rolls.reduce((sum, roll) => sum + (typesOf(kind, [roll]).length ? roll.total : 0), 0);
      return {
        ...occasionFor(actor, kind, { activity, config: pending?.config ?? {} }),
        damage: { amount, types: typesOf(kind, rolls), isCritical: rolls.some((roll) => roll.isCritical) },
        healing: kind === "healing" ? { amount } : undefined,
        ...(pending && attackFor(pending, context)),
        isSecret: !!rolls[0]?.parent?.whisper.length,
      };
    };
    if (readsAttack(context)) on.retain(hitLinks);
    on.retain(postingCallbacks);
    on(damageSteps.adjust, (pending) => {
      const { actor, activity, parts, message } = pending;
      const rolls = parts.map(({ roll }) => roll);
      const [first] = rolls;
      if (!isCreature(actor) || !first || !typesOf(kind, rolls).length) return;
      pendings.set(first, pending);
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
