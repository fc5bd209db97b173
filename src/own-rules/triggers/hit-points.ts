// Triggers for damage and healing that a creature takes. The target is whoever dealt it.
import { enqueue } from "../../core/requests";
import { attackWithId } from "../../dnd5e/attack-cards";
import { hasFormHitPoints } from "../../dnd5e/death";
import { isCreature, type Actor5e, type Creature, type Message5e } from "../../dnd5e/documents";
import { itemOfCard } from "../../dnd5e/messages";
import { attackOn } from "../../dnd5e/roll-cards";
import { currentFormAt, isSameCreature } from "../../dnd5e/transformation";
import { hitPointsChanged, hitPointsChanging, type HitPointChange } from "../../game/combat/hit-point-changes";
import { hitPointTracking } from "../../game/combat/hit-point-tracking";
import { hitLinkFlag, weaponDamageOfRider } from "../../game/combat/hits";
import { fallFlag, fallOf, fallRecordOf } from "../../game/dying/record";
import { updated } from "../../game/events/documents";
import { tokenOf } from "../../game/grid/tokens";
import { reportOccasion } from "../applying";
import { reportSchema, type TriggerReport } from "../reports";
import { fireForBlow, revokeStep } from "../steps";
import type { Given, Occasion, Trigger } from "../vocabulary";

type Amounts = Pick<HitPointChange, "amount" | "types" | "isCritical">;

/** A rider counts as part of its weapon's damage. A card only counts if its author owns its creature. */
function cardOfChange({ card: id }: HitPointChange): Message5e | undefined {
  const own = game.messages.get(id ?? "");
  const card = weaponDamageOfRider(own) ?? own;
  return card?.author && card.getAssociatedActor()?.testUserPermission(card.author, "OWNER") ? card : undefined;
}

const causerOf = (change: HitPointChange): Actor5e | undefined =>
  cardOfChange(change)?.getAssociatedActor() ?? currentFormAt(change.by);

function occasionOf(
  actor: Creature,
  change: HitPointChange,
  { amount, types, isCritical }: Amounts = change,
): Occasion {
  const [card, causer] = [cardOfChange(change), causerOf(change)];
  const attackCard = attackWithId(causer, hitLinkFlag.get(card)?.id);
  const attack = attackCard && attackOn(attackCard);
  return {
    actor,
    attack,
    attackCard,
    defender: actor,
    targets: [tokenOf(causer) ?? []].flat(),
    item: itemOfCard(card),
    activity: card?.getAssociatedActivity(),
    test: { kind: change.kind, config: { attackMode: attack?.options.attackMode } },
    isSecret: !!card?.whisper.length,
    chain: change.chain,
    ...(change.kind === "damage"
      ? { damage: { amount, types, isCritical } }
      : { healing: { amount, source: change.source } }),
  };
}

const GIVEN: Record<HitPointChange["kind"], Given[]> = {
  damage: ["event", "target", "item", "attack", "damage", "amount", "margin"],
  healing: ["event", "target", "item", "healing"],
};

/** Returns what one rule did to one part of a blow. */
function adjustedBy(rule: string, { kind, rules, earlier, room }: HitPointChange): TriggerReport["adjusted"] {
  const [now, before] = [rules, earlier?.rules].map((list) => list?.find((each) => each.rule === rule));
  const dealt = earlier?.amount ?? 0;
  if (!now) return undefined;
  const to = Math.max(0, now.to - (before?.to ?? dealt));
  const from = Math.max(0, now.from - (before?.from ?? dealt));
  const saved = Math.min(from, room) - Math.min(to, room);
  return from === to ? undefined : { kind, from, to, undoBy: kind === "damage" ? saved : -saved };
}

