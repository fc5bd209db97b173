// Ends timed effects when they expire, and applies those that dnd5e cannot apply itself.
import { planAnnouncement } from "../core/cards/announcement";
import { Consequence } from "../core/consequences/consequence";
import { isUndoInProgress, undoBlockReason } from "../core/consequences/reversing";
import { GameEvent, Subscription } from "../core/events";
import { enqueue } from "../core/requests";
import { isOn, type On } from "../core/rules/rule";
import { targetsWhere } from "../dnd5e/creatures";
import {
  type Actor5e,
  type Creature,
  isCharacter,
  isCreature,
  isTarget,
  type Message5e,
  type Target,
} from "../dnd5e/documents";
import { type Effect5e, isConcentration, sourceItemOf } from "../dnd5e/effects";
import { defaultRestMinutes, restTypeOn } from "../dnd5e/rests";
import { addStatChange } from "../dnd5e/stats";
import { currentFormOf, uniqueCreatures } from "../dnd5e/transformation";
import { type Combat5e, type Combatant5e, turnsOfRound } from "../foundry/combat";
import { t } from "../foundry/text";
import { timedEffectEdits } from "../game/actions/timed-effect-edits";
import {
  dueRoundFlag,
  EFFECT_ENDINGS,
  endTimedEffect,
  type TimedEffect,
  timedEffectsOf,
  timedEffectsOn,
  timedFlag,
} from "../game/actions/timed-effects";
import { combatLeft, inCombat, type LeftCombat } from "../game/combat/combats";
import { isDue, turnEnded, turnStarted } from "../game/combat/turns";
import { nameAndAudienceOf } from "../game/creatures/names";
import { cardAbandoned, creatureOfUnfinished, finishCard, unfinishedFlag } from "../game/events/abandoned-cards";
import { beforeD20, type D20Kind, type D20Test } from "../game/events/d20";
import { beforeCreate, deleted, type DocumentEvent } from "../game/events/documents";
import { initiativeBuilding } from "../game/events/initiative";
import { statsGathered } from "../game/events/preparation";
import { isLongRest, restSteps } from "../game/events/rests";
import { timePassed } from "../game/events/world";
import type { Period } from "./format";
import { blockReasonToRefund } from "./refunds";
import { pendingInitiative } from "./triggers/pending-initiative";

export const TESTS = {
  attack: ["attack"],
  check: ["check", "skill", "tool"],
  save: ["save", "concentration", "death"],
};

/** Outside combat, an effect that lasts for a turn ends once this much world time passes at once. */
const LONGEST_TURN_SECONDS = 60;

const actorsWithTimedEffects = (): Target[] =>
  uniqueCreatures(targetsWhere(({ effects }) => effects?.some((effect) => timedFlag.get(effect))));

type Ends = (timed: TimedEffect) => boolean;

async function end(actor: Target, ends: Ends): Promise<void> {
  for (const timed of actor.isOwner ? timedEffectsOf(actor).filter(ends) : []) {
    const consequence = new Consequence(timed.rule);
    const { name, whisper } = nameAndAudienceOf(currentFormOf(actor));
    const levels = endTimedEffect(consequence, actor, timed);
    if (levels) planAnnouncement(consequence, t("own.done.recovers", { name, levels }), { whisper });
    await consequence.commit();
  }
}

function endWhere(actor: Actor5e | null, ends: Ends): Promise<void> | undefined {
  return isTarget(actor) && timedEffectsOf(actor).length ? enqueue(() => end(actor, ends)) : undefined;
}

const endAt = (actor: Actor5e | null, ...ends: string[]): Promise<void> | undefined =>
  endWhere(actor, ({ until }) => ends.includes(until));

const endWithTurn = ({ actor }: Combatant5e, round: number, ending: string): Promise<void> | undefined =>
  endWhere(actor, ({ until, effect }) => until === ending && isDue(dueRoundFlag.get(effect), round));

const upTo = (last: (typeof EFFECT_ENDINGS)[number]): string[] =>
  EFFECT_ENDINGS.slice(0, EFFECT_ENDINGS.indexOf(last) + 1);

/** A rest ends a spell that is no longer than the rest, even if nobody moves the clock. */
function endsWithRest(type: string): Ends {
  const endings = upTo(isLongRest({ type }) ? "long-rest" : type === "short" ? "short-rest" : "fight-end");
  return ({ until, spell }) => endings.includes(until) || (spell?.seconds ?? Infinity) <= defaultRestMinutes(type) * 60;
}

const finishRest = (actor: Actor5e, type: string, card: Message5e | undefined): Promise<void> =>
  finishCard(card, async () => {
    await endWhere(actor, endsWithRest(type));
    if (!isCreature(actor)) return;
    const period = isLongRest({ type }) ? "long-rest" : type === "short" && "short-rest";
    if (period) await afterExpiry.periodEnded.run(actor, period, isCharacter(actor) && actor.hasPlayerOwner);
    await afterExpiry.rested.run(actor, type, card);
  });

