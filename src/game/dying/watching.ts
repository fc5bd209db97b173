// Keeps the account: notices stored steps, statuses that people set, and what a GM who went away left waiting.
import { Consequence } from "../../core/consequences/consequence";
import { findConsequence } from "../../core/consequences/finding";
import { revoke, undoBlockReason } from "../../core/consequences/undo";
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
import { touches } from "../../foundry/updates";
import { statusesBeingSet, statusWrite } from "../actions/writes";
import { hitLinks } from "../combat/hits";
import { DEADLY_EXHAUSTION, exhaustionOf } from "../creatures/exhaustion";
import { changed, created, updated } from "../events/documents";
import { gmTookOver } from "../events/world";
import { diceSettled } from "../rolls/dice-so-nice";
import { fallCard } from "./card";
import { deathSaves } from "./death-saves";
import { applyDeathWards } from "./death-ward";
import { dyingRules, isFollowed, isFollowedAnyway } from "./options";
import { storeFallAgain, waitingFlag, waitingSteps } from "./pending-steps";
import { fallFlag, fallOf, fallRecordOf, sheetTally, shownPhase } from "./record";
import { stepsIn } from "./recorded-steps";
import { recordFallSteps } from "./recording";
import { offerRemedies } from "./remedies";
import { UP, type Fall, type FallEvent } from "./state-machine";
import { fallSteps, followWaitingSteps, planFallStep } from "./steps";
import { carriedFlag, carryFallsAcrossForms, endSpentShape, takeCarriedDamage } from "./transformation";

const WATCHED = ["dead", "stable", "unconscious", "exhaustion"];

/** The name of a death that only taking back its exhaustion can undo. */
const WORN_OUT = "wornOut";

/** The active GM or, with none online, whoever made the change. */
const followsUp = (userId: string): boolean => (game.users.activeGM?.id ?? userId) === game.user.id;

/** The fall as it was before its statuses changed. */
function recordedFall(actor: Creature): Fall {
  const recorded = fallRecordOf(actor)?.fall ?? UP;
  const now = fallOf(actor);
  return now.phase === "dead" || recorded.phase === "dead" ? recorded : now;
}

/** The event behind statuses that someone has set or removed, exhaustion that kills, or a maximum of 0. */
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

/** Without its sixth level the creature never died of exhaustion, so the card of that death is undone. */
async function undoDeathByExhaustion(actor: Creature): Promise<void> {
  const record = fallRecordOf(actor);
  if (record?.fall.phase !== "dead" || exhaustionOf(actor) >= DEADLY_EXHAUSTION) return;
  const card = findConsequence(WORN_OUT, (write) => stepsIn([write]).some(({ after }) => after.id === record.id));
  // If it cannot be undone, the creature still comes back, by a step of its own.
  await revoke(card).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
  });
}

async function followState(actor: Creature, statuses: ReadonlySet<string>): Promise<void> {
  await undoDeathByExhaustion(actor);
  const event = eventOfState(actor, statuses);
  const isWornOut = event?.type === "die" && exhaustionOf(actor) >= DEADLY_EXHAUSTION;
  const consequence = new Consequence(undefined, { name: isWornOut ? WORN_OUT : "fall" });
  // A monster that the GM strikes off needs no card.
  const isStruckOff = event?.type === "die" && !rollsDeathSaves(actor) && statuses.has("dead") && !fallRecordOf(actor);
  if (event && !isStruckOff && planFallStep(consequence, actor, event, recordedFall(actor))) {
    // Whoever set the status has made this write already; it is here for Undo.
    for (const id of ["dead", "stable"])
      if (statuses.has(id) && actor.statuses.has(id) && !isWornOut)
        consequence.write(statusWrite({ actor: actor.uuid, id, active: true }));
    await consequence.commit();
  }
  if (actor.statuses.has("unconscious") || actor.statuses.has("dead")) await actor.endConcentration();
}

async function followUp(actor: Creature): Promise<void> {
  // While this waited its turn, an earlier blow may have ended the shape, which deletes its actor or token.
  if (!documentAt(actor.uuid)) return;
  await takeCarriedDamage(actor);
  await followWaitingSteps(actor);
  await endSpentShape(actor);
}

/** A shape that a player has left stays in the world. */
const isInPlay = (actor: Creature): boolean => isTransformed(actor) || originalOf(actor) === actor;

/** Also brings records in line with what happened while no rule kept the account. */
async function catchUp(): Promise<void> {
  for (const actor of new Set(
    [...creaturesWith(fallFlag), ...creaturesWith(carriedFlag)].filter(isInPlay).filter(isFollowed),
  )) {
    await followUp(actor);
    const recorded = fallRecordOf(actor)?.fall.phase ?? "up";
    const phase = shownPhase(actor);
    if (recorded === "up" || recorded === phase || waitingSteps(actor).length) continue;
    await storeFallAgain(actor, phase === "up" ? UP : { ...UP, phase, ...sheetTally(actor) });
  }
}

const followingFalls = new Subscription((on) => {
  recordFallSteps(on, fallSteps.blow);
  carryFallsAcrossForms(on);
  on(updated("Actor"), async (actor, { changes, userId }) => {
    if (!isFollowed(actor)) return;
    if (game.user.isGM && fallFlag.isIn(changes) && rollsDeathSaves(actor)) fallCard.rerender();
    if (!followsUp(userId)) return;
    if (carriedFlag.get(actor) || (waitingFlag.isIn(changes) && waitingSteps(actor).length)) {
      await diceSettled(game.messages.get(fallRecordOf(actor)?.roll ?? ""));
      await enqueue(() => followUp(actor)).catch(showFailure);
    }
    if (touches(changes, "system.attributes.hp") && isDrained(actor))
      await enqueue(() => followState(actor, new Set())).catch(showFailure);
  });
  // An unlinked token that leaves a shape is made anew.
  on(created("Token"), (token, { userId }) => {
    const delta = { flags: read(token._source, "delta.flags") };
    const actor = (carriedFlag.get(delta) || waitingFlag.get(delta)) && followsUp(userId) && token.actor;
    if (isFollowed(actor)) enqueue(() => followUp(actor)).catch(showFailure);
  });
  on(changed("ActiveEffect"), ({ parent: actor, statuses }, { userId }) => {
    if (!isFollowed(actor) || statusesBeingSet.has(actor) || !followsUp(userId)) return;
    if (WATCHED.some((id) => statuses.has(id)) || isDrained(actor))
      enqueue(() => followState(actor, statuses)).catch(showFailure);
  });
  on(undoBlockReason.event, ({ record }) => (record.name === WORN_OUT ? t("falling.wornOut") : undefined));
  on(gmTookOver, () => enqueue(catchUp));
});

function catchUpOnStart(): void {
  if (game.ready && game.user.isActiveGM) enqueue(catchUp).catch(showFailure);
}

dyingRules.add((on) => {
  for (const source of [deathSaves, hitLinks, followingFalls]) on.retain(source);
  offerRemedies(on);
  applyDeathWards(on);
  catchUpOnStart();
});

/** For a rule's `start`: the standard rules for 0 hit points apply to these creatures, whichever other rules are on. */
export function followFallsOf(on: On, isAmongThem: (actor: Creature) => boolean): void {
  on.answer(isFollowedAnyway, (actor) => isAmongThem(actor) || undefined);
  on.retain(followingFalls);
  catchUpOnStart();
}