/** This also fires for each preview, so the rule's report is stored with the change and sent once that is made. */
const before = (id: string, kind: HitPointChange["kind"], incoming: Given): Trigger => ({
  id,
  gives: [...GIVEN[kind], incoming],
  isGMOnly: true,
  listen(on, { rule, fire }) {
    on(hitPointsChanging, ({ actor, change, keep, adjust, whenMade }) => {
      if (change.kind !== kind || !rule.appliesTo(actor)) return;
      keep();
      adjust(() => {
        const from = change.amount;
        const isContinued = change.earlier?.rules.some((each) => each.rule === rule.id);
        const whenDone: Occasion["whenDone"] = (_work, report) => {
          change.rules.push({ from, rule: rule.id, to: change.amount });
          change.data.push(isContinued ? { ...report, branch: undefined } : report);
        };
        const setAmount = (amount: number): void => void (change.amount = amount);
        void fire({
          ...occasionOf(actor, change),
          isContinued,
          setAmount,
          whenDone,
          whenChosen: whenMade,
          costKey: change,
          step: change.id,
        });
      });
    });
    on(hitPointsChanged, async (actor, change, follows) => {
      const reports = change.kind === kind ? change.data.filter((each) => reportSchema.isValid(each)) : [];
      for (const report of reports.filter((each) => each.rule === rule.id)) {
        // The creature's owner wrote the report, so it must not name other creatures.
        const targets = occasionOf(actor, change).targets?.map(({ uuid }) => uuid) ?? [];
        await reportOccasion({ ...report, targets, follows, actor: actor.uuid, adjusted: adjustedBy(rule.id, change) });
      }
    });
  },
});

const after = (id: string, kind: HitPointChange["kind"]): Trigger => ({
  id,
  gives: GIVEN[kind],
  isGMOnly: true,
  listen(on, context) {
    const { rule } = context;
    on(hitPointsChanging, ({ actor, change, keep }) => change.kind === kind && rule.appliesTo(actor) && keep());
    on(hitPointsChanged, (actor, change, follows) => {
      const { earlier, amount, room, blow } = change;
      const isTaken = amount > (earlier?.amount ?? 0) && (kind === "damage" || room > 0);
      if (change.kind !== kind || !isTaken || fallOf(actor).phase === "dead") return undefined;
      // Healing counts as far as it fits.
      const taken = kind === "healing" ? { ...change, amount: Math.min(amount, room) } : change;
      const occasion = { ...occasionOf(actor, change, taken), follows, step: `${blow} taken` };
      return fireForBlow(context, occasion, earlier && occasionOf(actor, change, earlier));
    });
  },
});

const fells: Trigger = {
  id: "fells",
  gives: GIVEN.damage,
  isGMOnly: true,
  listen(on, { rule, fire }) {
    on(hitPointsChanging, ({ change, keep }) => change.kind === "damage" && rule.appliesTo(causerOf(change)) && keep());
    on(hitPointsChanged, (victim, change, follows) => {
      const actor = causerOf(change);
      const isFelled = change.kind === "damage" && change.room > 0 && victim.system.attributes.hp.value <= 0;
      if (!isFelled || !isCreature(actor) || isSameCreature(actor, victim) || hasFormHitPoints(victim))
        return undefined;
      const targets = [tokenOf(victim) ?? []].flat();
      return fire({ ...occasionOf(victim, change), actor, targets, follows, step: `${follows ?? change.blow} felled` });
    });
    // Relentless Endurance means that the creature never dropped.
    on(updated("Actor"), (victim, { changes }) => {
      const record = game.user.isActiveGM && isCreature(victim) && fallFlag.isIn(changes) && fallRecordOf(victim);
      return record && record.cause === "endure" && enqueue(() => revokeStep(rule.id, `${record.fellIn} felled`));
    });
  },
};

export const HIT_POINT_TRIGGERS = [
  before("before-taking-damage", "damage", "incoming"),
  after("takes-damage", "damage"),
  before("before-being-healed", "healing", "incoming-healing"),
  after("is-healed", "healing"),
  fells,
].map((trigger): Trigger => ({
  ...trigger,
  listen(on, context) {
    on.retain(hitPointTracking);
    trigger.listen(on, context);
  },
}));