async function startTurn(combatant: Combatant5e, round: number): Promise<void> {
  const { actor, parent: combat } = combatant;
  await endWithTurn(combatant, round, "next-turn");
  if (isCreature(actor)) await afterExpiry.periodEnded.run(actor, "turn", true);
  const takesTurn = (each: Combatant5e): boolean =>
    each === combatant || !(each.isDefeated && combat?.settings.skipDefeated);
  if (combat && afterExpiry.roundStarted.hasListeners && turnsOfRound(combat, round).find(takesTurn) === combatant)
    await afterExpiry.roundStarted.run(combat, round);
  await afterExpiry.turnStarted.run(combatant, round);
}

/** A rule for the end of a fight can still read the counters that the fight resets. */
async function leaveCombat(actor: Actor5e, combat: LeftCombat | undefined): Promise<void> {
  await endAt(actor, ...upTo("fight-end"));
  if (!combat || !isCreature(actor)) return;
  await afterExpiry.fightEnded.run(actor, combat.id);
  await afterExpiry.periodEnded.run(actor, "fight", combat.isLast && !game.combats.has(combat.id));
}

/** Removing a spell's own effect, as dispelling it does, ends what lasts while the spell does. */
function endWithSpell(effect: Effect5e, { isMine }: DocumentEvent): Promise<void> | undefined {
  const identifier = isMine && !isUndoInProgress() && !isConcentration(effect) && sourceItemOf(effect)?.identifier;
  return identifier && isTarget(effect.parent)
    ? endWhere(effect.parent, ({ spell }) => spell?.identifier === identifier)
    : undefined;
}

/** Every rule that can give a timed effect retains this. */
export const expiry: Subscription = new Subscription((on) => {
  on.retain(timedEffectEdits);
  on(undoBlockReason.event, blockReasonToRefund);
  on(turnEnded, async (combatant, round) => {
    await endWithTurn(combatant, round, "turn-end");
    await afterExpiry.turnEnded.run(combatant, round);
  });
  on(turnStarted, startTurn);
  on(combatLeft, leaveCombat);
  on(deleted("ActiveEffect"), endWithSpell);
  on(beforeCreate("ChatMessage").only("other"), (card) => {
    const actor = restTypeOn(card) && card.getAssociatedActor();
    if (
      actor &&
      (afterExpiry.rested.hasListeners || afterExpiry.periodEnded.hasListeners || timedEffectsOf(actor).length)
    )
      card.updateSource({ [unfinishedFlag.path]: true });
  });
  on(restSteps.completed, ({ actor, config }, { message }) => finishRest(actor, config.type, message));
  on(cardAbandoned, (card) => {
    const [actor, type] = [creatureOfUnfinished(card), restTypeOn(card)];
    return actor && type && finishRest(actor, type, card);
  });
  on(timePassed, async (now, seconds) => {
    if (seconds <= 0 || !game.user.isActiveGM) return;
    for (const actor of actorsWithTimedEffects()) {
      if (seconds >= LONGEST_TURN_SECONDS && !inCombat(actor)) await endAt(actor, ...upTo("next-turn"));
      await endWhere(actor, ({ spell }) => (spell?.endsAt ?? Infinity) <= now);
    }
  });
});

/** Triggers use these events, which come after old effects have expired. A new effect then lasts until the next one. */
export const afterExpiry = {
  turnStarted: new GameEvent<[combatant: Combatant5e, round: number]>(expiry),
  turnEnded: new GameEvent<[combatant: Combatant5e, round: number]>(expiry),
  roundStarted: new GameEvent<[combat: Combat5e, round: number]>(expiry),
  fightEnded: new GameEvent<[actor: Creature, combatId: string]>(expiry),
  /** With `forParty`, the period is over for the party as a whole too. */
  periodEnded: new GameEvent<[actor: Creature, period: Period, forParty: boolean]>(expiry),
  rested: new GameEvent<[actor: Creature, type: string, card: Message5e | undefined]>(expiry),
};

const activeOn = (actor: Actor5e): TimedEffect[] => timedEffectsOn(actor).filter(({ effect }) => effect.active);

const statEffects = new Subscription((on) =>
  on(statsGathered, (actor) => {
    for (const { rule, stat } of activeOn(actor)) if (stat && isOn(rule)) addStatChange(actor, stat);
  }),
);

export const applyStatEffects = (on: On): void => on.retain(statEffects);

const covers = (tests: string, kind: D20Kind): boolean =>
  Object.entries(TESTS).some(([name, kinds]) => [name, "any"].includes(tests) && kinds.includes(kind));

/** Each rule applies its own advantage effects, so that the roll's note has the rule's name. */
export function applyAdvantageEffects(on: On, rule: string): void {
  const give = (actor: Creature, kind: D20Kind, roll: Pick<D20Test, "advantage" | "disadvantage">): void => {
    for (const { edge, until, rule: giver } of activeOn(actor)) {
      if (giver !== rule || !edge || !covers(edge.on, kind)) continue;
      (edge.edge === "advantage" ? roll.advantage : roll.disadvantage)(t(`own.until.${until}`));
    }
  };
  on(beforeD20, (test) => give(test.actor, test.kind, test));
  on(initiativeBuilding, (building) => give(building.actor, "check", pendingInitiative(building)));
}

export async function endTimedEffectsOf(rule: string): Promise<void> {
  for (const actor of actorsWithTimedEffects()) await enqueue(() => end(actor, (timed) => timed.rule === rule));
}
