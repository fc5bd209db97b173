// Processes pending steps, statuses that users set by hand, and anything that a disconnected GM left unfinished.
import { Consequence } from "../../core/consequences/consequence";
import { findConsequence } from "../../core/consequences/finding";
import { undoBlockReason } from "../../core/consequences/reversing";
import { undoAsRule } from "../../core/consequences/undo";
import { Subscription } from "../../core/events";
import { enqueue } from "../../core/requests";
import type { On } from "../../core/rules/rule";
import { creaturesWith } from "../../dnd5e/creatures";
import { isDrained, rollsDeathSaves } from "../../dnd5e/death";
import type { Creature } from "../../dnd5e/documents";
import { isTransformed, originalOf } from "../../dnd5e/transformation";
import { documentAt, read } from "../../foundry/lookup";
import { Refusal, showFailure } from "../../foundry/notify";
import { t } from "../../foundry/text";
import { changesPath } from "../../foundry/updates";
import { statusesBeingSet, statusWrite } from "../actions/writes";
import { hitLinks } from "../combat/hits";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../creatures/exhaustion";
import { changed, created, updated } from "../events/documents";
import { gmTookOver } from "../events/world";
import { diceSettled } from "../rolls/dice-so-nice";
import { fallCard } from "./card";
import { deathSaves } from "./death-saves";
import { applyDeathWards } from "./death-ward";
import { dyingRules, dyingRulesRequired, usesDyingRules } from "./options";
import { pendingSteps, pendingStepsFlag, refreshStoredFall } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, sheetTally, shownPhase } from "./record";
import { fallStepsIn } from "./recorded-steps";
import { recordFallSteps } from "./recording";
import { watchRemedies } from "./remedies";
import { revertSpentForm } from "./reverting";
import { type Fall, type FallEvent, NO_FALL } from "./state-machine";
import { fallSteps, planFallStep, processPendingSteps } from "./steps";
import { carriedFlag, carryFallsAcrossForms, takeCarriedDamage } from "./transformation";

const WATCHED = ["dead", "stable", "unconscious", "exhaustion"];

/** The name of the consequence for a death by exhaustion. It is only undone by removing the exhaustion. */
const DEATH_BY_EXHAUSTION = "wornOut";

/** The active GM handles a change. With no GM online, the user who made it does. */
const isResponsibleFor = (userId: string): boolean => (game.users.activeGM?.id ?? userId) === game.user.id;

/** Returns the fall as it was before the creature's statuses changed. */
function recordedFall(actor: Creature): Fall {
  const recorded = fallRecordOf(actor)?.fall ?? NO_FALL;
  const now = fallOf(actor);
  return now.phase === "dead" || recorded.phase === "dead" ? recorded : now;
}

/** Returns the event for a status that a user set or removed, for deadly exhaustion, or for a maximum of 0. */
function eventOfState(actor: Creature, statuses: ReadonlySet<string>): FallEvent | undefined {
  const { phase } = recordedFall(actor);
  const isDown = actor.system.attributes.hp.value <= 0;
  if (statuses.has("dead") || statuses.has("exhaustion")) {
    if (actor.statuses.has("dead")) return { type: "die" };
    if (phase === "dead") return { type: isDown ? "reopen" : "rise" };
  }
  if (isDrained(actor)) return { type: "die" };
  if (!statuses.has("stable") || !isDown) return undefined;
  if (actor.statuses.has("stable")) return { type: "stabilise" };
  return phase === "stable" ? { type: "reopen" } : undefined;
}

