// Before and after damage, healing and a hit die.
import { isCreature, type Creature } from "../../dnd5e/documents";
import type { ProcessConfig } from "../../dnd5e/rolls";
import { signedFormula } from "../../foundry/formula";
import { t } from "../../foundry/text";
import { beforeDamage, damageRolled, damageSteps } from "../../play/moments/damage-roll";
import type { DamageAsked, DamageInProgress } from "../../play/moments/damage-roll";
import { beforeHitDie, hitDieSpent } from "../../play/moments/hit-points";
import { targetedTokens } from "../../play/space";
import type { Given, Occasion, Trigger } from "../vocabulary";
import { pendingDamage, pendingDice, pendingHealing } from "./pending-dice";
import { afterRoll, Sequels } from "./sequels";

type Kind = "damage" | "healing";

const GIVEN_AFTER: Given[] = ["event", "card", "target", "item", "attack", "damage"];
const GIVEN_BEFORE: Given[] = [...GIVEN_AFTER, "roll", "dice", "stoppable"];

const typesOf = (kind: Kind, rolls: { options?: { type?: string; types?: string[] } }[]): string[] =>
  rolls
    .map(({ options }) => options?.type ?? options?.types?.[0] ?? "")
    .filter((type) => type in CONFIG.DND5E.healingTypes === (kind === "healing"));

const about = (actor: Creature, kind: Kind, { activity, config, note, refuse }: DamageAsked): Occasion => ({
  actor,
  activity,
  note,
  refuse,
  item: activity?.item,
  targets: targetedTokens(),
  test: { kind, config },
});

const beforeDamageRoll: Trigger = {
  id: "before-damage",
  gives: GIVEN_BEFORE,
  listen(on, { fire }) {
    const sequels = new Sequels();
    // After the dialog, which says whether it is critical, and ahead of the critical, which then counts added dice.
    on(damageSteps.replace, (pending) => {
      const { actor, parts, critical } = pending;
      const types = typesOf(
        "damage",
        parts.map(({ roll }) => roll),
      );
      if (!isCreature(actor) || !types.length || !parts[0]) return undefined;
      const damage = { types, isCritical: critical };
      const whenDone = sequels.for(parts[0].roll);
      return fire({ ...about(actor, "damage", pending), damage, whenDone, roll: pendingDamage(pending) });
    });
    on(damageRolled, ({ rolls: [first], card }) => first && sequels.run(first, card));
  },
};

const beforeHealing: Trigger = {
  id: "before-healing",
  gives: GIVEN_BEFORE,
  listen(on, { fire }) {
    const changes = new Sequels<[DamageInProgress]>();
    const sequels = new Sequels();
    on(beforeDamage, (asked) => {
      const { actor, config } = asked;
      const types = typesOf("healing", config.rolls);
      if (!isCreature(actor) || !types.length) return undefined;
      const later = changes.for(config);
      const whenDone: Occasion["whenDone"] = (work) =>
        later(({ parts: [first] }) => first && sequels.for(first.roll)(work));
      const damage = { types, isCritical: false };
      return fire({ ...about(actor, "healing", asked), damage, whenDone, roll: pendingHealing(asked, later) });
    });
    on(damageSteps.fix, (healing) => changes.run(healing.config, healing));
    on(damageRolled, ({ rolls: [first], card }) => first && sequels.run(first, card));
  },
};

const after = (kind: Kind): Trigger => ({
  id: `after-${kind}`,
  gives: GIVEN_AFTER,
  listen(on, { rule, fire }) {
    // Only the configuration says how a weapon was wielded.
    const configs = new WeakMap<object, ProcessConfig>();
    on(damageSteps.replace, ({ parts: [first], config }) => first && configs.set(first.roll, config));
    on(damageRolled, ({ actor, activity, rolls, card }) => {
      const [first] = rolls;
      const types = typesOf(kind, rolls);
      if (!isCreature(actor) || !types.length || !first) return undefined;
      return fire({
        ...afterRoll(rule.id, card),
        actor,
        activity,
        test: { kind, config: configs.get(first) ?? {} },
        damage: { types, isCritical: rolls.some((roll) => roll.isCritical) },
        isSecret: !!first.parent?.whisper.length,
        item: activity?.item,
        targets: targetedTokens(),
      });
    });
  },
});

const beforeHitDice: Trigger = {
  id: "before-hit-die",
  gives: ["event", "card", "roll", "stoppable", "dice"],
  listen(on, { fire }) {
    const sequels = new Sequels();
    on(
      beforeHitDie,
      ({
        actor,
        config: {
          rolls: [first],
        },
        note,
        refuse,
      }) => {
        if (!isCreature(actor) || !first) return undefined;
        const data = actor.getRollData();
        const filled = (formula: string): string => Roll.replaceFormulaData(formula, data, { missing: "0" });
        const rewrite = (change: (formula: string) => string): void => {
          first.parts = first.parts?.map((formula) => change(filled(formula)));
        };
        const add = (formula: string, reason: string): void => {
          first.parts = [...(first.parts ?? []), filled(formula)];
          note(t("d20.bonus", { reason, bonus: signedFormula(formula, data) }));
        };
        sequels.forget(actor);
        return fire({
          actor,
          note,
          refuse,
          roll: { ...pendingDice(rewrite, note), add },
          whenDone: sequels.for(actor),
        });
      },
    );
    on(hitDieSpent, ({ actor }) => sequels.run(actor));
  },
};

const afterHitDice: Trigger = {
  id: "after-hit-die",
  gives: ["event"],
  listen: (on, { fire }) => on(hitDieSpent, ({ actor }) => (isCreature(actor) ? fire({ actor }) : undefined)),
};

export const DICE_TRIGGERS = [
  beforeDamageRoll,
  after("damage"),
  beforeHealing,
  after("healing"),
  beforeHitDice,
  afterHitDice,
];