/** When the sixth level is removed, the death that it caused is undone. */
async function undoDeathByExhaustion(actor: Creature): Promise<void> {
  const record = fallRecordOf(actor);
  if (record?.fall.phase !== "dead" || exhaustionOf(actor) >= DEADLY_EXHAUSTION) return;
  const card = findConsequence(DEATH_BY_EXHAUSTION, (write) =>
    fallStepsIn([write]).some(({ after }) => after.id === record.id),
  );
  // If the card cannot be undone, a new step brings the creature back instead.
  await undoAsRule(card).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

async function processStatuses(actor: Creature, statuses: ReadonlySet<string>): Promise<void> {
  await undoDeathByExhaustion(actor);
  const event = eventOfState(actor, statuses);
  const isByExhaustion = event?.type === "die" && exhaustionOf(actor) >= DEADLY_EXHAUSTION;
  const consequence = new Consequence(undefined, { name: isByExhaustion ? DEATH_BY_EXHAUSTION : "fall" });
  // A monster that the GM marks as dead needs no card.
  const isMarkedDead = event?.type === "die" && !rollsDeathSaves(actor) && statuses.has("dead") && !fallRecordOf(actor);
  if (event && !isMarkedDead && planFallStep(consequence, actor, event, recordedFall(actor))) {
    // The user has already set the status. The write is only recorded so that Undo reverts it.
    for (const id of ["dead", "stable"])
      if (statuses.has(id) && actor.statuses.has(id) && !isByExhaustion)
        consequence.write(statusWrite({ actor: actor.uuid, id, active: true }));
    await consequence.commit();
  }
  if (actor.statuses.has("unconscious") || actor.statuses.has("dead")) await actor.endConcentration();
}

async function processActor(actor: Creature): Promise<void> {
  // While this was queued, earlier damage may have reverted the form, which deletes its actor or token.
  if (!documentAt(actor.uuid)) return;
  await takeCarriedDamage(actor);
  await processPendingSteps(actor);
  await revertSpentForm(actor);
}

/** A form that a player has reverted from stays in the world. */
const isInPlay = (actor: Creature): boolean => isTransformed(actor) || originalOf(actor) === actor;

/** This also updates records that went out of date while no dying rule was on. */
async function catchUp(): Promise<void> {
  for (const actor of new Set(
    [...creaturesWith(fallFlag), ...creaturesWith(carriedFlag)].filter(isInPlay).filter(usesDyingRules),
  )) {
    await processActor(actor);
    const recorded = fallRecordOf(actor)?.fall.phase ?? "up";
    const phase = shownPhase(actor);
    if (recorded === "up" || recorded === phase || pendingSteps(actor).length) continue;
    await refreshStoredFall(actor, phase === "up" ? NO_FALL : { ...NO_FALL, phase, ...sheetTally(actor) });
  }
}

const fallTracking = new Subscription((on) => {
  recordFallSteps(on, fallSteps.blow);
  carryFallsAcrossForms(on);
  on(updated("Actor"), async (actor, { changes, userId }) => {
    if (!usesDyingRules(actor)) return;
    if (game.user.isGM && fallFlag.isIn(changes) && rollsDeathSaves(actor)) fallCard.rerender();
    if (!isResponsibleFor(userId)) return;
    if (carriedFlag.get(actor) || (pendingStepsFlag.isIn(changes) && pendingSteps(actor).length)) {
      await diceSettled(game.messages.get(fallRecordOf(actor)?.roll ?? ""));
      await enqueue(() => processActor(actor)).catch(showFailure);
    }
    if (changesPath(changes, "system.attributes.hp") && isDrained(actor))
      await enqueue(() => processStatuses(actor, new Set())).catch(showFailure);
  });
  // When an unlinked token reverts, dnd5e creates a new token.
  on(created("Token"), (token, { userId }) => {
    const delta = { flags: read(token._source, "delta.flags") };
    const actor = (carriedFlag.get(delta) || pendingStepsFlag.get(delta)) && isResponsibleFor(userId) && token.actor;
    if (usesDyingRules(actor)) enqueue(() => processActor(actor)).catch(showFailure);
  });
  on(changed("ActiveEffect"), ({ parent: actor, statuses }, { userId }) => {
    if (!usesDyingRules(actor) || statusesBeingSet.has(actor) || !isResponsibleFor(userId)) return;
    if (WATCHED.some((id) => statuses.has(id)) || isDrained(actor))
      enqueue(() => processStatuses(actor, statuses)).catch(showFailure);
  });
  on(undoBlockReason.event, ({ record }) => (record.name === DEATH_BY_EXHAUSTION ? t("falling.wornOut") : undefined));
  on(gmTookOver, () => enqueue(catchUp));
});

function catchUpOnStart(): void {
  if (game.ready && game.user.isActiveGM) enqueue(catchUp).catch(showFailure);
}

dyingRules.add((on) => {
  for (const subscription of [deathSaves, hitLinks, fallTracking]) on.retain(subscription);
  watchRemedies(on);
  applyDeathWards(on);
  catchUpOnStart();
});

/**
 * Applies the standard rules for 0 hit points to these creatures while a rule is on. Call it from the rule's `start`.
 */
export function requireDyingRules(on: On, isAmongThem: (actor: Creature) => boolean): void {
  on.answer(dyingRulesRequired, (actor) => isAmongThem(actor) || undefined);
  on.retain(fallTracking);
  catchUpOnStart();
}
